"""What `event_coref` remembers of earlier documents, and the memory that lives in its process."""

import threading
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ...io.packing import link_rows, links_from, pack, pack_record, unpack, unpack_record
from ...records import DocumentRecord, ResolvedDocument
from ..model import Trace
from ..resolver import Resolver, version_of
from .arrival import link_on_arrival, neighbours
from .window import Entry, Limits, Window, day_of, hashed_terms


class Arrival(NamedTuple):
    """A document for a memory. Its id and text are for users, and never reach a model.

    `annotator` is canonical JSON that names the pipeline and weights that made the record.
    `is_detected` says that the detector found the mentions, and that they are not the user's.
    """

    id: str
    text: str
    record: DocumentRecord
    annotator: str = ""
    is_detected: bool = False


class Memory(Protocol):
    def link(self, arrival: Arrival) -> ResolvedDocument:
        """Resolve a document against the remembered ones, and remember it."""
        ...

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        """Resolve documents jointly, and remember them."""
        ...

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]: ...


class _Remembered(NamedTuple):
    """Packed, a document takes a twentieth of the room."""

    doc_id: str
    version: str
    story: str
    record: bytes
    links: bytes


# One for all, since a lock in the object would keep a pipeline from being pickled.
_LOCK = threading.Lock()


class ProcessMemory:
    def __init__(self, resolver: Resolver, limits: Limits) -> None:
        self._resolver = resolver
        self._window = Window(limits)
        # By serial number, the oldest first. Only an id's last version is in the window.
        self._documents: dict[int, _Remembered] = {}
        self._versions: dict[str, dict[str, int]] = {}
        self._next_serial = 0

    def link(self, arrival: Arrival) -> ResolvedDocument:
        with _LOCK:
            serial = self._versions.get(arrival.id, {}).get(version_of(arrival.record))
            if serial is not None:
                seen = self._load(serial)
                return ResolvedDocument(arrival.record, seen.story, seen.links)
            resolved = link_on_arrival(self._resolver, self._window, self._load, arrival.record)
            self._remember(arrival.id, resolved)
            return resolved

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        resolved, trace = self._resolver.resolve([arrival.record for arrival in arrivals])
        with _LOCK:
            for i in range(max(0, len(arrivals) - self._window.limits.documents), len(arrivals)):
                self._remember(arrivals[i].id, resolved[i])
        return resolved, trace

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]:
        with _LOCK:
            return neighbours(self._window, self._load, record)

    def _load(self, serial: int) -> ResolvedDocument:
        document = self._documents[serial]
        links = links_from(unpack(document.links))
        return ResolvedDocument(unpack_record(document.record), document.story, links)

    def _remember(self, doc_id: str, document: ResolvedDocument) -> None:
        record, serial, version = document.record, self._next_serial, version_of(document.record)
        self._next_serial += 1
        earlier = self._versions.get(doc_id, {})
        self._window.remove(earlier.values())
        if version in earlier:
            self._forget(earlier[version])
        self._versions.setdefault(doc_id, {})[version] = serial
        links = pack(link_rows(document.links))
        self._documents[serial] = _Remembered(
            doc_id, version, document.story, pack_record(record), links
        )
        self._window.extend([Entry(serial, document.story, day_of(record), hashed_terms(record))])
        if len(self._documents) > self._window.limits.documents:
            self._forget(next(iter(self._documents)))

    def _forget(self, serial: int) -> None:
        document = self._documents.pop(serial)
        self._window.remove([serial])
        del self._versions[document.doc_id][document.version]
        if not self._versions[document.doc_id]:
            del self._versions[document.doc_id]
