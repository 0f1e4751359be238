"""A copy in memory of the term vectors of a store's latest documents."""

import sys
from sqlite3 import Connection

from ..coref.online.window import Entry, Limits, Reach, Window
from ..records import DocumentRecord
from .documents import raise_revision, read_revision
from .recall import recall_entries


class StoredWindow:
    """The window of the documents up to a serial number, as of one revision of the store."""

    def __init__(self, limits: Limits) -> None:
        self._window, self._last_serial, self._revision = Window(limits), 0, 0

    def _read(self, db: Connection, before: int = sys.maxsize) -> Window:
        """Return the window of the documents before a serial number, which must never fall.

        A writer that outlives a failed transaction must call it before it writes, so that
        nothing in the window can be rolled back.
        """
        limits, revision = self._window.limits, read_revision(db)
        if revision != self._revision:
            self._window, self._last_serial, self._revision = Window(limits), 0, revision
        rows = db.execute(
            """SELECT serial, story, day, terms, boilerplate FROM documents
            WHERE serial > ? AND serial < ? ORDER BY serial DESC LIMIT ?""",
            (self._last_serial, before, min(limits.window, sys.maxsize)),
        )
        if entries := sorted(map(Entry._make, rows)):
            self._window.extend(entries)
            self._last_serial = entries[-1].serial
        return self._window

    def reach(
        self, db: Connection, record: DocumentRecord, before: int = sys.maxsize
    ) -> Window | Reach:
        """Return what a record can link to: the window, and without a limit what it recalls."""
        window = self._read(db, before)
        if window.limits.documents is not None or window.start is None:
            return window
        return Reach(window, recall_entries(db, record, window.start))

    def outdate_others(self, db: Connection) -> None:
        """Make the other writers renew their windows, after a change that lies beyond this one."""
        if read_revision(db) == self._revision:
            self._revision += 1
        raise_revision(db)
