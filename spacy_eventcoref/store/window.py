"""A copy in memory of the term vectors of a store's latest documents."""

import sys
from sqlite3 import Connection

from ..coref.online.window import Entry, Limits, Window
from .documents import raise_revision, read_revision


class StoredWindow:
    """The window of the documents up to a serial number, as of one revision of the store."""

    def __init__(self, limits: Limits) -> None:
        self._window, self._last_serial, self._revision = Window(limits), 0, 0

    def read(self, db: Connection, before: int = sys.maxsize) -> Window:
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
            (self._last_serial, before, min(limits.documents, sys.maxsize)),
        )
        if entries := sorted(map(Entry._make, rows)):
            self._window.extend(entries)
            self._last_serial = entries[-1].serial
        return self._window

    def outdate_others(self, db: Connection) -> None:
        """Make the other writers renew their windows, after a change that lies beyond this one."""
        if read_revision(db) == self._revision:
            self._revision += 1
        raise_revision(db)
