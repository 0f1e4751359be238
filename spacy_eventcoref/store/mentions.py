"""The rows of mentions, which tie a document's record to its events."""

import json
from collections.abc import Mapping
from functools import lru_cache
from sqlite3 import Connection

from ..errors import BadInputError, NotFoundError
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument
from .events import SUMMARY, dump_said, facts_of, read_details
from .history import EVENTS
from .indexing import indexed_columns
from .rows import insert_row, update_row


def load_links(db: Connection, document: int) -> tuple[Link, ...]:
    """Return the current link of each of a document's mentions."""
    rows = db.execute(
        f"""SELECT confidence, is_new, selected, {SUMMARY}
        FROM mentions JOIN events ON events.serial = event
        WHERE document = ? ORDER BY mentions.serial""",
        (document,),
    )
    return tuple(read_link(*row) for row in rows)


@lru_cache(maxsize=10_000)
def read_link(confidence: float, is_new: int, selected: str | None, *summary: str) -> Link:
    """Return a link from a mention's columns and its event's `SUMMARY`."""
    event, name, generic, *details = summary
    types = None if selected is None else tuple(json.loads(selected))
    return Link(event, name, generic, confidence, types, read_details(*details), bool(is_new))


def dump_selected(link: Link) -> str | None:
    """Return the column that holds the feature types which a link selected."""
    return None if link.selected is None else json.dumps(link.selected)


def event_serials(db: Connection, is_new: Mapping[str, bool | None]) -> dict[str, int]:
    """Return the serial number of each event id, after creating the events that are new."""
    return {
        name: EVENTS.create(db, name) if new else EVENTS.find(db, name) or 0
        for name, new in is_new.items()
    }


def insert_mentions(
    db: Connection, document: int, resolved: ResolvedDocument, events: Mapping[str, int]
) -> list[int]:
    """Store a document's mentions, and return their serial numbers.

    `events` has the serial number of each link's event.
    """
    serials = []
    for mention, link in resolved.linked_mentions():
        columns = {
            "document": document,
            "event": events[link.event_id],
            "confidence": link.confidence,
            "is_new": link.is_new,
            "selected": dump_selected(link),
        }
        serials.append(insert_row(db, "mentions", columns | _columns(mention)))
    return serials


def mention_serials(db: Connection, document: int) -> list[int]:
    """Return the serial numbers of a document's mentions, in the order of its record."""
    query = "SELECT serial FROM mentions WHERE document = ? ORDER BY serial"
    return [serial for (serial,) in db.execute(query, (document,))]


def find_mention(db: Connection, document: int, start: int, end: int | None) -> tuple[int, ...]:
    """Return the serial number and the offsets of the mention at some offsets of a document."""
    query = "SELECT serial, start, end, text FROM mentions WHERE document = ? ORDER BY serial"
    rows = db.execute(query, (document,)).fetchall()
    found = [row[:3] for row in rows if row[1] == start and end in (None, row[2])]
    if not found:
        near = min(rows, key=lambda row: abs(row[1] - start), default=None)
        hint = f" The nearest is {near[3]!r} at {near[1]}-{near[2]}." if near else ""
        place = start if end is None else f"{start}-{end}"
        raise NotFoundError(f"The document has no mention at {place}.{hint}")
    if len({row[2] for row in found}) > 1:
        raise BadInputError(f"Several mentions begin at {start}. Give the end too.")
    return tuple(found[0])


def rewrite_mentions(db: Connection, document: int, record: DocumentRecord) -> set[int]:
    """Bring a document's rows into line with its record, and return the events that it changes."""
    events = set()
    for serial, mention in zip(mention_serials(db, document), record.mentions, strict=True):
        columns = _columns(mention)
        query = f"SELECT event, {', '.join(columns)} FROM mentions WHERE serial = ?"
        event, *stored = db.execute(query, (serial,)).fetchone()
        pairs = zip(columns.items(), stored, strict=True)
        if changed := {name: value for (name, value), old in pairs if value != old}:
            update_row(db, "mentions", serial, changed)
            events.add(event)
    return events


def _columns(mention: MentionRecord) -> dict[str, object]:
    arguments = {role: (a.start, a.end) for role, a in mention.arguments.items()}
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "label": mention.label,
        "facts": facts_of(mention),
        "said": dump_said(mention),
        "context": json.dumps([mention.sentence, arguments], separators=(",", ":")),
        **indexed_columns(mention),
    }
