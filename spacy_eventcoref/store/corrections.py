"""The list of a user's corrections, which reports their changes and refuses contradictions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

from ..errors import BadInputError
from .history import LEDGERS, Level, last_cursor
from .pins import read_rule
from .rows import insert_row

Action = Literal["merge", "detach"]


@dataclass(frozen=True, slots=True)
class Correction:
    """A merge of `other` into `id`, or a detachment from `id` that made `other`.

    `document`, `start` and `end` say what was detached. A correction has "lapsed" when all the
    text on one of its sides is gone.
    """

    number: int
    action: Action
    level: Level
    id: str
    other: str
    document: str | None
    start: int | None
    end: int | None
    status: Literal["active", "lapsed", "undone"]


class Entry(NamedTuple):
    """A correction's row, in which `first` and `second` are serial numbers."""

    action: Action
    level: Level
    first: int
    second: int
    document: str | None = None
    start: int | None = None
    end: int | None = None


def add_entry(db: Connection, entry: Entry) -> int:
    """Store a correction, and return its number."""
    return insert_row(db, "corrections", entry._asdict())


def read_entry(db: Connection, number: int) -> Entry | None:
    query = f"SELECT {', '.join(Entry._fields)} FROM corrections WHERE serial = ?"
    row = db.execute(query, (number,)).fetchone()
    return row and Entry(*row)


def read_corrections(db: Connection, number: int | None = None) -> list[Correction]:
    """Return all corrections, the oldest first, or the one with a number."""
    where, values = ("", ()) if number is None else ("WHERE serial = ?", (number,))
    query = f"SELECT serial, is_undone, {', '.join(Entry._fields)} FROM corrections {where}"
    return [_describe(db, n, undone, Entry(*row)) for n, undone, *row in db.execute(query, values)]


def _describe(db: Connection, number: int, is_undone: int, entry: Entry) -> Correction:
    action, level, first, second, document, start, end = entry
    first_id, second_id = (LEDGERS[level].id_of(db, serial) for serial in (first, second))
    # A merge of parties goes by their names, and so also holds for later documents.
    is_active = (action == "merge" or document) if level == "party" else read_rule(db, number)
    status: Literal["active", "lapsed", "undone"]
    status = "undone" if is_undone else "active" if is_active else "lapsed"
    return Correction(number, action, level, first_id, second_id, document, start, end, status)


@contextmanager
def causing(db: Connection, number: int) -> Iterator[None]:
    """Put the changes that the block logs down to a correction."""
    cursor = last_cursor(db)
    yield
    db.execute("UPDATE changes SET correction = ? WHERE cursor > ?", (number, cursor))


def contradiction(db: Connection, number: int) -> BadInputError:
    """Return the error for a request that would break the correction with this number."""
    (found,) = read_corrections(db, number)
    if found.action == "merge":
        deed = f"merged {found.other} into {found.id}"
    else:
        mention = "" if found.start is None else f"the mention at {found.start} in "
        deed = f"took {mention}{found.document!r} out of {found.id}"
    return BadInputError(f"That contradicts correction {number}, which {deed}. Undo that first.")


def forget_document(db: Connection, doc_id: str) -> None:
    """Take a deleted document's id out of the corrections."""
    db.execute("DELETE FROM detached_parties WHERE document = ?", (doc_id,))
    query = "UPDATE corrections SET document = NULL, start = NULL, end = NULL WHERE document = ?"
    db.execute(query, (doc_id,))
