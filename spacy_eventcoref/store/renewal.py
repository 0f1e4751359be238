"""Give a stored document a new record, and carry its events over to the new mentions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from ..coref.online.arrival import link_on_arrival
from ..coref.resolver import Resolver
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument
from .carrying import match_mentions
from .documents import annotated_columns, load_boilerplate, load_document
from .events import locate_event, resize_event
from .history import EVENTS, Kind, last_cursor
from .mentions import event_serials, insert_mentions, mention_serials
from .parties import corrected, write_namings
from .pins import Pin, add_pins, lift_pins
from .provenance import Origin
from .rows import update_row
from .stories import revise_stories
from .window import StoredWindow

# A document's mentions of one event, as far as an Event shows them.
_Shown = Counter[tuple[object, ...]]


class Renewal(NamedTuple):
    """A new record for the document with a serial number."""

    serial: int
    record: DocumentRecord
    annotator: str
    origin: Origin


def renew_document(
    db: Connection, renewal: Renewal, resolver: Resolver, window: StoredWindow
) -> bool:
    """Store a renewal, or return False if another process has removed or renewed the document."""
    serial, record = renewal.serial, renewal.record
    struck = load_boilerplate(db, [serial])
    columns = annotated_columns(db, record, struck, renewal.annotator, renewal.origin)
    query = "SELECT id, day, terms FROM documents WHERE serial = ? AND annotator IS NOT ?"
    if not (row := db.execute(query, (serial, columns["annotator"])).fetchone()):
        return False
    doc_id, *searched = row
    write_namings(db, serial, record)
    old, record = load_document(db, serial), corrected(db, doc_id, record)
    inherited = _inherit(old, record.mentions)
    links = [link for link in inherited if link]
    if len(links) < len(inherited):
        load, locate = partial(load_document, db), partial(locate_event, db)
        arrived = link_on_arrival(
            resolver, window.reach(db, record, before=serial), load, locate, record
        )
        links = _complete(inherited, arrived.links, old.links)
    update_row(db, "documents", serial, columns)
    if searched != [columns["day"], columns["terms"]]:
        window.outdate_others(db)
    # An event that the document was the first to report exists already.
    own = {link.event_id for link in old.links}
    is_created = {link.event_id: link.is_new and link.event_id not in own for link in links}
    new, cursor = replace(old, record=record, links=tuple(links)), last_cursor(db)
    pins = _lift_pins(db, serial, old, new)
    mentions = _replace_mentions(db, serial, new, is_created)
    add_pins(db, "event", {mentions[number]: own for number, own in pins.items()})
    if last_cursor(db) != cursor:
        revise_stories(db, [serial])
    return True


def _lift_pins(
    db: Connection, document: int, old: ResolvedDocument, new: ResolvedDocument
) -> dict[int, list[Pin]]:
    """Remove the old mentions' pins, and return them by the numbers of those mentions' heirs."""
    linked = dict(zip(mention_serials(db, document), old.linked_mentions(), strict=True))
    pins = lift_pins(db, "event", linked)
    places = {serial: (linked[serial][0].start, linked[serial][0].end) for serial in pins}
    return {
        number: pins[serial]
        for serial, number in match_mentions(places, new.record.mentions).items()
        if new.links[number].event_id == linked[serial][1].event_id
    }


def _inherit(old: ResolvedDocument, mentions: Sequence[MentionRecord]) -> list[Link | None]:
    """Return for each new mention the link of the old one that it overlaps most, if any."""
    offsets = [(mention.start, mention.end) for mention in old.record.mentions]
    if offsets == [(mention.start, mention.end) for mention in mentions]:
        # Given mentions may overlap each other, or stand twice in different events.
        return list(old.links)
    # Of nested mentions, the shortest comes last and so owns its characters.
    by_length = sorted(range(len(offsets)), key=lambda i: offsets[i][0] - offsets[i][1])
    owners = {character: i for i in by_length for character in range(*offsets[i])}
    inherited: list[Link | None] = []
    for mention in mentions:
        overlaps = Counter(owners[c] for c in range(mention.start, mention.end) if c in owners)
        inherited.append(old.links[overlaps.most_common(1)[0][0]] if overlaps else None)
    return inherited


def _complete(
    inherited: Sequence[Link | None], arrived: Sequence[Link], old: Sequence[Link]
) -> list[Link]:
    """Return the inherited links, and for the other mentions those that they get on arrival.

    An event that is new on arrival is no other than that of any inherited mention within it.
    """
    was_new = {link.event_id: link.is_new for link in old}
    same: dict[str, Link] = {}
    for kept, link in zip(inherited, arrived, strict=True):
        if kept and link.is_new:
            same.setdefault(link.event_id, kept)

    def settled(link: Link) -> Link:
        event = same.get(link.event_id, link)
        is_new = was_new.get(event.event_id, event.is_new)
        return replace(link, event_id=event.event_id, is_new=is_new)

    return [kept or settled(link) for kept, link in zip(inherited, arrived, strict=True)]


def _replace_mentions(
    db: Connection, document: int, resolved: ResolvedDocument, is_created: dict[str, bool | None]
) -> list[int]:
    """Rewrite a document's mentions, log the events that changed, and return the new serials."""
    before = _shown_mentions(db, document)
    db.execute("DELETE FROM mentions WHERE document = ?", (document,))
    events = event_serials(db, is_created)
    mentions = insert_mentions(db, document, resolved, events)
    after = _shown_mentions(db, document)
    created = {events[name] for name in events if is_created[name]}
    query = "SELECT * FROM events WHERE serial = ?"
    for event in sorted({*before, *after}):
        old, new = before[event], after[event]
        row = db.execute(query, (event,)).fetchone()
        resize_event(db, event, documents=bool(new) - bool(old), mentions=new.total() - old.total())
        if old != new or row != db.execute(query, (event,)).fetchone():
            EVENTS.log(db, "new" if event in created else _kind(db, event, old, new), event)
    return mentions


def _shown_mentions(db: Connection, document: int) -> defaultdict[int, _Shown]:
    """Return a document's mentions by event."""
    shown: defaultdict[int, _Shown] = defaultdict(Counter)
    query = "SELECT event, start, end, label, confidence, said FROM mentions WHERE document = ?"
    for event, *mention in db.execute(query, (document,)):
        shown[event][tuple(mention)] += 1
    return shown


def _kind(db: Connection, event: int, old: _Shown, new: _Shown) -> Kind:
    """Return what happened to an event that existed before."""
    if EVENTS.current(db, event) is None:
        return "removed"
    return "grown" if old < new else "revised"
