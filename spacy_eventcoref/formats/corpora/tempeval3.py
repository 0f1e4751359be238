"""The splits of TempEval-3 (UzZaman et al. 2013)."""

import zlib
from pathlib import Path, PurePath

from ...errors import EventCorefError
from ...records import InputDocument
from ..timeml import read_timeml


def read_tempeval3(path: Path, split: str) -> list[InputDocument]:
    """Return a split's documents. Test is the platinum set, and dev a fifth of the rest."""
    documents = [doc for doc in read_timeml(path) if split in ("all", _split_of(path / doc.id))]
    if not documents:
        raise EventCorefError(
            f"{path}: found no TimeML document of the split '{split}'. Test documents lie in a "
            "folder named platinum. The split 'all' takes every document."
        )
    return documents


def _split_of(path: PurePath) -> str:
    if "platinum" in path.parent.name:
        return "test"
    return "dev" if zlib.crc32(path.name.encode()) % 5 == 0 else "train"
