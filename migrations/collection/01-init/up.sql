-- One collection. Times are Unix seconds.

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    posts INTEGER NOT NULL, -- how many rows of `posts` it owns
    receipt TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE skipped_rows (
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;

-- A row number is never used twice, so a batch's count and last row show whether it is current.
CREATE TABLE posts (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    import INTEGER NOT NULL REFERENCES imports,
    key TEXT NOT NULL UNIQUE,
    id TEXT,
    time INTEGER,
    author TEXT,
    text TEXT NOT NULL,
    is_retweet INTEGER NOT NULL,
    lang TEXT,
    is_foreign INTEGER NOT NULL,
    is_cut INTEGER NOT NULL,
    has_repaired_id INTEGER NOT NULL,
    emoji TEXT -- those of the text, which the search index passes over
) STRICT;

CREATE INDEX posts_by_time ON posts (time);
CREATE INDEX posts_with_emoji ON posts (emoji) WHERE emoji IS NOT NULL;

-- Posts that a later import held too. They stay when the import that added them is undone.
CREATE TABLE repeats (
    post INTEGER NOT NULL REFERENCES posts,
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    PRIMARY KEY (post, import)
) STRICT, WITHOUT ROWID;

-- Filled directly by each import: triggers take four times as long.
CREATE VIRTUAL TABLE search USING fts5(
    text, author,
    content = posts, content_rowid = row, columnsize = 0,
    tokenize = 'unicode61 remove_diacritics 2'
);

-- Writing larger parts, and merging them less often, makes indexing a third faster.
INSERT INTO search (search, rank) VALUES ('automerge', 16), ('hashsize', 4000000);

-- The tables below are derived, and can be rebuilt.

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    method TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON
    model_version TEXT NOT NULL,
    timezone TEXT NOT NULL,
    UNIQUE (settings, model_version, timezone)
) STRICT;

CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    day TEXT NOT NULL, -- a date, or 'undated'
    start_time INTEGER,
    end_time INTEGER,
    posts INTEGER NOT NULL,
    last_row INTEGER NOT NULL,
    other_languages INTEGER NOT NULL,
    authors INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    segments INTEGER, -- these three for TwiNER only
    graph_nodes INTEGER,
    graph_edges INTEGER,
    candidates INTEGER, -- these two for the look-up method only
    with_sentences INTEGER,
    mention_table BLOB NOT NULL, -- a `MentionTable`, in postcard's format
    UNIQUE (analysis, day)
) STRICT;

CREATE TABLE segment_scores (
    batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    spelling TEXT NOT NULL,
    teleport REAL NOT NULL,
    stationary REAL,
    score REAL NOT NULL,
    PRIMARY KEY (batch, rank)
) STRICT, WITHOUT ROWID;
