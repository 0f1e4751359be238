"""The failures of a store's file, as errors that name a remedy."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..errors import DamagedError, EventCorefError, NoSpaceError, NotFoundError

_UNCHANGED = "This change was not made, and all that was answered before it is in the store."
# How SQLite's messages begin when the trouble lies outside the file.
_SURROUNDINGS = ("unable to open", "attempt to write a readonly", "locking protocol", "disk I/O")
_PAGE = 4096


class NoStoreError(NotFoundError):
    """The file is missing or empty."""


class BadRowError(Exception):
    """SQLite has read a row without complaint, and it cannot be right."""


def no_store(path: Path) -> NoStoreError:
    return NoStoreError(f"There is no store in {path}. `eventcoref stream` makes one.")


def not_a_store(path: Path) -> EventCorefError:
    return EventCorefError(f"{path} is not an event store. Name another file.")


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the failures of the file within the block into our errors."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise _operational(path, error) from None
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        # A store whose first page is lost is still made of whole pages.
        if str(error) == "file is not a database" and path.stat().st_size % _PAGE:
            raise not_a_store(path) from None
        raise _damaged(path, error) from None
    except (BadRowError, zlib.error, msgspec.DecodeError, json.JSONDecodeError) as error:
        raise _damaged(path, error) from None


def is_out_of_space(error: sqlite3.OperationalError) -> bool:
    """Return whether a write found no room. A quota or a limit on size gives an I/O error."""
    is_reading = "READ" in getattr(error, "sqlite_errorname", "")
    return "is full" in str(error) or (str(error) == "disk I/O error" and not is_reading)


def _operational(path: Path, error: sqlite3.OperationalError) -> EventCorefError:
    if is_out_of_space(error):
        return NoSpaceError(
            f"{path}: {error}. Check the disk's free space, and any limit on the size of files. "
            f"{_UNCHANGED}"
        )
    if str(error).startswith(_SURROUNDINGS):
        return EventCorefError(
            f"{path}: {error}. Check that its folder exists, and that both are writable. "
            f"{_UNCHANGED}"
        )
    return _damaged(path, error)


def _damaged(path: Path, error: Exception) -> DamagedError:
    # SQLite quotes a whole text that it cannot decode.
    cause = str(error).partition(" with text")[0]
    return DamagedError(f"{path} is damaged ({cause}). Restore it from a copy.")
