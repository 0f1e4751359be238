"""Which pipeline annotated each document, and where its mentions came from."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, Literal

Origin = Literal["detected", "given", "unknown"]


@dataclass(frozen=True, slots=True)
class Provenance:
    """A count of the documents that one pipeline annotated, with mentions from one source.

    `annotator` names the pipeline and its weights. It is None where format 1 did not record it.
    """

    annotator: dict[str, Any] | None
    mentions: Origin
    documents: int


def find_annotator(db: Connection, description: str) -> int | None:
    """Return the serial number of an annotator, or None if the store has not met it."""
    query = "SELECT serial FROM annotators WHERE description = ?"
    row = db.execute(query, (description,)).fetchone()
    return None if row is None else int(row[0])


def register_annotator(db: Connection, description: str) -> int | None:
    """Return the serial number of an annotator, which is stored once. An empty one has none."""
    if description:
        db.execute("INSERT OR IGNORE INTO annotators (description) VALUES (?)", (description,))
    return find_annotator(db, description)


def read_provenance(db: Connection, document: int | None) -> list[Provenance]:
    """Count all documents, or the one, by annotator and origin. The oldest annotator is first."""
    condition, values = ("", ()) if document is None else ("WHERE serial = ?", (document,))
    rows = db.execute(
        f"""SELECT (SELECT description FROM annotators WHERE serial = annotator), origin, count(*)
        FROM documents {condition} GROUP BY annotator, origin ORDER BY annotator, origin""",
        values,
    )
    return [Provenance(text and json.loads(text), origin, count) for text, origin, count in rows]
