"""A phrase model as bytes, and as the folder that `phrases train` and `to_disk` write."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ...errors import DamagedError, EventCorefError
from ...io.tables import DATA, pack_table, unpack_table
from ..concordance import Shape
from .model import Category, PhraseModel, ScoreTable
from .slots import BOTH, Slot

FORMAT = 1
MODEL_FILE = "phrases.msgpack.gz"

_Width = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
_Widths = tuple[_Width, _Width]


def dump_model(model: PhraseModel) -> bytes:
    content = {**vars(model), "tables": [_dump_table(table) for table in model.tables]}
    return pack_table(FORMAT, content)


def _dump_table(table: ScoreTable) -> dict[str, Any]:
    return {
        "slot": table.slot,
        "keys": table.keys,
        "rows": np.asarray(table.rows, "<i4").tobytes(),
        "variants": table.scores.shape[1],
        "scores": np.asarray(table.scores, "<f2").tobytes(),
        "fallback": [_dump_table(other) for other in table.fallback],
    }


class _StoredTable(msgspec.Struct):
    slot: tuple[str, Annotated[int, msgspec.Meta(ge=BOTH, le=1)]]
    keys: list[str]
    rows: bytes
    variants: Literal[1, 2]
    scores: bytes
    fallback: list["_StoredTable"]


class _StoredModel(msgspec.Struct):
    tags: Annotated[int, msgspec.Meta(ge=1)]
    shape: tuple[Literal[1, 2], Annotated[list[_Widths], msgspec.Meta(min_length=1, max_length=2)]]
    lowercase: bool
    tables: list[_StoredTable]
    categories: list[Category]
    settings: dict[str, Any]
    objectives: list[float]


def load_model(data: bytes, source: str) -> PhraseModel:
    content = unpack_table(data, FORMAT, source)
    try:
        # From Python, the number of tags may have been one of NumPy's.
        tags = np.asarray(content.get("tags")).item()
        stored = msgspec.convert({**content, "tags": tags}, _StoredModel)
        model = PhraseModel(
            tags=stored.tags,
            shape=Shape(stored.shape[0], tuple(stored.shape[1])),
            lowercase=stored.lowercase,
            tables=tuple(_load_table(table, stored.tags) for table in stored.tables),
            categories=tuple(stored.categories),
            settings=stored.settings,
            objectives=stored.objectives,
        )
    except (msgspec.ValidationError, ValueError):
        raise DamagedError(
            f"{source} is damaged, or is not a phrase model. Restore it, or train anew."
        ) from None
    if len(model.categories) != model.tags or not all(map(_is_sound, model.tables)):
        raise DamagedError(
            f"{source} is damaged: its numbers are not finite, or do not fit together. "
            "Restore it, or train anew."
        )
    return model


def _is_sound(table: ScoreTable) -> bool:
    """Return whether each key has a row of finite scores."""
    return bool(
        len(table.keys) == len(table.rows)
        and np.all((table.rows >= 0) & (table.rows < len(table.scores)))
        and np.isfinite(table.scores).all()
        and all(map(_is_sound, table.fallback))
    )


def _load_table(stored: _StoredTable, tags: int) -> ScoreTable:
    return ScoreTable(
        Slot(*stored.slot),
        stored.keys,
        np.frombuffer(stored.rows, "<i4"),
        np.frombuffer(stored.scores, "<f2").reshape(-1, stored.variants, tags),
        tuple(_load_table(other, tags) for other in stored.fallback),
    )


def read_model(folder: Path) -> PhraseModel:
    file = folder if folder.is_file() else folder / MODEL_FILE
    if not file.is_file():
        raise EventCorefError(
            f"{folder}: found no {MODEL_FILE} there. Give the folder that `eventcoref phrases "
            "train` wrote, or phrase_labeler's folder in a saved pipeline."
        )
    return load_model(file.read_bytes(), str(file))


@cache
def shipped_model() -> PhraseModel:
    return read_model(DATA)


def check_model_folder(folder: Path) -> None:
    """Raise an error if no model can be written there.

    Call it before training, so that a mistake in the path does not cost the work.
    """
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise EventCorefError(f"{folder}: cannot write a model there. Name a writable folder.")


def write_model(model: PhraseModel, folder: Path) -> None:
    """Write the model's file into the folder.

    The folder's other files stay, and an earlier model does until the new one is whole.
    """
    data = dump_model(model)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{secrets.token_hex(8)}.tmp"
    try:
        draft.write_bytes(data)
        os.replace(draft, folder / MODEL_FILE)
    finally:
        draft.unlink(missing_ok=True)
