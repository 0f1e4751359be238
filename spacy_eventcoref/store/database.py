"""The store's file: opening or refusing it, and transactions that survive threads and forks."""

import math
import os
import sqlite3
import threading
import time
import warnings
import weakref
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from numbers import Real
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from ..errors import BadInputError, BusyError, EventCorefError, NoSpaceError, check_format
from .connections import beside, connect, connect_to_read, is_read_only, private_copy, state_of
from .failures import explaining, is_out_of_space, no_store, not_a_store
from .migrations import FORMAT, migrate
from .rows import write_meta

_APPLICATION_ID = int.from_bytes(b"EvCo", "big")
_WARN_AFTER_SECONDS = 60.0
_WAIT_FOR_READERS_SECONDS = 1.0
# A longer log is copied into the file, and is cut back to this by the next commit.
_LOG_BYTES = 4 * 2**20
_SETTINGS = (
    # A commit returns only when the disk has it.
    "synchronous = FULL",
    "fullfsync = ON",
    # Deleted text is overwritten.
    "secure_delete = ON",
    # See `_checkpoint`.
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {_LOG_BYTES}",
)
_DATABASES: "weakref.WeakSet[Database]" = weakref.WeakSet()


class Database:
    """An open store, migrated to the current format.

    With `meta`, a missing or empty file becomes a new store with those entries. `timeout` is how
    many seconds a transaction waits for its turn, and None for as long as it takes.
    """

    def __init__(
        self, path: Path, meta: Mapping[str, str] | None = None, timeout: float | None = None
    ) -> None:
        self._lock = threading.RLock()
        self._connection: Connection | None = None
        if timeout is not None and not (isinstance(timeout, Real) and timeout >= 0):
            raise BadInputError(f"The timeout is {timeout!r}. Give 0 or more seconds.")
        self.path, self._timeout = path.expanduser().absolute(), timeout
        self._deadline = math.inf
        # Of a store that cannot be written, what it was like when it was opened.
        self._read_only_state: object = None
        _DATABASES.add(self)
        with self._turn():
            self._open(meta)

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path, None, self._timeout)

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
        with self._turn():
            db = self._connected()
            try:
                if write:
                    self._begin_writing(db)
                else:
                    db.execute("BEGIN")
                # A later release may have migrated the file since it was opened.
                self._read_format(db)
                yield db
                db.execute("COMMIT")
            finally:
                db.rollback()

    def empty_log(self) -> None:
        """Leave no old page in the write-ahead log, unless a reader still needs it."""
        with self._turn():
            db, last_try = self._connected(), time.monotonic() + _WAIT_FOR_READERS_SECONDS
            try:
                db.execute("PRAGMA journal_size_limit = 0")
                while not self._restart_log(db) and time.monotonic() < last_try:
                    time.sleep(0.05)
            finally:
                db.rollback()
                db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")

    def _restart_log(self, db: Connection) -> bool:
        """Return whether the log could be begun anew, which a commit does after a checkpoint."""
        self._when_free(db, "BEGIN IMMEDIATE")
        self._checkpoint(db)
        db.execute(f"PRAGMA user_version = {self._read_format(db)}")
        db.execute("COMMIT")
        return beside(self.path, "wal").stat().st_size < 2 * self._pragma(db, "page_size")

    def _begin_writing(self, db: Connection) -> None:
        if self._read_only_state:
            raise EventCorefError(
                f"{self.path} can only be read. To change it, make it and its folder writable."
            )
        self._when_free(db, "BEGIN IMMEDIATE")
        if beside(self.path, "wal").stat().st_size > _LOG_BYTES:
            self._checkpoint(db)

    def _checkpoint(self, db: Connection) -> None:
        """Copy the log into the file while `db` holds the write lock, which it then takes anew.

        Before 3.51.3, SQLite can lose a commit that coincides with another connection's
        checkpoint: https://sqlite.org/wal.html#walresetbug. Its own checkpoints may run without
        the lock, so we use none of them.
        """
        with closing(connect(self.path.as_uri())) as other:
            for setting in (*_SETTINGS, "wal_checkpoint(PASSIVE)"):
                self._pragma(other, setting)
        db.rollback()
        self._when_free(db, "BEGIN IMMEDIATE")

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait for this process's other threads, which counts towards the timeout."""
        seconds = math.inf if self._timeout is None else float(self._timeout)
        deadline = time.monotonic() + seconds
        if not self._lock.acquire(timeout=seconds if seconds < threading.TIMEOUT_MAX else -1):
            raise self._busy()
        try:
            self._deadline = deadline
            with explaining(self.path):
                yield
        finally:
            self._lock.release()

    def _connected(self) -> Connection:
        if self._read_only_state and self._read_only_state != state_of(self.path):
            self.close()
        return self._connection or self._open(None)

    def _open(self, meta: Mapping[str, str] | None) -> Connection:
        if self.path.is_dir():
            raise EventCorefError(f"{self.path} is a folder. Name a file for the store.")
        if meta is None and not self.path.exists():
            raise no_store(self.path)
        # SQLite takes a file of one byte for an empty one.
        if self.path.exists() and self.path.stat().st_size == 1:
            raise not_a_store(self.path)
        self._read_only_state = state_of(self.path) if is_read_only(self.path) else None
        db = connect_to_read(self.path) if self._read_only_state else connect(self.path.as_uri())
        self._connection = db
        try:
            self._prepare(db, meta)
        except BaseException:
            # This also rolls back whatever was begun.
            self.close()
            raise
        return self._connection

    def _prepare(self, db: Connection, meta: Mapping[str, str] | None) -> None:
        """Create, refuse or migrate the file. Nothing is written to one that is refused."""
        for setting in _SETTINGS:
            self._pragma(db, setting)
        if not self._pragma(db, "page_count"):
            if meta is None:
                raise no_store(self.path)
            self._create(db, meta)
        if self._pragma(db, "application_id") != _APPLICATION_ID:
            raise not_a_store(self.path)
        found = self._read_format(db)
        if not self._read_only_state:
            self._pragma(db, "journal_mode = WAL")
        elif found < FORMAT:
            db = self._connection = private_copy(db)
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
            if not is_out_of_space(error):
                raise
            raise NoSpaceError(
                f"{self.path} could not be upgraded from format {found} to {FORMAT} ({error}), and "
                "is unchanged. That takes free space of twice its size."
            ) from None

    def _read_format(self, db: Connection) -> int:
        """Return the file's format, or refuse one that is later than ours."""
        found: int = self._pragma(db, "user_version")
        check_format(found, FORMAT, str(self.path))
        return found

    def _pragma(self, db: Connection, pragma: str) -> Any:
        row = self._when_free(db, f"PRAGMA {pragma}")
        return row and row[0]

    def _busy(self) -> BusyError:
        return BusyError(
            f"{self.path} was still locked after {self._timeout:g} s. Nothing was changed. "
            "Try again, or give a longer timeout."
        )

    def _when_free(self, db: Connection, statement: str) -> Any:
        """Run a statement once no other process locks the file, and return its first row."""
        warn_at = time.monotonic() + _WARN_AFTER_SECONDS
        while True:
            try:
                return db.execute(statement).fetchone()
            except sqlite3.OperationalError as error:
                if str(error) != "database is locked":
                    raise
            if time.monotonic() >= self._deadline:
                raise self._busy()
            if time.monotonic() > warn_at:
                warnings.warn(f"Waiting for another process to unlock {self.path}.", stacklevel=1)
                warn_at = math.inf
            time.sleep(0.005)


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
