"""The learned parts of `links`, and their stored form."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from thinc.api import Model

from ...errors import DamagedError, EventCorefError
from ...io.tables import DATA, pack_table, unpack_table
from .affinity import Affinities
from .forest import forest, is_sound

FORMAT = 1
_FORESTS = ("first", "second", "confidence")


class Scorer(NamedTuple):
    """The forests of the two passes and of the confidence, and the affinities of words."""

    first: Model
    second: Model
    confidence: Model
    affinities: Affinities

    def to_bytes(self) -> bytes:
        forests = {name: getattr(self, name).attrs for name in _FORESTS}
        return pack_table(FORMAT, {**forests, "affinities": self.affinities._asdict()})

    @classmethod
    def from_bytes(cls, data: bytes, source: str) -> "Scorer":
        saved = unpack_table(data, FORMAT, source)
        try:
            first, second, confidence = (forest(**saved[name]) for name in _FORESTS)
            keys, values = saved["affinities"]["keys"], saved["affinities"]["values"]
        except (KeyError, TypeError, ValueError):
            raise EventCorefError(
                f"{source} does not hold the weights of `links`. Make some with `eventcoref train`."
            ) from None
        affinities = Affinities(np.array(keys), np.array(values))
        if not (all(map(is_sound, (first, second, confidence))) and affinities.are_sound()):
            raise DamagedError(
                f"{source} is damaged: its numbers are not finite, or do not fit together. "
                "Restore it, or train anew."
            )
        return cls(first, second, confidence, affinities)


def read_scorer(path: Path) -> Scorer:
    try:
        return Scorer.from_bytes(path.read_bytes(), str(path))
    except OSError as error:
        raise EventCorefError(f"{path}: {error.strerror}. Check the setting `weights`.") from None


@cache
def shipped_scorer() -> Scorer:
    return read_scorer(DATA / "links.msgpack.gz")
