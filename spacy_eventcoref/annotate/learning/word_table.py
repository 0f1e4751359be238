"""The fixed word vectors that the detector, the labellers and `links` share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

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


def unit_vectors(lemmas: Sequence[str]) -> NDArray[np.float32]:
    """Return each lemma's shipped vector at length 1, or zeros if it has none."""
    table = shipped_word_table()
    wanted = np.array([get_string_id(lemma) for lemma in lemmas], np.uint64)
    rows = np.minimum(np.searchsorted(table["keys"], wanted), len(table["keys"]) - 1)
    vectors = table["vectors"][rows].astype(np.float32) * (table["keys"][rows] == wanted)[:, None]
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
