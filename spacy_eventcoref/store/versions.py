"""Recognise a document that was sent before, in its current version or in a replaced one."""

import json
from dataclasses import replace
from sqlite3 import Connection

from ..coref.online.memory import Arrival
from ..coref.online.versions import edition_of
from ..coref.resolver import first_event_id, version_of
from ..io.packing import unpack_record
from ..records import Link, MentionRecord, ResolvedDocument
from ..text.dates import read_stored_date
from .events import SUMMARY
from .history import EVENTS
from .mentions import load_links, read_link
from .novelty import read_novelty
from .parties import corrected
from .stories import current_story_id


def load_version(db: Connection, arrival: Arrival) -> ResolvedDocument | None:
    """Return the arrival's version with its current links, or None if it was never stored.

    Detected mentions give way to those that were stored for the same text and date.
    """
    found = _current(db, arrival) or _replaced(db, arrival) or _replaced_in_format_1(db, arrival)
    if found is None:
        return None
    record = corrected(db, arrival.id, found.record)
    return replace(found, record=record, story=current_story_id(db, found.story))


def keep_version(db: Connection, document: int) -> None:
    """Remember a document that is about to be replaced."""
    query = "SELECT id, version, origin, story, record, novelty FROM documents WHERE serial = ?"
    doc_id, version, origin, story, data, novelty = db.execute(query, (document,)).fetchone()
    # Given mentions come again with the version, so they need not be kept.
    edition, data = (None, None) if origin == "given" else (edition_of(unpack_record(data)), data)
    query = "SELECT event, confidence, is_new FROM mentions WHERE document = ? ORDER BY serial"
    links = json.dumps(db.execute(query, (document,)).fetchall())
    # Reannotating may have given it the mentions of an earlier version.
    db.execute(
        """REPLACE INTO versions (id, version, origin, edition, story, links, record, novelty)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (doc_id, version, origin, edition, story, links, data, novelty),
    )


def _current(db: Connection, arrival: Arrival) -> ResolvedDocument | None:
    query = "SELECT serial, version, origin, story, record, novelty FROM documents WHERE id = ?"
    if not (row := db.execute(query, (arrival.id,)).fetchone()):
        return None
    serial, version, origin, story, data, novelty = row
    stored, record = unpack_record(data), arrival.record
    # Format 1 kept a date as it was spelt, and "2024-05-01 00:00:00" is now "2024-05-01".
    is_same_day = read_stored_date(stored.date) == record.date
    sent = replace(record, date=stored.date) if is_same_day else record
    is_same = version == version_of(sent)
    if arrival.is_detected:
        record = replace(stored, date=record.date)
        if origin != "given":
            is_same = edition_of(stored) == edition_of(sent)
    if not is_same:
        return None
    return ResolvedDocument(record, story, load_links(db, serial), novelty=read_novelty(novelty))


def _replaced(db: Connection, arrival: Arrival) -> ResolvedDocument | None:
    query = "SELECT story, links, novelty, record FROM versions WHERE id = ? AND edition = ?"
    record = arrival.record
    if arrival.is_detected and (
        row := db.execute(query, (arrival.id, edition_of(record))).fetchone()
    ):
        record = unpack_record(row[3])
    else:
        query = "SELECT story, links, novelty FROM versions WHERE id = ? AND version = ?"
        if not (row := db.execute(query, (arrival.id, version_of(record))).fetchone()):
            return None
    linked = zip(record.mentions, json.loads(row[1]), strict=True)
    links = tuple(_replaced_link(db, mention, *link) for mention, link in linked)
    return ResolvedDocument(record, row[0], links, novelty=read_novelty(row[2]))


def _replaced_in_format_1(db: Connection, arrival: Arrival) -> ResolvedDocument | None:
    """Recognise a version of which format 1 kept neither the text's hash nor the mentions.

    An event's id is a hash of the text, the date and the offsets of its first mention, so it
    shows that the version had this text. The answer has only the mentions that show it.
    """
    if not arrival.is_detected:
        return None
    query = "SELECT story, links FROM versions WHERE id = ? AND edition IS NULL AND origin = ?"
    rows = db.execute(query, (arrival.id, "unknown")).fetchall()
    record = arrival.record
    by_id = {first_event_id(record, mention): mention for mention in record.mentions if rows}
    for story, links in rows:
        traced: dict[str, Link] = {}
        for event, confidence, is_new in json.loads(links):
            if is_new and (name := EVENTS.id_of(db, event)) in by_id:
                traced.setdefault(name, _replaced_link(db, by_id[name], event, confidence, is_new))
        if traced:
            mentions = tuple(by_id[name] for name in traced)
            return ResolvedDocument(replace(record, mentions=mentions), story, (*traced.values(),))
    return None


def _replaced_link(
    db: Connection, mention: MentionRecord, event: int, confidence: float, is_new: int
) -> Link:
    """Return a link to what has become of a replaced version's event."""
    current = EVENTS.current(db, event)
    if current is None:
        name = mention.text.lower()
        return Link(EVENTS.id_of(db, event), name, name, confidence, is_new=bool(is_new))
    summary = db.execute(f"SELECT {SUMMARY} FROM events WHERE serial = ?", (current,)).fetchone()
    return read_link(confidence, is_new, None, *summary)
