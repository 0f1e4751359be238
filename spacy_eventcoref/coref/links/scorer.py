"""The learned parts of `links`, and their stored form."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from thinc.api import Model

from ...errors import DamagedError, EventCorefError
from ...io.tables import DATA, pack_table, unpack_table
from .affinity import Affinities, pair_keys
from .forest import forest, is_sound
from .matrices import Rows
from .passes import ForestColumns, SecondPass

# Format 1 has no forest for merging events.
FORMAT = 2
_FORESTS = ("first", "second", "confidence")


class Scorer(NamedTuple):
    """The forests of the two passes, of the confidence and of merging, and words' affinities."""

    first: Model
    second: Model
    confidence: Model
    affinities: Affinities
    merging: Model | None = None

    def columns(self, second: SecondPass, a: Rows, b: Rows) -> ForestColumns:
        """Return all that the second forest reads of these pairs."""
        return second.columns(a, b) | self.affinities.look_up(pair_keys(second.table, a, b))

    def to_bytes(self) -> bytes:
        forests = {name: getattr(self, name).attrs for name in _FORESTS}
        forests["merging"] = self.merging.attrs if self.merging else None
        return pack_table(FORMAT, {**forests, "affinities": self.affinities._asdict()})

    @classmethod
    def from_bytes(cls, data: bytes, source: str) -> "Scorer":
        saved = unpack_table(data, FORMAT, source)
        try:
            first, second, confidence = (forest(**saved[name]) for name in _FORESTS)
            merging = forest(**saved["merging"]) if saved.get("merging") else None
            keys, values = saved["affinities"]["keys"], saved["affinities"]["values"]
        except (KeyError, TypeError, ValueError):
            raise EventCorefError(
                f"{source} does not hold the weights of `links`. Make some with `eventcoref train`."
            ) from None
        affinities = Affinities(np.array(keys), np.array(values))
        forests = filter(None, (first, second, confidence, merging))
        if not (all(map(is_sound, forests)) and affinities.are_sound()):
            raise DamagedError(
                f"{source} is damaged: its numbers are not finite, or do not fit together. "
                "Restore it, or train anew."
            )
        return cls(first, second, confidence, affinities, merging)


def read_scorer(path: Path) -> Scorer:
    try:
        return Scorer.from_bytes(path.read_bytes(), str(path))
    except OSError as error:
        raise EventCorefError(f"{path}: {error.strerror}. Check the setting `weights`.") from None


@cache
def shipped_scorer() -> Scorer:
    return read_scorer(DATA / "links.msgpack.gz")
