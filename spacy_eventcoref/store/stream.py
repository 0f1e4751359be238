"""The memory of `event_coref` and of `eventcoref stream`, when it is a store."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from ..coref.model import Trace
from ..coref.online.arrival import link_on_arrival, neighbours
from ..coref.online.memory import Arrival
from ..coref.online.window import Entry, Limits, Window
from ..coref.resolver import Resolver
from ..records import DocumentRecord, ResolvedDocument
from .database import Database
from .documents import find_document, load_document, load_version, put_document, read_revision
from .refinement import refine
from .settings import Settings


class StoreMemory:
    """Each document is linked and stored in one transaction, so writers agree on its events."""

    def __init__(self, path: Path, resolver: Resolver, limits: Limits) -> None:
        settings = Settings.of(resolver)
        self.database = Database(path, {"settings": settings.to_json()})
        with self.database.transaction() as db:
            recorded = Settings.read(db)
        recorded.require_same_model(settings, self.database.path)
        self._resolver = resolver
        self._settings = settings
        # A copy of the store's newest term vectors, up to a serial number, as of a revision.
        self._window, self._last_serial, self._revision = Window(limits), 0, 0

    def link(self, arrival: Arrival) -> ResolvedDocument:
        with self.database.transaction(write=True) as db:
            if seen := load_version(db, arrival.id, arrival.record):
                return seen
            window, load = self._current_window(db), partial(load_document, db)
            put_document(db, arrival, link_on_arrival(self._resolver, window, load, arrival.record))
            if Settings.read(db) != self._settings:
                db.execute("REPLACE INTO meta VALUES ('settings', ?)", (self._settings.to_json(),))
            stored = load_version(db, arrival.id, arrival.record)
            assert stored is not None
            return stored

    def resolve(self, arrivals: Sequence[Arrival]) -> tuple[list[ResolvedDocument], Trace | None]:
        """Ids that the store has handed out must stay valid, so this refines the documents."""
        linked = [self.link(arrival) for arrival in arrivals]
        with self.database.transaction() as db:
            serials = {find_document(db, arrival.id) for arrival in arrivals}
        refine(self.database, self._resolver, sorted(filter(None, serials)))
        with self.database.transaction() as db:
            refined = [load_version(db, arrival.id, arrival.record) for arrival in arrivals]
        # Another process may have deleted one meanwhile.
        return [new or old for new, old in zip(refined, linked, strict=True)], None

    def neighbours(self, record: DocumentRecord) -> list[ResolvedDocument]:
        with self.database.transaction() as db:
            return neighbours(self._current_window(db), partial(load_document, db), record)

    def _current_window(self, db: Connection) -> Window:
        """Call it before writing, so that nothing in the window can be rolled back."""
        limits, revision = self._window.limits, read_revision(db)
        if revision != self._revision:
            self._window, self._last_serial, self._revision = Window(limits), 0, revision
        rows = db.execute(
            """SELECT serial, story, day, terms FROM documents
            WHERE serial > ? ORDER BY serial DESC LIMIT ?""",
            (self._last_serial, min(limits.documents, sys.maxsize)),
        )
        if entries := sorted(map(Entry._make, rows)):
            self._window.extend(entries)
            self._last_serial = entries[-1].serial
        return self._window
