"""What training learned of pairs of words: "killed" goes with "dead", "said" with few."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...annotate.learning.keys import Keys, join
from .matrices import Floats, Rows
from .table import MentionTable

TYPES = ("HL", "HV", "HVS", "FR", "WNL", "type")


class Affinities(NamedTuple):
    """For sorted keys, by how much the first pass underrates the pairs that have them."""

    keys: Keys
    values: Floats

    def are_sound(self) -> bool:
        """Return whether there are keys, each with a finite value."""
        keys, values = self
        is_typed = keys.dtype == np.uint64 and values.dtype.kind == "f"
        fit = keys.shape == values.shape == (keys.size,) and keys.size > 0
        return is_typed and fit and bool(np.isfinite(values).all())

    def look_up(self, keys: Mapping[str, Keys]) -> dict[str, Floats]:
        """Return the affinity of each key, under the same column names. An unseen key has 0."""
        found = {name: np.searchsorted(self.keys, k) % len(self.keys) for name, k in keys.items()}
        return {name: self.values[i] * (self.keys[i] == keys[name]) for name, i in found.items()}


def pair_keys(table: MentionTable, a: Rows, b: Rows) -> dict[str, Keys]:
    """Return, for each feature type, a key for each pair's two values in either order."""
    keys = {}
    for number, name in enumerate(TYPES):
        first, second = table.types[name][a], table.types[name][b]
        kind = np.full(len(a), number, dtype=np.uint64)
        keys[f"trigger:{name}_affinity"] = join(
            np.minimum(first, second), np.maximum(first, second), kind
        )
    return keys


def fit_affinities(
    keys: Keys, stories: NDArray[np.int64], errors: Floats
) -> tuple[Affinities, Floats]:
    """Return the affinities, and what each pair would get if its own story were left out.

    A story has about one vote, however many pairs it has.
    """
    distinct, key = np.unique(keys, return_inverse=True)
    _, first, cell = np.unique(
        join(keys, stories.astype(np.uint64)), return_index=True, return_inverse=True
    )
    counts = np.bincount(cell)
    votes, sums = counts / (counts + 1), np.bincount(cell, errors) / (counts + 1)
    total_votes, totals = np.bincount(key[first], votes), np.bincount(key[first], sums)
    # Rounded, so that the trees cannot read a pair's own answer from the last digits.
    left_out = ((totals[key] - sums[cell]) / (total_votes[key] - votes[cell] + 1)).round(2)
    values = (totals / (total_votes + 1)).round(2).astype(np.float32)
    kept = values != 0
    kept[0] = True
    return Affinities(distinct[kept], values[kept]), left_out.astype(np.float32)
