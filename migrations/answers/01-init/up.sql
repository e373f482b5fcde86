-- What online sources of sentences have answered. A failure is never stored.

CREATE TABLE answers (
    service TEXT NOT NULL, -- its address
    query TEXT NOT NULL,
    page INTEGER NOT NULL,
    documents TEXT NOT NULL, -- JSON; null for no results
    PRIMARY KEY (service, query, page)
) STRICT;
