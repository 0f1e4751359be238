"""The memory of `event_coref` and of `eventcoref stream`, when it is a store."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..coref.kept import KeptRecord
from ..coref.model import Trace
from ..coref.online.arrival import link_on_arrival, neighbours
from ..coref.online.memory import Arrival
from ..coref.online.shelf import Shelf
from ..coref.online.window import Limits
from ..coref.resolver import Resolver
from ..records import DocumentRecord, ResolvedDocument
from .database import Database
from .documents import find_document, load_document, packed_record, put_document, renew_extras
from .events import locate_event
from .parties import corrected
from .refinement import refine
from .rows import write_meta
from .settings import RecordedModel
from .versions import load_version
from .window import StoredWindow


class StoreMemory:
    """A memory that links and stores each document in one transaction, so that writers agree."""

    def __init__(
        self, path: Path, resolver: Resolver, limits: Limits, timeout: float | None = None
    ) -> None:
        settings = RecordedModel.of(resolver)
        self.database = Database(path, {"settings": settings.to_json()}, timeout)
        with self.database.transaction() as db:
            recorded = RecordedModel.read(db)
        recorded.require_same_model(settings, self.database.path)
        self._resolver = resolver
        self._settings = settings
        self._window = StoredWindow(limits)
        self._shelf = Shelf()

    def link(self, arrival: Arrival) -> ResolvedDocument:
        with self.database.transaction(write=True) as db:
            if seen := load_version(db, arrival):
                renew_extras(db, arrival)
                return seen
            load = partial(load_document, db, read=self._shelf.unpack)
            locate = partial(locate_event, db)
            record = corrected(db, arrival.id, arrival.record)
            window = self._window.reach(db, record)
            own = KeptRecord.of(record)
            resolved = link_on_arrival(self._resolver, window, load, locate, own)
            put_document(db, arrival, replace(resolved, record=record))
            if record is arrival.record:
                self._shelf.keep(packed_record(db, arrival.id), own)
            if RecordedModel.read(db) != self._settings:
                write_meta(db, "settings", self._settings.to_json())
            stored = load_version(db, arrival)
            assert stored is not None
            return stored

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        """Link the documents and refine them, so that the ids already handed out stay valid."""
        linked = [self.link(arrival) for arrival in arrivals]
        with self.database.transaction() as db:
            serials = {find_document(db, arrival.id) for arrival in arrivals}
        refine(self.database, self._resolver, sorted(filter(None, serials)))
        with self.database.transaction() as db:
            refined = [load_version(db, arrival) for arrival in arrivals]
        # Another process may have deleted one meanwhile.
        return [new or old for new, old in zip(refined, linked, strict=True)], None

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]:
        with self.database.transaction() as db:
            return neighbours(self._window.reach(db, record), partial(load_document, db), record)
