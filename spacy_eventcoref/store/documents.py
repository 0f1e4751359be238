"""The rows of documents: adding, replacing, removing and reading them."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from sqlite3 import Connection

from ..coref.online.memory import Arrival
from ..coref.online.window import day_of, hashed_terms
from ..coref.resolver import version_of
from ..coref.views import view_of
from ..io.packing import pack_record, unpack_record
from ..records import DocumentRecord, InputDocument, ResolvedDocument, text_hash
from .events import recount_events, resize_event
from .failures import BadRowError
from .history import current_event, log_change
from .mentions import event_serials, insert_mentions, load_links
from .provenance import Origin, register_annotator
from .rows import insert_row, write_meta
from .versions import keep_version


def find_document(db: Connection, doc_id: str) -> int | None:
    """Return the serial number of the document with an id, or None."""
    row = db.execute("SELECT serial FROM documents WHERE id = ?", (doc_id,)).fetchone()
    return None if row is None else int(row[0])


def read_revision(db: Connection) -> int:
    """Return a number that rises whenever a writer's window of stored documents goes stale."""
    row = db.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()
    return 0 if row is None else int(row[0])


def raise_revision(db: Connection) -> None:
    """Make every writer renew its window."""
    write_meta(db, "revision", read_revision(db) + 1)


def load_document(db: Connection, serial: int) -> ResolvedDocument:
    """Return a document's record, story and current links."""
    query = "SELECT story, record, boilerplate FROM documents WHERE serial = ?"
    story, record, struck = db.execute(query, (serial,)).fetchone()
    links = load_links(db, serial)
    return ResolvedDocument(unpack_record(record), story, links, tuple(struck.split()))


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
    """Store a version that was not seen before, in place of any other with its id."""
    old, revised = find_document(db, arrival.id), []
    if old is not None:
        keep_version(db, old)
        revised = _delete_rows(db, old)
    origin: Origin = "detected" if arrival.is_detected else "given"
    columns = annotated_columns(
        db, resolved.record, resolved.boilerplate, arrival.annotator, origin
    )
    columns |= {"id": arrival.id, "story": resolved.story, "text": arrival.text}
    columns |= _extras(arrival)
    is_new = {link.event_id: link.is_new for link in resolved.links}
    events = event_serials(db, is_new)
    insert_mentions(db, insert_row(db, "documents", columns), resolved, events)
    for name, count in Counter(link.event_id for link in resolved.links).items():
        if events[name] not in revised:
            resize_event(db, events[name], documents=1, mentions=count)
            log_change(db, "new" if is_new[name] else "grown", events[name])
    _settle(db, revised)


def remove_documents(db: Connection, doc_ids: Sequence[str]) -> None:
    """Erase documents with their mentions and their replaced versions."""
    revised: dict[int, None] = {}
    for doc_id in doc_ids:
        db.execute("DELETE FROM versions WHERE id = ?", (doc_id,))
        if (serial := find_document(db, doc_id)) is not None:
            revised |= dict.fromkeys(_delete_rows(db, serial))
    _settle(db, revised)
    # Until its segments merge, the index only marks words as deleted.
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


def _delete_rows(db: Connection, serial: int) -> list[int]:
    """Delete a document and its mentions, and return the events that had those."""
    query = "SELECT DISTINCT event FROM mentions WHERE document = ? ORDER BY event"
    events = [event for (event,) in db.execute(query, (serial,))]
    db.execute("DELETE FROM mentions WHERE document = ?", (serial,))
    db.execute("DELETE FROM documents WHERE serial = ?", (serial,))
    raise_revision(db)
    return events


def _settle(db: Connection, revised: Iterable[int]) -> None:
    """Renew the events that lost a document's mentions, and report them."""
    for event in revised:
        recount_events(db, [event])
        log_change(db, "removed" if current_event(db, event) is None else "revised", event)
