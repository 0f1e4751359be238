"""The rows of events: their ids, and the summaries that their mentions add up to."""

import json
from collections.abc import Iterable
from sqlite3 import Connection

from ..coref.summary import SUMMARY_BAGS, SUMMARY_FEATURES, summarise
from ..records import Details, MentionRecord, text_hash

# An event is summarised from its first mentions, so that a large one costs no more.
_SUMMARISED_MENTIONS = 100
SUMMARY = "events.id, name, generic, events.participants, time, place"


def facts_of(mention: MentionRecord) -> str:
    """Return as JSON what an event's summary reads of a mention."""
    features = {
        name: mention.features[name] for name in SUMMARY_FEATURES if name in mention.features
    }
    bags = {name: mention.bags[name] for name in SUMMARY_BAGS if name in mention.bags}
    return json.dumps([features, bags], ensure_ascii=False, separators=(",", ":"))


def read_details(participants: str | None, time: str | None, place: str | None) -> Details:
    return Details(tuple(json.loads(participants or "[]")), time, place)


def find_event(db: Connection, event_id: str) -> int | None:
    row = db.execute("SELECT serial FROM events WHERE id = ?", (event_id,)).fetchone()
    return None if row is None else int(row[0])


def create_event(db: Connection, wanted_id: str) -> int:
    """Add an event and return its serial number. It gets another id if that was ever used."""
    while find_event(db, wanted_id) is not None:
        wanted_id = f"e{text_hash(wanted_id)}"
    return db.execute("INSERT INTO events (id) VALUES (?)", (wanted_id,)).lastrowid or 0


def grow_event(db: Connection, event: int, n_mentions: int) -> None:
    """Count one more document's mentions into an event, and renew its summary."""
    (before,) = db.execute("SELECT n_mentions FROM events WHERE serial = ?", (event,)).fetchone()
    db.execute(
        "UPDATE events SET n_documents = n_documents + 1, n_mentions = ? WHERE serial = ?",
        (before + n_mentions, event),
    )
    if before < _SUMMARISED_MENTIONS:
        _summarise(db, event)


def resize_event(db: Connection, event: int, *, documents: int, mentions: int) -> None:
    """Add to an event's counts, or take from them, and renew its summary."""
    db.execute(
        """UPDATE events SET n_documents = n_documents + ?, n_mentions = n_mentions + ?
        WHERE serial = ?""",
        (documents, mentions, event),
    )
    _summarise(db, event)


def recount_events(db: Connection, events: Iterable[int]) -> None:
    """Count and summarise events anew, after any change to their mentions."""
    for event in events:
        db.execute(
            """UPDATE events SET (n_documents, n_mentions) =
            (SELECT count(DISTINCT document), count(*) FROM mentions WHERE event = :event)
            WHERE serial = :event""",
            {"event": event},
        )
        _summarise(db, event)


def _summarise(db: Connection, event: int) -> None:
    rows = db.execute(
        "SELECT text, facts FROM mentions WHERE event = ? ORDER BY document, serial LIMIT ?",
        (event, _SUMMARISED_MENTIONS),
    )
    said = [(text, *json.loads(facts)) for text, facts in rows]
    mentions = [MentionRecord(0, 0, text, "", features, bags=bags) for text, features, bags in said]
    summary: tuple[str | None, ...] = (None,) * 5
    if mentions:
        name, generic, (participants, time, place) = summarise(mentions)
        summary = name, generic, json.dumps(participants, ensure_ascii=False), time, place
    db.execute(
        """UPDATE events SET (name, generic, participants, time, place) = (?, ?, ?, ?, ?)
        WHERE serial = ?""",
        (*summary, event),
    )
