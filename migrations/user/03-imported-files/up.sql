-- Where imported files lie, so that no export replaces one, even if it has changed since.
CREATE TABLE imported_files (
    path TEXT PRIMARY KEY -- absolute, without links
) STRICT, WITHOUT ROWID;
