"""The tagger's weights as bytes, for saved pipelines and for the copy that ships."""

from pathlib import Path

import numpy as np
from thinc.api import Model

from ...errors import DamagedError, EventCorefError
from ...io.tables import DATA, pack_table, unpack_table
from ..learning.weights import with_dtype
from ..learning.word_table import read_word_table, shipped_word_table

FORMAT = 1
SHIPPED_DETECTOR = DATA / "detector.msgpack.gz"


def dump_weights(model: Model) -> bytes:
    """Return the weights with their word table, so that no later release can change it."""
    return pack_table(FORMAT, with_dtype(model.to_dict(), "float32"))


def dump_for_shipping(model: Model) -> bytes:
    """Return the weights in half precision, and without the word table, which ships apart."""
    saved = with_dtype(model.to_dict(), "float16")
    names = [node["name"] for node in saved["nodes"]]
    saved["attrs"][names.index("word_table")] = {}
    return pack_table(FORMAT, saved)


def load_weights(model: Model, data: bytes, source: str) -> None:
    """Fill the model. Weights without a word table get the shipped one."""
    content = unpack_table(data, FORMAT, source)
    try:
        saved = with_dtype(content, "float32")
        fits = model.can_from_dict(saved, strict=False)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise DamagedError(f"{source} does not hold event_detector's weights.") from None
    if not fits:
        raise EventCorefError(
            f"The weights in {source} do not fit event_detector's `model` settings. "
            "Keep the settings that they were trained with, or train anew."
        )
    arrays = (array for node in saved["params"] for array in node.values() if array is not None)
    if not all(np.isfinite(array).all() for array in arrays):
        raise DamagedError(f"{source} has weights that are not finite. Restore it, or train anew.")
    set_word_table(model, None)
    model.from_dict(saved)


def set_word_table(model: Model, path: Path | None) -> None:
    """Fill the word table from a file of the `words` step in project.yml, or as it ships."""
    table = shipped_word_table() if path is None else read_word_table(path)
    model.get_ref("word_table").attrs.update(table)
