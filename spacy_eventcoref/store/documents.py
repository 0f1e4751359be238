"""The rows of documents: adding, replacing, removing and reading them."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..coref.online.memory import Arrival
from ..coref.online.window import day_of, hashed_terms
from ..coref.resolver import version_of
from ..coref.views import view_of
from ..io.packing import pack_record, unpack_record
from ..records import DocumentRecord, InputDocument, ResolvedDocument, text_hash
from .carrying import follow_mentions
from .corrections import forget_document
from .events import recount_events, resize_event
from .failures import BadRowError
from .history import EVENTS, STORIES
from .mentions import event_serials, insert_mentions, load_links, mention_serials
from .novelty import dump_novelty, read_novelty
from .parties import corrected, write_namings
from .pins import Pin, add_pins, lift_pins
from .provenance import Origin, register_annotator
from .rows import insert_row, write_meta
from .stories import recount_stories, story_of, story_to_join
from .versions import keep_version


def find_document(db: Connection, doc_id: str) -> int | None:
    """Return the serial number of the document with an id, or None."""
    row = db.execute("SELECT serial FROM documents WHERE id = ?", (doc_id,)).fetchone()
    return None if row is None else int(row[0])


def packed_record(db: Connection, doc_id: str) -> bytes:
    """Return the bytes of a stored document's record."""
    return bytes(db.execute("SELECT record FROM documents WHERE id = ?", (doc_id,)).fetchone()[0])


def read_revision(db: Connection) -> int:
    """Return a number that rises whenever a writer's window of stored documents goes stale."""
    row = db.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()
    return 0 if row is None else int(row[0])


def raise_revision(db: Connection) -> None:
    """Make every writer renew its window."""
    write_meta(db, "revision", read_revision(db) + 1)


def load_document(
    db: Connection, serial: int, read: Callable[[bytes], DocumentRecord] = unpack_record
) -> ResolvedDocument:
    """Return a document's record, story and current links."""
    query = "SELECT id, story, record, boilerplate, novelty FROM documents WHERE serial = ?"
    doc_id, story, data, struck, novelty = db.execute(query, (serial,)).fetchone()
    record, links = corrected(db, doc_id, read(data)), load_links(db, serial)
    return ResolvedDocument(record, story, links, tuple(struck.split()), read_novelty(novelty))


def load_boilerplate(db: Connection, serials: Iterable[int]) -> set[str]:
    """Return the digests of the sentences that were struck out of some documents on arrival."""
    query = "SELECT boilerplate FROM documents WHERE serial = ?"
    rows = (row for serial in serials for row in db.execute(query, (serial,)))
    return {digest for (struck,) in rows for digest in struck.split()}


def load_input(db: Connection, serial: int, record: DocumentRecord) -> InputDocument:
    """Return a document as it was sent, without its mentions."""
    query = "SELECT id, text, title, meta FROM documents WHERE serial = ?"
    doc_id, text, title, meta = db.execute(query, (serial,)).fetchone()
    if text_hash(text) != record.digest:
        raise BadRowError(f"the text of {doc_id!r} is not as it was stored")
    return InputDocument(doc_id, text, record.date, title=title, meta=json.loads(meta or "{}"))


def load_member(db: Connection, serial: int) -> tuple[InputDocument, ResolvedDocument]:
    """Return a document as it was sent, and as it is resolved now."""
    resolved = load_document(db, serial)
    return load_input(db, serial, resolved.record), resolved


def renew_extras(db: Connection, arrival: Arrival) -> None:
    """Take over the title and the metadata that come with a document's current text, if any."""
    for name, value in _extras(arrival).items():
        if value is not None:
            db.execute(
                f"""UPDATE documents SET {name} = :value
                WHERE id = :id AND text = :text AND {name} IS NOT :value""",
                {"value": value, "id": arrival.id, "text": arrival.text},
            )


def _extras(arrival: Arrival) -> dict[str, str | None]:
    meta = None if arrival.meta is None else json.dumps(arrival.meta)
    return {"title": arrival.title, "meta": meta}


def annotated_columns(
    db: Connection,
    record: DocumentRecord,
    boilerplate: Collection[str],
    annotator: str,
    origin: Origin,
) -> dict[str, object]:
    """Return the columns of a document that depend on the pipeline which read it."""
    view = view_of(record, boilerplate)
    return {
        "version": version_of(record),
        "day": day_of(record),
        "terms": hashed_terms(view.record),
        "boilerplate": " ".join(view.struck),
        "record": pack_record(record),
        "annotator": register_annotator(db, annotator),
        "origin": origin,
    }


