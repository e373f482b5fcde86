-- The look-up method's offline index. It can be rebuilt from the files that were added.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL UNIQUE,
    sentences INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    title TEXT NOT NULL,
    link TEXT
) STRICT;

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE VIRTUAL TABLE search USING fts5(
    text,
    content = sentences, content_rowid = id, columnsize = 0,
    tokenize = 'unicode61 remove_diacritics 2'
);
