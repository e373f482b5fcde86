-- When each topic last changed. Caches, backups and other programs learn of changes from it.
-- From this version on, a correction's JSON also lists the spellings that the user saw.
CREATE TABLE changes (
    topic TEXT NOT NULL,
    collection INTEGER NOT NULL, -- 0 for the whole library
    revision INTEGER NOT NULL, -- one more than any before it
    PRIMARY KEY (topic, collection)
) STRICT, WITHOUT ROWID;

DELETE FROM settings WHERE name = 'changes';
