"""The steps from an empty file to each format of the store.

A new store takes them all, so it cannot differ from an old one that was migrated. The steps of a
released format never change, and none may depend on what today's dataclasses hold.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from ..io.packing import pack, unpack, unpack_record
from .mentions import rewrite_mentions
from .parties import corrected


def _run_script(name: str, db: Connection) -> None:
    """Run a file's statements. `executescript` would end the transaction."""
    for statement in Path(__file__).with_name(name).read_text("utf-8").split(";\n\n"):
        db.execute(statement)


def _name_record_fields(db: Connection) -> None:
    """Repack format 1's tuples with the names of their fields, one record at a time."""
    serial = 0
    query = "SELECT serial, record FROM documents WHERE serial > ? ORDER BY serial LIMIT 1"
    while row := db.execute(query, (serial,)).fetchone():
        serial = row[0]
        names = ("digest", "date", "terms", "mentions", "bags")
        record = dict(zip(names, unpack(row[1], list), strict=True))
        record["mentions"] = list(map(_named_mention, record["mentions"]))
        db.execute("UPDATE documents SET record = ? WHERE serial = ?", (pack(record), serial))


def _named_mention(row: list[Any]) -> dict[str, Any]:
    names = ("start", "end", "text", "label", "features", "arguments", "bags")
    mention = dict(zip(names, row, strict=True))
    mention["arguments"] = {
        role: {"start": start, "end": end, "text": text}
        for role, (start, end, text) in mention["arguments"].items()
    }
    # Format 1 took whatever a user's component had put among the features.
    mention["features"] = {k: str(v) for k, v in mention["features"].items() if v is not None}
    return mention


# For each format, the steps that lead to it from the one before.
MIGRATIONS: dict[int, list[Callable[[Connection], None]]] = {
    1: [partial(_run_script, "format_1.sql")],
    2: [partial(_run_script, "format_2.sql"), _name_record_fields],
}
FORMAT = max(MIGRATIONS)


def migrate(db: Connection) -> None:
    """Bring a store or an empty file to the current format, within the caller's transaction."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    for number in range(found + 1, FORMAT + 1):
        for step in MIGRATIONS[number]:
            step(db)
        db.execute(f"PRAGMA user_version = {number}")
    if found < FORMAT:
        _derive_mentions(db)


def _derive_mentions(db: Connection) -> None:
    """Fill the columns that follow from the records, which by now are as today's code has them."""
    for serial, doc_id, data in db.execute("SELECT serial, id, record FROM documents"):
        rewrite_mentions(db, serial, corrected(db, doc_id, unpack_record(data)))
