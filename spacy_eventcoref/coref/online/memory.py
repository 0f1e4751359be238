"""What `event_coref` remembers of earlier documents, and the memory that lives in its process."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from ...io.packing import pack, pack_record, unpack, unpack_record
from ...records import DocumentRecord, Link, Novelty, ResolvedDocument
from ..kept import KeptRecord, kept
from ..model import Trace
from ..resolver import Resolver, version_of
from ..witnesses import Address, addresses_in
from .arrival import link_on_arrival, neighbours
from .shelf import Shelf
from .versions import edition_of
from .window import Limits, Window, entry_of


class Arrival(NamedTuple):
    """A document for a memory. Its id, text, title and meta are for users, and never reach a model.

    `annotator` is canonical JSON that names the pipeline and weights that made the record.
    `is_detected` says that the detector found the mentions, and that they are not the user's.
    """

    id: str
    text: str
    record: DocumentRecord
    annotator: str = ""
    is_detected: bool = False
    title: str | None = None
    meta: Mapping[str, Any] | None = None


class Memory(Protocol):
    """Where the earlier documents of a stream are kept."""

    def link(self, arrival: Arrival) -> ResolvedDocument:
        """Resolve a document against the remembered ones, and remember it.

        A version that was seen before changes nothing. If its mentions were detected, the answer
        has the remembered record, whose mentions may differ from the arrival's.
        """
        ...

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        """Resolve documents jointly, and remember them."""
        ...

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]:
        """Return the remembered documents that a record would be compared with."""
        ...


class _Remembered(NamedTuple):
    """A document and the keys that find it. Packed, it takes a twentieth of the room."""

    doc_id: str
    keys: tuple[str, ...]
    record: bytes
    resolution: bytes


class _Resolution(NamedTuple):
    """A ResolvedDocument's fields after its record."""

    story: str
    links: tuple[Link, ...]
    boilerplate: tuple[str, ...]
    novelty: Novelty | None


# One for all, since a lock in the object would keep a pipeline from being pickled.
_LOCK = threading.Lock()


def _keys_of(arrival: Arrival) -> tuple[str, ...]:
    """Return the hashes by which a document is known when it is sent again."""
    version = version_of(arrival.record)
    return (edition_of(arrival.record), version) if arrival.is_detected else (version,)


class ProcessMemory:
    """A memory of the latest documents, which ends with its process."""

    def __init__(self, resolver: Resolver, limits: Limits) -> None:
        self._resolver = resolver
        self._window = Window(limits)
        # By serial number, the oldest first. Only an id's last version is in the window.
        self._documents: dict[int, _Remembered] = {}
        self._versions: dict[str, dict[str, int]] = {}
        self._next_serial = 0
        self._addresses: dict[str, list[Address]] = {}
        self._shelf = Shelf()

    def link(self, arrival: Arrival) -> ResolvedDocument:
        with _LOCK:
            if serials := self._same_versions(arrival):
                seen = self._load(max(serials))
                return seen if arrival.is_detected else replace(seen, record=arrival.record)
            own = KeptRecord.of(arrival.record)
            found = link_on_arrival(
                self._resolver, self._window, self._load_kept, self._locate, own
            )
            resolved = replace(found, record=arrival.record)
            self._shelf.keep(self._remember(arrival, resolved).record, own)
            return resolved

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        resolved, trace = self._resolver.resolve([arrival.record for arrival in arrivals])
        with _LOCK:
            for i in range(max(0, len(arrivals) - self._window.limits.window), len(arrivals)):
                self._remember(arrivals[i], resolved[i])
        return resolved, trace

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]:
        with _LOCK:
            return neighbours(self._window, self._load, record)

    def _same_versions(self, arrival: Arrival) -> set[int]:
        """Return the remembered documents that the arrival repeats."""
        known = self._versions.get(arrival.id, {})
        return {known[key] for key in _keys_of(arrival) if key in known}

    def _load(
        self, serial: int, read: Callable[[bytes], DocumentRecord] = unpack_record
    ) -> ResolvedDocument:
        _, _, packed, resolution = self._documents[serial]
        record = read(packed)
        return ResolvedDocument(
            record, *kept(record, resolution, partial(unpack, resolution, _Resolution))
        )

    def _load_kept(self, serial: int) -> ResolvedDocument:
        return self._load(serial, self._shelf.unpack)

    def _locate(self, event_id: str) -> list[Address]:
        return self._addresses.get(event_id, [])

    def _remember(self, arrival: Arrival, document: ResolvedDocument) -> _Remembered:
        serial, keys = self._next_serial, _keys_of(arrival)
        self._next_serial += 1
        for replaced in set(self._versions.get(arrival.id, {}).values()):
            self._withdraw(replaced)
        for event_id, addresses in addresses_in(serial, document).items():
            self._addresses.setdefault(event_id, []).extend(addresses)
        for same in self._same_versions(arrival):
            self._forget(same)
        self._versions.setdefault(arrival.id, {}).update(dict.fromkeys(keys, serial))
        resolution = pack((document.story, document.links, document.boilerplate, document.novelty))
        packed = pack_record(document.record)
        remembered = self._documents[serial] = _Remembered(arrival.id, keys, packed, resolution)
        self._window.extend([entry_of(serial, document)])
        if len(self._documents) > self._window.limits.window:
            self._forget(next(iter(self._documents)))
        return remembered

    def _withdraw(self, serial: int) -> None:
        """Have no later document link to this one, or be kept from an event by it."""
        self._window.remove([serial])
        for event_id in addresses_in(serial, self._load(serial)):
            if kept := [a for a in self._addresses.pop(event_id, ()) if a.document != serial]:
                self._addresses[event_id] = kept

    def _forget(self, serial: int) -> None:
        self._withdraw(serial)
        document = self._documents.pop(serial)
        for key in document.keys:
            del self._versions[document.doc_id][key]
        if not self._versions[document.doc_id]:
            del self._versions[document.doc_id]
