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
