"""Bags of words as sparse rows, and the searches over them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from spacy.strings import get_string_id

from ..._pairs import nearest_rows
from ...learning.weights import shipped_word_table
from ..weights import rarity

Rows = NDArray[np.intc]
Floats = NDArray[np.float32]
_VECTOR_WIDTH = 128
# A word leads to the rows in which it weighs most, and to no more than this many. That is what
# keeps the cost of a search from growing with the collection.
_POSTINGS = 200


class Vocabulary:
    """Numbers for the words of some bags, so that any two of them can be compared."""

    def __init__(self, bags: Iterable[Iterable[str]]) -> None:
        self.words = list(dict.fromkeys(chain.from_iterable(bags)))
        self._number: Callable[[str], int] = {w: i for i, w in enumerate(self.words)}.__getitem__
        self.weights = np.array(list(map(rarity, self.words)), dtype=np.float32)

    def rows(self, bags: Sequence[Iterable[str]], counts: Floats | None = None) -> csr_array:
        """Unit rows, weighted by rarity. A bag has each word once."""
        lists = [list(map(self._number, bag)) for bag in bags]
        columns = np.fromiter(chain.from_iterable(lists), np.intc)
        starts = np.cumsum([0, *map(len, lists)], dtype=np.intc)
        weights = self.weights[columns] * (1 if counts is None else 1 + np.log(counts))
        return unit_rows(csr_array((weights, columns, starts), (len(bags), len(self.words) + 1)))

    def vectors(self) -> Floats:
        """Each word's vector, or zeros."""
        table = shipped_word_table()
        keys = np.array([*map(get_string_id, self.words), 0], dtype=np.uint64)
        rows = np.searchsorted(table["keys"], keys) % len(table["keys"])
        found = table["keys"][rows] == keys
        return unit_vectors(table["vectors"][rows, :_VECTOR_WIDTH] * found[:, None])


def unit_rows(matrix: csr_array) -> csr_array:
    matrix = csr_array(matrix, dtype=np.float32, copy=True)
    lengths = np.sqrt(matrix.power(2).sum(axis=1)).clip(min=1e-9)
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


def unit_vectors(vectors: NDArray) -> Floats:
    vectors = vectors.astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))


def heaviest(matrix: csr_array, count: int) -> csr_array:
    """Only the largest values of each row."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    order = np.lexsort((-matrix.data, rows))
    kept = order[np.arange(len(order)) - matrix.indptr[rows] < count]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), matrix.shape)


def nearest(matrix: csr_array, count: int, *, query_words: int) -> tuple[Rows, Rows]:
    """Each row with those most like it, itself among them."""
    index = heaviest(csr_array(matrix.T), _POSTINGS)
    found = nearest_rows(heaviest(matrix, query_words), index, count)
    rows, places = np.nonzero(found >= 0)
    return rows.astype(np.intc), found[rows, places]
