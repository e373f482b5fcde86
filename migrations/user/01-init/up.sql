-- The user's own work. It cannot be rebuilt, so it never points at rows of a collection's file.

CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    file TEXT NOT NULL UNIQUE CHECK (file NOT GLOB '*[^0-9A-Za-z.]*'), -- in the folder `collections`
    timezone TEXT NOT NULL,
    method TEXT, -- JSON: the method that the window shows
    pack TEXT, -- in the folder `packs`; null for the built-in one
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

CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    kind TEXT NOT NULL, -- 'random', 'unsure' or 'imported'
    origin TEXT NOT NULL, -- how it was drawn, in words
    guidelines TEXT NOT NULL,
    is_tokenized INTEGER NOT NULL,
    UNIQUE (collection, name)
) STRICT;

-- Each keeps its text, so labels stay right whatever happens to the collection's file.
CREATE TABLE sample_posts (
    sample INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    position INTEGER NOT NULL, -- from 0
    key TEXT NOT NULL,
    id TEXT,
    time INTEGER,
    author TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (sample, position)
) STRICT;

-- A merged type keeps its row, so that merging rewrites no label and can be undone.
CREATE TABLE label_types (
    id INTEGER NOT NULL, -- within the collection, so that labels can be copied to another library
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    scored_as TEXT, -- PER, LOC, ORG or MISC; null for what is no name
    merged_into INTEGER,
    PRIMARY KEY (collection, id),
    UNIQUE (collection, name),
    FOREIGN KEY (collection, merged_into) REFERENCES label_types
) STRICT;

CREATE TABLE annotators (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sample INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    is_system INTEGER NOT NULL, -- another system's predictions, and no ground truth
    is_blind INTEGER NOT NULL,
    place INTEGER NOT NULL DEFAULT 0,
    UNIQUE (sample, name)
) STRICT;

CREATE TABLE annotations (
    annotator INTEGER NOT NULL REFERENCES annotators ON DELETE CASCADE,
    position INTEGER NOT NULL,
    annotation TEXT NOT NULL, -- JSON: {"status", "labels"}, with byte offsets and ids of types
    PRIMARY KEY (annotator, position)
) STRICT, WITHOUT ROWID;

-- For undo and redo.
CREATE TABLE label_edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    annotator INTEGER NOT NULL REFERENCES annotators ON DELETE CASCADE,
    description TEXT NOT NULL,
    place INTEGER NOT NULL,
    other_state TEXT NOT NULL, -- JSON: the annotations that undoing it, or redoing it, restores
    is_undone INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX label_edits_by_annotator ON label_edits (annotator, is_undone);

-- The labels that `hybrid` has learnt from. Its changed weights follow from them.
CREATE TABLE lessons (
    collection INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    id INTEGER NOT NULL, -- a hash of `posts`, which analyses are stored under
    description TEXT NOT NULL,
    posts TEXT NOT NULL -- JSON
) STRICT;

-- For the whole library.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;
