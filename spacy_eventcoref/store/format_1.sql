-- Format 1, as released. It never changes: every store starts as this, and is then migrated.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The current version of each document. The large columns come last, so that they are read last.
CREATE TABLE documents (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    version TEXT NOT NULL,
    story TEXT NOT NULL,
    day TEXT,
    terms BLOB NOT NULL,
    record BLOB NOT NULL,
    text TEXT NOT NULL
);

CREATE INDEX documents_by_day ON documents (day);

-- Replaced versions, without their text: an event, a confidence and is_new for each mention.
CREATE TABLE versions (
    id TEXT NOT NULL,
    version TEXT NOT NULL,
    story TEXT NOT NULL,
    links TEXT NOT NULL,
    PRIMARY KEY (id, version)
) WITHOUT ROWID;

-- No row is ever deleted. One without mentions was merged into its heir, or else removed.
CREATE TABLE events (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    heir INTEGER REFERENCES events,
    n_documents INTEGER NOT NULL DEFAULT 0,
    n_mentions INTEGER NOT NULL DEFAULT 0,
    name TEXT,
    generic TEXT,
    participants TEXT,
    time TEXT,
    place TEXT
);

CREATE INDEX events_by_rank ON events (n_documents DESC, n_mentions DESC);

CREATE INDEX events_by_time ON events (time) WHERE time IS NOT NULL;

-- In the order of the record's mentions. `facts` is what an event's summary is made from.
CREATE TABLE mentions (
    serial INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents,
    event INTEGER NOT NULL REFERENCES events,
    confidence REAL NOT NULL,
    is_new INTEGER NOT NULL,
    selected TEXT,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    text TEXT NOT NULL,
    label TEXT NOT NULL,
    facts TEXT NOT NULL,
    words TEXT NOT NULL,
    participants TEXT NOT NULL
);

CREATE INDEX mentions_by_document ON mentions (document);

CREATE INDEX mentions_by_event ON mentions (event, document);

CREATE VIRTUAL TABLE search USING fts5(
    words, participants,
    content=mentions, content_rowid=serial, columnsize=0, detail=column, tokenize=porter
);

CREATE TRIGGER index_mention AFTER INSERT ON mentions BEGIN
    INSERT INTO search (rowid, words, participants) VALUES (new.serial, new.words, new.participants);
END;

CREATE TRIGGER unindex_mention AFTER DELETE ON mentions BEGIN
    INSERT INTO search (search, rowid, words, participants)
    VALUES ('delete', old.serial, old.words, old.participants);
END;

CREATE TABLE changes (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    event INTEGER NOT NULL REFERENCES events,
    targets TEXT
);

CREATE INDEX changes_by_event ON changes (event) WHERE targets IS NOT NULL;
