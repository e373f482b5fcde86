-- The user's own work. It cannot be rebuilt, so it never points at rows of a collection's file.

CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    file TEXT NOT NULL UNIQUE, -- in the folder `collections`
    timezone TEXT NOT NULL,
    method TEXT, -- JSON: the method that the window shows
    read_options TEXT NOT NULL DEFAULT '{}' -- JSON: import options by the shape of a file
) STRICT;

-- Applied in order of id.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    correction TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE watchlist (
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    spelling TEXT NOT NULL,
    PRIMARY KEY (collection, spelling)
) STRICT, WITHOUT ROWID;
