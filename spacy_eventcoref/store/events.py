"""The rows of events: their counts, and the summaries that their mentions add up to."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

import msgspec

from ..coref.summary import SUMMARY_BAGS, SUMMARY_FEATURES, summarise
from ..coref.witnesses import Address, detail_of
from ..facts import Facts
from ..records import Details, MentionRecord
from .history import EVENTS
from .rows import update_row

# An event is summarised from so many of its first and of its last mentions, so that a large one
# costs no more.
SUMMARISED_MENTIONS = 50
SUMMARY = "events.id, name, generic, events.participants, time, place, events.title, type, status"


def facts_of(mention: MentionRecord) -> str:
    """Return as JSON what an event's summary reads of a mention, beside what it has `said`."""
    features = {
        name: mention.features[name] for name in SUMMARY_FEATURES if name in mention.features
    }
    bags = {name: mention.bags[name] for name in SUMMARY_BAGS if name in mention.bags}
    return json.dumps([features, bags], ensure_ascii=False, separators=(",", ":"))


def dump_said(mention: MentionRecord) -> bytes | None:
    """Return the column that holds a mention's Facts."""
    return msgspec.msgpack.encode(mention.facts) if mention.facts else None


def read_said(column: bytes | None) -> Facts | None:
    return None if column is None else msgspec.msgpack.decode(column, type=Facts)


def read_details(participants: str | None, *others: Any) -> Details:
    """Return the details in the last columns of `SUMMARY`."""
    return Details(tuple(json.loads(participants or "[]")), *others)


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


def locate_event(db: Connection, event_id: str) -> list[Address]:
    """Return the addresses of the first and the last mentions of the event with an id."""
    return read_addresses(db, EVENTS.find(db, event_id) or 0)


def read_addresses(db: Connection, event: int) -> list[Address]:
    """Return the addresses of an event's first and last mentions."""
    before = "SELECT count(*) FROM mentions WHERE document = ? AND serial < ?"
    return [
        Address(document, db.execute(before, (document, serial)).fetchone()[0], detail)
        for document, serial, *_, said in _first_and_last_mentions(db, event)
        if (detail := detail_of(read_said(said)))
    ]


def _first_and_last_mentions(db: Connection, event: int) -> list[Any]:
    query = "SELECT document, serial, text, facts, said FROM mentions WHERE event = ? ORDER BY {}"
    return sorted(
        {
            row
            for order in ("document, serial", "document DESC, serial DESC")
            for row in db.execute(f"{query.format(order)} LIMIT ?", (event, SUMMARISED_MENTIONS))
        }
    )


def _summarise(db: Connection, event: int) -> None:
    rows = _first_and_last_mentions(db, event)
    placed = [(document, _summarised(*columns)) for document, _, *columns in rows]
    name, generic, details = summarise(placed) if placed else (None, None, Details())
    participants = json.dumps(details.participants, ensure_ascii=False) if placed else None
    columns = {"name": name, "generic": generic, **details._asdict(), "participants": participants}
    update_row(db, "events", event, columns)


def _summarised(text: str, facts: str, said: bytes | None) -> MentionRecord:
    """Return as much of a mention as a summary reads."""
    features, bags = json.loads(facts)
    return MentionRecord(0, 0, text, "", features, bags=bags, facts=read_said(said))
