-- From format 1 to 2. A blank line follows each statement.

-- Each pipeline that has annotated documents, with the digests of its weights, as canonical JSON.
CREATE TABLE annotators (serial INTEGER PRIMARY KEY, description TEXT NOT NULL UNIQUE);

ALTER TABLE documents ADD COLUMN annotator INTEGER REFERENCES annotators;

-- Where the mentions came from: 'detected', 'given', or in a document of format 1 'unknown'.
ALTER TABLE documents ADD COLUMN origin TEXT NOT NULL DEFAULT 'unknown';

-- Added columns lie behind the text, and the index reads them without it.
CREATE INDEX documents_by_annotator ON documents (annotator, origin);

ALTER TABLE versions RENAME TO versions_of_format_1;

-- Replaced versions, without their text. `links` has an event, a confidence and is_new for each
-- mention. `edition` and `record` are NULL if the mentions were given, or format 1 replaced them.
CREATE TABLE versions (
    id TEXT NOT NULL,
    version TEXT NOT NULL,
    origin TEXT NOT NULL,
    edition TEXT,
    story TEXT NOT NULL,
    links TEXT NOT NULL,
    record BLOB,
    PRIMARY KEY (id, version)
);

CREATE INDEX versions_by_edition ON versions (id, edition, origin);

INSERT INTO versions (id, version, origin, story, links)
SELECT id, version, 'unknown', story, links FROM versions_of_format_1;

DROP TABLE versions_of_format_1;

-- A mention's Facts, as MessagePack with named fields. NULL until format 1's are reannotated.
ALTER TABLE mentions ADD COLUMN said BLOB;

ALTER TABLE events ADD COLUMN title TEXT;

ALTER TABLE events ADD COLUMN type TEXT;

ALTER TABLE events ADD COLUMN status TEXT;

-- The digests of the sentences that were known as boilerplate on arrival, which `terms` leaves out.
ALTER TABLE documents ADD COLUMN boilerplate TEXT NOT NULL DEFAULT '';

ALTER TABLE documents ADD COLUMN title TEXT;

-- The input's other fields, as a JSON object.
ALTER TABLE documents ADD COLUMN meta TEXT;

-- JSON with the offsets of a mention's sentence, or null, and of each of its arguments.
ALTER TABLE mentions ADD COLUMN context TEXT NOT NULL DEFAULT '[null,{}]';

-- These three narrow a search down. The first two are words for the index.
ALTER TABLE mentions ADD COLUMN places TEXT NOT NULL DEFAULT '';

ALTER TABLE mentions ADD COLUMN types TEXT NOT NULL DEFAULT '';

ALTER TABLE mentions ADD COLUMN period TEXT;

CREATE INDEX mentions_by_period ON mentions (period, document) WHERE period IS NOT NULL;

DROP INDEX events_by_rank;

CREATE INDEX events_by_rank
ON events (n_documents DESC, n_mentions DESC, serial, type, status, time);

DROP TRIGGER index_mention;

DROP TRIGGER unindex_mention;

DROP TABLE search;

CREATE VIRTUAL TABLE search USING fts5(
    words, participants, places, types,
    content=mentions, content_rowid=serial, columnsize=0, detail=column, tokenize=porter
);

INSERT INTO search (search) VALUES ('rebuild');

CREATE TRIGGER index_mention AFTER INSERT ON mentions BEGIN
    INSERT INTO search (rowid, words, participants, places, types)
    VALUES (new.serial, new.words, new.participants, new.places, new.types);
END;

CREATE TRIGGER unindex_mention AFTER DELETE ON mentions BEGIN
    INSERT INTO search (search, rowid, words, participants, places, types)
    VALUES ('delete', old.serial, old.words, old.participants, old.places, old.types);
END;

CREATE TRIGGER reindex_mention AFTER UPDATE OF words, participants, places, types ON mentions BEGIN
    INSERT INTO search (search, rowid, words, participants, places, types)
    VALUES ('delete', old.serial, old.words, old.participants, old.places, old.types);
    INSERT INTO search (rowid, words, participants, places, types)
    VALUES (new.serial, new.words, new.participants, new.places, new.types);
END;

-- As with events, no row of these two is ever deleted.
CREATE TABLE stories (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    heir INTEGER REFERENCES stories,
    n_documents INTEGER NOT NULL DEFAULT 0
);

-- `name` is set once other parties are merged into this one.
CREATE TABLE parties (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    heir INTEGER REFERENCES parties,
    is_named INTEGER NOT NULL DEFAULT 1,
    name TEXT
);

CREATE INDEX documents_by_story ON documents (story);

CREATE INDEX stories_by_rank ON stories (n_documents DESC);

INSERT INTO stories (id, n_documents)
SELECT story, count(*) FROM documents GROUP BY story ORDER BY min(serial);

INSERT OR IGNORE INTO stories (id) SELECT story FROM versions;

-- Each way in which a document names a party. `alias` is the normal form of its words, and empty
-- for a description. `unmerged` is the party that it would be without any merge.
CREATE TABLE namings (
    document INTEGER NOT NULL REFERENCES documents,
    unmerged INTEGER NOT NULL REFERENCES parties,
    alias TEXT NOT NULL,
    party INTEGER NOT NULL REFERENCES parties,
    name TEXT NOT NULL,
    PRIMARY KEY (document, unmerged, alias)
) WITHOUT ROWID;

CREATE INDEX namings_by_party ON namings (party);

CREATE INDEX namings_by_alias ON namings (alias, party) WHERE alias != '';

-- `level` is 'event', 'story' or 'party', and says of which table a serial number is.
-- A merge kept `first` and ended `second`. A detachment took a member of `first` and made `second`.
CREATE TABLE corrections (
    serial INTEGER PRIMARY KEY,
    action TEXT NOT NULL,
    level TEXT NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    document TEXT,
    start INTEGER,
    end INTEGER,
    is_undone INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX corrections_by_level ON corrections (level, is_undone);

-- The mentions of an event, or the documents of a story, that were on side 0 (`first`) and on side
-- 1 (`second`) of a correction. A later detachment can release one.
CREATE TABLE pins (
    correction INTEGER NOT NULL REFERENCES corrections,
    side INTEGER NOT NULL,
    member INTEGER NOT NULL,
    level TEXT NOT NULL,
    released_by INTEGER REFERENCES corrections,
    PRIMARY KEY (correction, side, member)
) WITHOUT ROWID;

CREATE INDEX pins_by_member ON pins (level, member);

-- In the document with this id, the party with the id `read_as` is another.
CREATE TABLE detached_parties (
    document TEXT NOT NULL,
    correction INTEGER NOT NULL REFERENCES corrections,
    read_as TEXT NOT NULL,
    PRIMARY KEY (document, correction, read_as)
) WITHOUT ROWID;

ALTER TABLE changes RENAME TO changes_of_format_1;

CREATE TABLE changes (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    subject INTEGER NOT NULL,
    targets TEXT,
    correction INTEGER REFERENCES corrections
);

INSERT INTO changes (cursor, kind, level, subject, targets)
SELECT cursor, kind, 'event', event, targets FROM changes_of_format_1;

DROP TABLE changes_of_format_1;

CREATE INDEX changes_by_subject ON changes (level, subject) WHERE targets IS NOT NULL;

-- What a document was to its story on arrival, as JSON. NULL in those of format 1.
ALTER TABLE documents ADD COLUMN novelty TEXT;

ALTER TABLE versions ADD COLUMN novelty TEXT;
