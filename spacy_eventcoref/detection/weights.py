"""The tagger's weights as bytes, for saved pipelines and for the copy that ships."""

from pathlib import Path
from typing import Any

import numpy as np
import srsly
from thinc.api import Model

from ..errors import EventCorefError
from ..tables import DATA, pack_table, read_table, unpack_table

FORMAT = 1
SHIPPED_WEIGHTS = DATA / "detector.msgpack.gz"


def dump_weights(model: Model, *, dtype: str = "float32") -> bytes:
    return pack_table(FORMAT, _with_dtype(model.to_dict(), dtype))


def load_weights(model: Model, data: bytes, source: str) -> None:
    saved = _with_dtype(unpack_table(data, FORMAT, source), "float32")
    if not model.can_from_dict(saved, strict=False):
        raise EventCorefError(
            f"The weights in {source} do not fit event_detector's `model` settings. "
            "Keep the settings that they were trained with, or train anew."
        )
    model.from_dict(saved)


def _with_dtype(saved: dict[str, Any], dtype: str) -> dict[str, Any]:
    params = [
        {name: None if array is None else np.array(array, dtype) for name, array in node.items()}
        for node in saved["params"]
    ]
    return {**saved, "params": params}


def set_word_table(model: Model, path: Path | None) -> None:
    """Fill the word table from a file of `scripts/build_word_table.py`, or as it ships."""
    if path is None:
        shipped = read_table(SHIPPED_WEIGHTS, FORMAT)
        names = [node["name"] for node in shipped["nodes"]]
        packed = shipped["attrs"][names.index("word_table")]
        table = {name: srsly.msgpack_loads(value) for name, value in packed.items()}
    else:
        table = read_table(path, FORMAT)
    model.get_ref("word_table").attrs.update(table)
