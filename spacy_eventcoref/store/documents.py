"""The rows of documents and their mentions: adding, replacing, removing and reading them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from ..coref.online.memory import Arrival
from ..coref.online.window import day_of, hashed_terms
from ..coref.resolver import version_of
from ..io.packing import pack_record, unpack_record
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument
from .events import (
    SUMMARY,
    create_event,
    facts_of,
    find_event,
    grow_event,
    read_details,
    recount_events,
)
from .history import current_event, event_id, log_change


def find_document(db: Connection, doc_id: str) -> int | None:
    row = db.execute("SELECT serial FROM documents WHERE id = ?", (doc_id,)).fetchone()
    return None if row is None else int(row[0])


def read_revision(db: Connection) -> int:
    """It rises whenever stored documents change or go, so that a writer renews its window."""
    row = db.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()
    return 0 if row is None else int(row[0])


def raise_revision(db: Connection) -> None:
    db.execute("REPLACE INTO meta VALUES ('revision', ?)", (read_revision(db) + 1,))


def load_document(db: Connection, serial: int) -> ResolvedDocument:
    query = "SELECT story, record FROM documents WHERE serial = ?"
    story, record = db.execute(query, (serial,)).fetchone()
    return ResolvedDocument(unpack_record(record), story, _load_links(db, serial))


def _load_links(db: Connection, document: int) -> tuple[Link, ...]:
    rows = db.execute(
        f"""SELECT confidence, is_new, selected, {SUMMARY}
        FROM mentions JOIN events ON events.serial = event
        WHERE document = ? ORDER BY mentions.serial""",
        (document,),
    )
    return tuple(_link(*row) for row in rows)


def _link(confidence: float, is_new: int, selected: str | None, *summary: str) -> Link:
    event, name, generic, *details = summary
    types = None if selected is None else tuple(json.loads(selected))
    return Link(event, name, generic, confidence, types, read_details(*details), bool(is_new))


def load_version(db: Connection, doc_id: str, record: DocumentRecord) -> ResolvedDocument | None:
    """The current links of this version of a document, if it was ever stored."""
    key = doc_id, version_of(record)
    query = "SELECT serial, story FROM documents WHERE id = ? AND version = ?"
    if row := db.execute(query, key).fetchone():
        return ResolvedDocument(record, row[1], _load_links(db, row[0]))
    query = "SELECT links, story FROM versions WHERE id = ? AND version = ?"
    if row := db.execute(query, key).fetchone():
        linked = zip(record.mentions, json.loads(row[0]), strict=True)
        links = tuple(_replaced_link(db, mention, *link) for mention, link in linked)
        return ResolvedDocument(record, row[1], links)
    return None


def _replaced_link(
    db: Connection, mention: MentionRecord, event: int, confidence: float, is_new: int
) -> Link:
    current = current_event(db, event)
    if current is None:
        name = mention.text.lower()
        return Link(event_id(db, event), name, name, confidence, is_new=bool(is_new))
    summary = db.execute(f"SELECT {SUMMARY} FROM events WHERE serial = ?", (current,)).fetchone()
    return _link(confidence, is_new, None, *summary)


def put_document(db: Connection, arrival: Arrival, resolved: ResolvedDocument) -> None:
    """Store a version that was not seen before, in place of any other with its id."""
    old, revised = find_document(db, arrival.id), []
    if old is not None:
        _keep_version(db, old)
        revised = _delete_rows(db, old)
    record = resolved.record
    row = arrival.id, version_of(record), resolved.story, day_of(record), hashed_terms(record)
    document = db.execute(
        "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (*row, pack_record(record), arrival.text),
    ).lastrowid
    is_new = {link.event_id: link.is_new for link in resolved.links}
    serials = {
        name: create_event(db, name) if new else find_event(db, name)
        for name, new in is_new.items()
    }
    db.executemany(
        "INSERT INTO mentions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (document, serials[link.event_id], *_mention_columns(mention, link))
            for mention, link in resolved.linked_mentions()
        ],
    )
    for name, count in Counter(link.event_id for link in resolved.links).items():
        event = serials[name]
        if event is not None and event not in revised:
            grow_event(db, event, count)
            log_change(db, "new" if is_new[name] else "grown", event)
    _settle(db, revised)


def remove_documents(db: Connection, doc_ids: Sequence[str]) -> None:
    revised: dict[int, None] = {}
    for doc_id in doc_ids:
        db.execute("DELETE FROM versions WHERE id = ?", (doc_id,))
        if (serial := find_document(db, doc_id)) is not None:
            revised |= dict.fromkeys(_delete_rows(db, serial))
    _settle(db, revised)
    # Until its segments merge, the index only marks words as deleted.
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


def dump_selected(link: Link) -> str | None:
    return None if link.selected is None else json.dumps(link.selected)


def _mention_columns(mention: MentionRecord, link: Link) -> tuple[object, ...]:
    lemmas = (mention.features.get(name, "") for name in ("HL", "HV"))
    names = (entry.partition(" ")[2] for entry in mention.bags.get("who", ()))
    return (
        *(link.confidence, link.is_new, dump_selected(link)),
        *(mention.start, mention.end, mention.text, mention.label, facts_of(mention)),
        " ".join(dict.fromkeys([mention.text, *lemmas])),
        " ".join([*names, *mention.bags.get("participants", ())]),
    )


def _keep_version(db: Connection, serial: int) -> None:
    query = "SELECT event, confidence, is_new FROM mentions WHERE document = ? ORDER BY serial"
    db.execute(
        "INSERT INTO versions SELECT id, version, story, ? FROM documents WHERE serial = ?",
        (json.dumps(db.execute(query, (serial,)).fetchall()), serial),
    )


def _delete_rows(db: Connection, serial: int) -> list[int]:
    """Returns the events that lose mentions."""
    query = "SELECT DISTINCT event FROM mentions WHERE document = ? ORDER BY event"
    events = [event for (event,) in db.execute(query, (serial,))]
    db.execute("DELETE FROM mentions WHERE document = ?", (serial,))
    db.execute("DELETE FROM documents WHERE serial = ?", (serial,))
    raise_revision(db)
    return events


def _settle(db: Connection, revised: Iterable[int]) -> None:
    for event in revised:
        recount_events(db, [event])
        log_change(db, "removed" if current_event(db, event) is None else "revised", event)
