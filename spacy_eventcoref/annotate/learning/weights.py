"""A Thinc model's weights as plain data, and the word table that ships inside the detector's."""

from functools import cache
from typing import Any

import numpy as np
import srsly

from ...io.tables import DATA, read_table

DETECTOR_FORMAT = 1
SHIPPED_DETECTOR = DATA / "detector.msgpack.gz"


def with_dtype(saved: dict[str, Any], dtype: str) -> dict[str, Any]:
    """The result of `Model.to_dict`, with its parameters converted."""
    params = [
        {name: None if array is None else np.array(array, dtype) for name, array in node.items()}
        for node in saved["params"]
    ]
    return {**saved, "params": params}


@cache
def shipped_word_table() -> dict[str, Any]:
    """The attributes of a `word_table` layer. The table is large, so only one copy ships."""
    shipped = read_table(SHIPPED_DETECTOR, DETECTOR_FORMAT)
    names = [node["name"] for node in shipped["nodes"]]
    packed = shipped["attrs"][names.index("word_table")]
    return {name: srsly.msgpack_loads(value) for name, value in packed.items()}
