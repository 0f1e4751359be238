"""Read a store's texts again with today's pipeline, a batch in each transaction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tqdm import tqdm

from ..coref.online.window import Limits
from ..coref.resolver import Resolver
from ..errors import EventCorefError
from ..io.batches import in_batches
from ..io.packing import unpack_record
from ..records import DocumentRecord, GivenMention, InputDocument
from ..text.dates import read_stored_date
from .database import Database
from .documents import load_input
from .provenance import Origin, find_annotator
from .renewal import Renewal, renew_document
from .window import StoredWindow

Read = Callable[[Sequence[InputDocument]], Sequence[DocumentRecord]]
# About a second of reading. Other writers wait while its documents are linked.
_BATCH_CHARACTERS = 12_000


@dataclass
class Tally:
    """How many documents were read again, kept mentions not known as given, and were skipped."""

    read: int = 0
    kept: int = 0
    skipped: int = 0


class _Stored(NamedTuple):
    """A document as it is stored, with its mentions as given ones. `date` may be unreadable."""

    serial: int
    origin: Origin
    document: InputDocument
    date: str | None


def reannotate(
    database: Database,
    resolver: Resolver,
    read: Read,
    annotator: str,
    *,
    limits: Limits,
    warn: Callable[[str], None],
    detect: bool = True,
    progress: bool = False,
) -> Tally:
    """Renew the documents that another annotator has read, in their order of arrival.

    Without `detect`, all keep their mentions. A run that is resumed cuts the same batches,
    and so ends as an unbroken one.
    """
    serials, tally, window = _outdated(database, annotator), Tally(), StoredWindow(limits)
    shown = tqdm(serials, desc="Reading", unit="doc", disable=not (progress and serials))
    stored = (each for serial in shown if (each := _load(database, serial)))
    for batch in in_batches(stored, lambda each: len(each.document.text), _BATCH_CHARACTERS):
        readings = list(_read_or_skip(batch, read, detect, warn))
        tally.skipped += len(batch) - len(readings)
        with database.transaction(write=True) as db:
            for each, record, is_detected in readings:
                origin: Origin = "detected" if is_detected else each.origin
                dated = replace(record, date=record.date or each.date)
                renewal = Renewal(each.serial, dated, annotator, origin)
                if renew_document(db, renewal, resolver, window):
                    tally.read += 1
                    tally.kept += not is_detected and origin != "given"
    return tally


def _outdated(database: Database, annotator: str) -> list[int]:
    """Return the serial numbers of the documents that this annotator has not read."""
    with database.transaction() as db:
        query = "SELECT serial FROM documents WHERE annotator IS NULL OR annotator IS NOT ?"
        return sorted(serial for (serial,) in db.execute(query, (find_annotator(db, annotator),)))


def _load(database: Database, serial: int) -> _Stored | None:
    """Return a document, or None if it was deleted or replaced meanwhile."""
    with database.transaction() as db:
        query = "SELECT origin, record FROM documents WHERE serial = ?"
        if not (row := db.execute(query, (serial,)).fetchone()):
            return None
        record = unpack_record(row[1])
        mentions = tuple(GivenMention(m.start, m.end, m.label) for m in record.mentions)
        sent = load_input(db, serial, record)
        document = replace(sent, date=read_stored_date(sent.date), mentions=mentions)
        return _Stored(serial, row[0], document, sent.date)


def _read_or_skip(
    batch: Sequence[_Stored], read: Read, detect: bool, warn: Callable[[str], None]
) -> Iterator[tuple[_Stored, DocumentRecord, bool]]:
    """Yield what `_read` returns, less the documents that today's pipeline refuses."""
    try:
        yield from _read(batch, read, detect)
    except EventCorefError as error:
        if len(batch) == 1:
            warn(f"Skipped {batch[0].document.id!r}: {error}")
        else:
            for each in batch:
                yield from _read_or_skip([each], read, detect, warn)


def _read(
    batch: Sequence[_Stored], read: Read, detect: bool
) -> list[tuple[_Stored, DocumentRecord, bool]]:
    """Return each document with its new record, and whether that has newly detected mentions."""
    tried = [each for each in batch if detect and each.origin != "given"]
    found = read([replace(each.document, mentions=None) for each in tried])
    detected = {
        each.serial: record
        for each, record in zip(tried, found, strict=True)
        if each.origin == "detected" or _look_detected(each.document.mentions or (), record)
    }
    kept = {each.serial: each.document for each in batch if each.serial not in detected}
    records = detected | dict(zip(kept, read(list(kept.values())), strict=True))
    return [(each, records[each.serial], each.serial in detected) for each in batch]


def _look_detected(stored: Sequence[GivenMention], today: DocumentRecord) -> bool:
    """Return whether today's detector finds most of the stored mentions, or there are none."""
    found = {(mention.start, mention.end) for mention in today.mentions}
    agreeing = sum((mention.start, mention.end) in found for mention in stored)
    return not stored or 2 * agreeing > len(stored)
