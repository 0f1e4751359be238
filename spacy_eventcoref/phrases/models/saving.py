"""A phrase model as bytes, and as the folder that `phrases train` and `to_disk` write."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import DamagedError, EventCorefError
from ...io.tables import DATA, pack_table, unpack_table
from ..concordance import Shape
from .model import Category, PhraseModel, ScoreTable
from .slots import Slot

FORMAT = 1
MODEL_FILE = "phrases.msgpack.gz"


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


def load_model(data: bytes, source: str) -> PhraseModel:
    content = unpack_table(data, FORMAT, source)
    try:
        phrase_sides, widths = content["shape"]
        model = PhraseModel(
            tags=content["tags"],
            shape=Shape(phrase_sides, tuple((left, right) for left, right in widths)),
            lowercase=content["lowercase"],
            tables=tuple(_load_table(table, content["tags"]) for table in content["tables"]),
            categories=tuple(Category(*category) for category in content["categories"]),
            settings=content["settings"],
            objectives=content["objectives"],
        )
    except (KeyError, TypeError, ValueError):
        raise EventCorefError(f"Cannot read {source}: it is not a phrase model.") from None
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
        and table.rows.max(initial=-1) < len(table.scores)
        and table.scores.shape[1] <= 2
        and np.isfinite(table.scores).all()
        and all(map(_is_sound, table.fallback))
    )


def _load_table(content: dict[str, Any], tags: int) -> ScoreTable:
    return ScoreTable(
        Slot(*content["slot"]),
        content["keys"],
        np.frombuffer(content["rows"], "<i4"),
        np.frombuffer(content["scores"], "<f2").reshape(-1, content["variants"], tags),
        tuple(_load_table(other, tags) for other in content["fallback"]),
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