def put_document(db: Connection, arrival: Arrival, resolved: ResolvedDocument) -> None:
    """Store a version that was not seen before, in place of any other with its id.

    `resolved` has the arrival's record with its parties corrected.
    """
    old, lost = find_document(db, arrival.id), _Lost()
    story_pins, mention_pins = list[Pin](), dict[int, list[Pin]]()
    if old is not None:
        keep_version(db, old)
        resolved, mention_pins = _keep_pinned_mentions(db, old, arrival.text, resolved)
        if story_pins := lift_pins(db, "story", [old]).get(old, []):
            resolved = replace(resolved, story=STORIES.id_of(db, story_of(db, old)))
        _delete_rows(db, old, lost)
    story = story_to_join(db, resolved.story)
    origin: Origin = "detected" if arrival.is_detected else "given"
    columns = annotated_columns(db, arrival.record, resolved.boilerplate, arrival.annotator, origin)
    columns |= {"id": arrival.id, "story": STORIES.id_of(db, story), "text": arrival.text}
    is_new = {link.event_id: link.is_new for link in resolved.links}
    events = event_serials(db, is_new)
    ids = {name: EVENTS.id_of(db, event) for name, event in events.items()}
    columns |= {"novelty": dump_novelty(resolved.novelty, ids), **_extras(arrival)}
    document = insert_row(db, "documents", columns)
    write_namings(db, document, arrival.record)
    mentions = insert_mentions(db, document, resolved, events)
    add_pins(db, "event", {mentions[number]: pins for number, pins in mention_pins.items()})
    add_pins(db, "story", {document: story_pins})
    for name, count in Counter(link.event_id for link in resolved.links).items():
        if events[name] not in lost.events:
            resize_event(db, events[name], documents=1, mentions=count)
            EVENTS.log(db, "new" if is_new[name] else "grown", events[name])
    if story not in lost.stories:
        STORIES.log(db, "grown" if STORIES.current(db, story) else "new", story)
        recount_stories(db, [story])
    lost.settle(db)


def _keep_pinned_mentions(
    db: Connection, old: int, text: str, resolved: ResolvedDocument
) -> tuple[ResolvedDocument, dict[int, list[Pin]]]:
    """Leave the corrected mentions that a new version still has in their events.

    Return it, and those mentions' pins by their numbers in it.
    """
    serials = mention_serials(db, old)
    if not (pins := lift_pins(db, "event", serials)):
        return resolved, {}
    given, before = load_member(db, old)
    linked = dict(zip(serials, before.linked_mentions(), strict=True))
    places = {serial: (linked[serial][0].start, linked[serial][0].end) for serial in pins}
    followed = follow_mentions(given.text, text, places, resolved.record.mentions)
    kept = {number: replace(linked[serial][1], is_new=False) for serial, number in followed.items()}
    links = tuple(kept.get(number, link) for number, link in enumerate(resolved.links))
    return replace(resolved, links=links), {n: pins[serial] for serial, n in followed.items()}


def remove_documents(db: Connection, doc_ids: Sequence[str]) -> None:
    """Erase documents with their mentions and their replaced versions."""
    lost = _Lost()
    for doc_id in doc_ids:
        db.execute("DELETE FROM versions WHERE id = ?", (doc_id,))
        forget_document(db, doc_id)
        if (serial := find_document(db, doc_id)) is not None:
            lift_pins(db, "event", mention_serials(db, serial))
            lift_pins(db, "story", [serial])
            _delete_rows(db, serial, lost)
    lost.settle(db)
    # Until its segments merge, the index only marks words as deleted.
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


class _Lost:
    """The events and the stories that have lost a document, in that order."""

    def __init__(self) -> None:
        self.events: dict[int, None] = {}
        self.stories: dict[int, None] = {}

    def settle(self, db: Connection) -> None:
        """Renew and report them."""
        recount_events(db, self.events)
        recount_stories(db, self.stories)
        for ledger, serials in ((EVENTS, self.events), (STORIES, self.stories)):
            for serial in serials:
                ledger.log_loss(db, serial)


def _delete_rows(db: Connection, serial: int, lost: _Lost) -> None:
    query = "SELECT DISTINCT event FROM mentions WHERE document = ? ORDER BY event"
    lost.events |= {event: None for (event,) in db.execute(query, (serial,))}
    lost.stories[story_of(db, serial)] = None
    for table in ("mentions", "namings"):
        db.execute(f"DELETE FROM {table} WHERE document = ?", (serial,))
    db.execute("DELETE FROM documents WHERE serial = ?", (serial,))
    raise_revision(db)
