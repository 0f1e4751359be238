"""The store's file: opening or refusing it, and transactions that survive threads and forks."""

import os
import sqlite3
import threading
import time
import warnings
import weakref
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from ..errors import EventCorefError, check_format
from .migrations import FORMAT, migrate
from .rows import write_meta

_APPLICATION_ID = int.from_bytes(b"EvCo", "big")
# SQLite cannot be interrupted while it waits, so a long wait is many short ones.
_WAIT_SECONDS = 1.0
_WARN_AFTER_SECONDS = 60.0
_SETTINGS = (
    # A commit returns only when the disk has it.
    "synchronous = FULL",
    "fullfsync = ON",
    # Deleted text is overwritten.
    "secure_delete = ON",
    "journal_size_limit = 67108864",
)
_DATABASES: "weakref.WeakSet[Database]" = weakref.WeakSet()


class StoreError(EventCorefError):
    """The store's file cannot be used. It is no fault of the document that was being stored."""


class NoStoreError(StoreError):
    """The file is missing or empty."""


class Database:
    """An open store, migrated to the current format.

    With `meta`, a missing or empty file becomes a new store with those entries.
    """

    def __init__(self, path: Path, meta: Mapping[str, str] | None = None) -> None:
        self.path = path.expanduser().absolute()
        self._lock = threading.RLock()
        self._connection: Connection | None = None
        _DATABASES.add(self)
        with self._lock, self._explaining():
            self._open(meta)

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path,)

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        """Close the file until the next transaction."""
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """Yield the connection, and commit unless the block raises.

        Readers see one state throughout, and wait for nobody. Writers take turns.
        """
        with self._lock, self._explaining():
            db = self._connection or self._open(None)
            try:
                self._when_free(db, "BEGIN IMMEDIATE" if write else "BEGIN")
                # A later release may have migrated the file since it was opened.
                self._read_format(db)
                yield db
                db.execute("COMMIT")
            finally:
                db.rollback()

    def empty_log(self) -> None:
        """Leave no old page in the write-ahead log, unless a reader still needs it."""
        with self._lock, self._explaining():
            (self._connection or self._open(None)).execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _open(self, meta: Mapping[str, str] | None) -> Connection:
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder. Name a file for the store.")
        if meta is None and not self.path.exists():
            raise self._no_store()
        # SQLite takes a file of one byte for an empty one.
        if self.path.exists() and self.path.stat().st_size == 1:
            raise self._not_a_store()
        db = self._connection = sqlite3.connect(
            self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(db, meta)
        except BaseException:
            # This also rolls back whatever was begun.
            self.close()
            raise
        return db

    def _prepare(self, db: Connection, meta: Mapping[str, str] | None) -> None:
        """Create, refuse or migrate the file. Nothing is written to one that is refused."""
        for setting in _SETTINGS:
            self._when_free(db, f"PRAGMA {setting}")
        if not self._when_free(db, "PRAGMA page_count")[0]:
            if meta is None:
                raise self._no_store()
            self._create(db, meta)
        if self._when_free(db, "PRAGMA application_id")[0] != _APPLICATION_ID:
            raise self._not_a_store()
        found = self._read_format(db)
        self._when_free(db, "PRAGMA journal_mode = WAL")
        if found < FORMAT:
            self._upgrade(db, found)

    def _create(self, db: Connection, meta: Mapping[str, str]) -> None:
        self._when_free(db, "BEGIN EXCLUSIVE")
        # Another writer may have been first.
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            migrate(db)
            for key, value in meta.items():
                write_meta(db, key, value)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        db.execute("COMMIT")

    def _upgrade(self, db: Connection, found: int) -> None:
        """Migrate in one transaction, so that a crash leaves the old format whole."""
        try:
            self._when_free(db, "BEGIN IMMEDIATE")
            # Another process may have been first, and of a later release.
            self._read_format(db)
            migrate(db)
            db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"{self.path} could not be upgraded from format {found} to {FORMAT} ({error}), and "
                "is unchanged. It must be writable, with free space of twice its size beside it."
            ) from None

    def _read_format(self, db: Connection) -> int:
        """Return the file's format, or refuse one that is later than ours."""
        found: int = self._when_free(db, "PRAGMA user_version")[0]
        try:
            check_format(found, FORMAT, str(self.path))
        except EventCorefError as error:
            raise StoreError(str(error)) from None
        return found

    def _no_store(self) -> NoStoreError:
        return NoStoreError(f"There is no store in {self.path}. `eventcoref stream` makes one.")

    def _not_a_store(self) -> StoreError:
        return StoreError(f"{self.path} is not an event store. Name another file.")

    def _damaged(self, error: Exception) -> StoreError:
        return StoreError(f"{self.path} is damaged ({error}). Restore it.")

    def _when_free(self, db: Connection, statement: str) -> Any:
        """Run a statement once no other process locks the file, and return its first row."""
        warn_at = time.monotonic() + _WARN_AFTER_SECONDS
        while True:
            try:
                return db.execute(statement).fetchone()
            except sqlite3.OperationalError as error:
                if str(error) != "database is locked":
                    raise
            if time.monotonic() > warn_at:
                warnings.warn(f"Waiting for another process to unlock {self.path}.", stacklevel=1)
                warn_at = float("inf")
            time.sleep(0.01)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn the failures of the file into errors that name a remedy."""
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"{self.path}: {error}. Check that its folder exists, is writable and has free "
                "space. Every document that was answered is in the store."
            ) from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            if str(error) == "file is not a database":
                raise self._not_a_store() from None
            raise self._damaged(error) from None
        except zlib.error as error:
            raise self._damaged(error) from None


_HELD: list[Database] = []


def _close_before_fork() -> None:
    """Close every store, or a child would believe that it holds its parent's file locks."""
    for database in list(_DATABASES):
        database._lock.acquire()
        _HELD.append(database)
        database.close()


def _release_after_fork() -> None:
    while _HELD:
        _HELD.pop()._lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_close_before_fork,
        after_in_parent=_release_after_fork,
        after_in_child=_release_after_fork,
    )
