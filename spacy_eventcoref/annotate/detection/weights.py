"""The tagger's weights as bytes, for saved pipelines and for the copy that ships."""

from pathlib import Path

from thinc.api import Model

from ...errors import EventCorefError
from ...io.tables import pack_table, read_table, unpack_table
from ..learning.weights import DETECTOR_FORMAT as FORMAT
from ..learning.weights import shipped_word_table, with_dtype


def dump_weights(model: Model, *, dtype: str = "float32") -> bytes:
    return pack_table(FORMAT, with_dtype(model.to_dict(), dtype))


def load_weights(model: Model, data: bytes, source: str) -> None:
    saved = with_dtype(unpack_table(data, FORMAT, source), "float32")
    if not model.can_from_dict(saved, strict=False):
        raise EventCorefError(
            f"The weights in {source} do not fit event_detector's `model` settings. "
            "Keep the settings that they were trained with, or train anew."
        )
    model.from_dict(saved)


def set_word_table(model: Model, path: Path | None) -> None:
    """Fill the word table from a file of `scripts/tables/build_word_table.py`, or as it ships."""
    table = shipped_word_table() if path is None else read_table(path, FORMAT)
    model.get_ref("word_table").attrs.update(table)
