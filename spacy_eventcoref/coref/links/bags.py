"""Columns of bags of words as arrays, which are read once and can then be stacked."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from spacy.strings import get_string_id

from ...annotate.learning.keys import Keys
from ...annotate.learning.word_table import shipped_word_table
from ...kernels._bags import join_runs, look_up_vectors
from ...kernels._pairs import normalise_rows
from ..term_weights import rarities
from .matrices import Floats, Rows, sparse

_VECTOR_WIDTH = 128


class Bags(NamedTuple):
    """Named columns of bags over the same words, so that any two can be compared.

    The bags stand column after column. `heights` has the number of bags in each column, `sizes`
    the number of words in each bag, and `numbers` those words, numbered as they first occur.
    `keys` has the hash of each number's word.
    """

    names: tuple[str, ...]
    heights: Rows
    sizes: Rows
    numbers: Rows
    weights: Floats
    keys: Keys

    def matrices(self) -> dict[str, csr_array]:
        """Return each column with a unit row for each bag."""
        starts, found = _starts(self.sizes), {}
        bounds = pairwise(_starts(self.heights).tolist())
        for name, (first, last) in zip(self.names, bounds, strict=True):
            own = slice(starts[first], starts[last])
            parts = self.weights[own], self.numbers[own], starts[first : last + 1] - starts[first]
            found[name] = sparse(*parts, (last - first, len(self.keys) + 1))
        return found

    def vectors(self) -> Floats:
        """Return each word's unit vector, or zeros if the word table lacks it."""
        table, keys = shipped_word_table(), np.append(self.keys, np.uint64(0))
        return look_up_vectors(keys, table["keys"], table["vectors"], _VECTOR_WIDTH)


def read_bags(columns: Mapping[str, Sequence[Collection[str]]]) -> Bags:
    """Weight words by rarity, and by their count if they have one. A bag has each word once."""
    bags = list(chain.from_iterable(columns.values()))
    heights = np.fromiter(map(len, columns.values()), np.intc)
    sizes = np.fromiter(map(len, bags), np.intc, len(bags))
    starts = _starts(sizes)
    words: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(words.__getitem__, chain.from_iterable(bags)), np.intc, starts[-1])
    weights = rarities(words).astype(np.float32)[numbers]
    for column, first in zip(columns.values(), _starts(heights).tolist(), strict=False):
        if column and isinstance(column[0], Mapping):
            counts = chain.from_iterable(b.values() for b in column if isinstance(b, Mapping))
            own = slice(starts[first], starts[first + len(column)])
            weights[own] *= 1 + np.log(np.fromiter(counts, np.float32))
    normalise_rows(weights, starts)
    keys = np.fromiter(map(get_string_id, words), np.uint64, len(words))
    return Bags(tuple(columns), heights, sizes, numbers, weights, keys)


def stack_bags(parts: Sequence[Bags]) -> Bags:
    """Return what `read_bags` would for the parts' columns, each under the one before."""
    if len(parts) == 1:
        return parts[0]
    names, heights, sizes, numbers, weights, keys = zip(*parts, strict=True)
    firsts = _starts(np.fromiter(map(len, keys), np.intc))[:-1]
    in_all = np.concatenate(numbers) + np.repeat(firsts, list(map(len, numbers)))
    all_heights, all_sizes = np.array(heights), np.concatenate(sizes)
    bounds = _starts(all_sizes)[_starts(all_heights.ravel())]
    starts, ends = (side.reshape(all_heights.shape).T.ravel() for side in (bounds[:-1], bounds[1:]))
    # The searches break ties by a word's number, so the words are numbered anew.
    words = join_runs(starts, ends, in_all, np.concatenate(weights), np.concatenate(keys))
    return Bags(names[0], all_heights.sum(axis=0), all_sizes[_by_column(all_heights)], *words)


def _starts(lengths: NDArray) -> Rows:
    """Return where each of some runs starts, and where the last ends."""
    starts = np.zeros(len(lengths) + 1, np.intc)
    lengths.cumsum(out=starts[1:])
    return starts


def _by_column(lengths: NDArray) -> NDArray[np.intp]:
    """Return the order that takes a table of runs of these lengths from rows to columns."""
    old, runs = _starts(lengths.ravel())[:-1].reshape(lengths.shape).T.ravel(), lengths.T.ravel()
    new = _starts(runs)
    return np.arange(new[-1]) + np.repeat(old - new[:-1], runs)
