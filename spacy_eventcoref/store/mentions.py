"""The rows of mentions, which tie a document's record to its events."""

import json
from collections.abc import Mapping
from sqlite3 import Connection

from ..records import Link, MentionRecord, ResolvedDocument
from .events import SUMMARY, create_event, dump_said, facts_of, find_event, read_details
from .rows import insert_row


def load_links(db: Connection, document: int) -> tuple[Link, ...]:
    """Return the current link of each of a document's mentions."""
    rows = db.execute(
        f"""SELECT confidence, is_new, selected, {SUMMARY}
        FROM mentions JOIN events ON events.serial = event
        WHERE document = ? ORDER BY mentions.serial""",
        (document,),
    )
    return tuple(read_link(*row) for row in rows)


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
        name: create_event(db, name) if new else find_event(db, name) or 0
        for name, new in is_new.items()
    }


def insert_mentions(
    db: Connection, document: int, resolved: ResolvedDocument, events: Mapping[str, int]
) -> None:
    """Store a document's mentions. `events` has the serial number of each link's event."""
    for mention, link in resolved.linked_mentions():
        owners = {"document": document, "event": events[link.event_id]}
        insert_row(db, "mentions", owners | _columns(mention, link))


def _columns(mention: MentionRecord, link: Link) -> dict[str, object]:
    lemmas = (mention.features.get(name, "") for name in ("HL", "HV"))
    names = [entry.partition(" ")[2] for entry in mention.bags.get("who", ())]
    names += [party.name for party in mention.facts.parties] if mention.facts else []
    return {
        "confidence": link.confidence,
        "is_new": link.is_new,
        "selected": dump_selected(link),
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "label": mention.label,
        "facts": facts_of(mention),
        "said": dump_said(mention),
        "words": " ".join(dict.fromkeys([mention.text, *lemmas])),
        "participants": " ".join([*names, *mention.bags.get("participants", ())]),
    }
