"""Connect to a store, also to one in a folder that this process may not write."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from ..errors import EventCorefError
from ..io.writing import refuse_overwriting


def is_read_only(path: Path) -> bool:
    """Return whether the file exists, and either it or its folder cannot be written."""
    effective = os.access in os.supports_effective_ids
    places = path, path.resolve().parent
    return path.exists() and not all(os.access(p, os.W_OK, effective_ids=effective) for p in places)


def state_of(path: Path) -> tuple[int, int, int, bool]:
    """Return something that changes when a writer comes or has been."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, beside(path, "wal").exists()


def beside(path: Path, ending: str) -> Path:
    """Return the path of the log, "wal", or of its index, "shm"."""
    return Path(f"{path.resolve()}-{ending}")


def refuse_overwriting_store(store: Path, *outputs: Path | None) -> None:
    """Refuse an output in place of a store, or of its log, which may hold the latest documents."""
    store = store.expanduser()
    # The log and its index come and go with the writers.
    files = store.resolve(), beside(store, "wal"), beside(store, "shm")
    for output in filter(None, outputs):
        for file in files:
            refuse_overwriting(file, output)
        if output.resolve() in files:
            raise EventCorefError(f"--store {store}: another output goes there. Name another file.")


def connect_to_read(path: Path) -> Connection:
    """Return a connection that reads the store with all that is in its log."""
    log = beside(path, "wal")
    if not log.exists():
        # SQLite would otherwise want to create the log and its index.
        return connect(f"{path.as_uri()}?immutable=1")
    if beside(path, "shm").exists():
        return connect(f"{path.as_uri()}?mode=ro")
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "store")))
        shutil.copyfile(log, beside(copy, "wal"))
        return private_copy(connect(copy.as_uri()))


def private_copy(db: Connection) -> Connection:
    """Close a connection, and return one to a temporary copy that vanishes with it."""
    copy = connect("")
    with closing(db):
        db.backup(copy)
    return copy


def connect(uri: str) -> Connection:
    """Return a connection that never waits, since SQLite cannot be interrupted while it does."""
    return sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
