"""The fixed word vectors that the detector, the labellers and `links` share."""

from functools import cache
from pathlib import Path
from typing import Any

from ...io.tables import DATA, read_table, write_table

FORMAT = 1


def read_word_table(path: Path) -> dict[str, Any]:
    """Return the attributes of a `word_table` layer: sorted `keys`, and their `vectors`."""
    return read_table(path, FORMAT)


def write_word_table(path: Path, table: dict[str, Any]) -> None:
    write_table(path, FORMAT, table)


@cache
def shipped_word_table() -> dict[str, Any]:
    return read_word_table(DATA / "words.msgpack.gz")
