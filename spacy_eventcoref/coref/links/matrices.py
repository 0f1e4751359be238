"""Bags of words as sparse rows, and the searches over them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from spacy.strings import get_string_id

from ...annotate.learning.word_table import shipped_word_table
from ...kernels._pairs import heaviest_products, normalise_rows
from ..term_weights import rarities

Rows = NDArray[np.intc]
Floats = NDArray[np.float32]
_VECTOR_WIDTH = 128
# A word leads to the rows in which it weighs most, and to no more than this many. That is what
# keeps the cost of a search from growing with the collection.
_POSTINGS = 200


class Vocabulary:
    """Columns of bags as unit rows over the same words, so that any two can be compared.

    A bag has each word once. Words are weighted by rarity, and by their count if they have one.
    """

    def __init__(self, columns: Sequence[Sequence[Collection[str]]]) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        numbered = [
            np.fromiter(map(numbers.__getitem__, chain.from_iterable(bags)), np.intc)
            for bags in columns
        ]
        self._words = list(numbers)
        rarity = rarities(self._words).astype(np.float32)
        self.rows: list[csr_array] = []
        for bags, words in zip(columns, numbered, strict=True):
            starts = np.cumsum(np.fromiter(chain([0], map(len, bags)), np.intc), dtype=np.intc)
            weights = rarity[words]
            if isinstance(bags[0], Mapping):
                counts = chain.from_iterable(b.values() for b in bags if isinstance(b, Mapping))
                weights *= 1 + np.log(np.fromiter(counts, np.float32))
            normalise_rows(weights, starts)
            self.rows.append(csr_array((weights, words, starts), (len(bags), len(numbers) + 1)))

    def vectors(self) -> Floats:
        """Return each word's unit vector, or zeros if the word table lacks it."""
        table = shipped_word_table()
        keys = np.array([*map(get_string_id, self._words), 0], dtype=np.uint64)
        rows = np.searchsorted(table["keys"], keys) % len(table["keys"])
        found = table["keys"][rows] == keys
        return unit_vectors(table["vectors"][rows, :_VECTOR_WIDTH] * found[:, None])


def unit_rows(matrix: csr_array) -> csr_array:
    """Return a copy of a sparse matrix with each row scaled to length 1."""
    values, starts = matrix.data.astype(np.float32), matrix.indptr.astype(np.intc)
    normalise_rows(values, starts)
    return csr_array((values, matrix.indices.astype(np.intc), starts), matrix.shape)


def unit_vectors(vectors: NDArray) -> Floats:
    """Return dense rows scaled to length 1. A row of zeros stays as it is."""
    vectors = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1e-9)
    return np.asarray(vectors / lengths[:, None])


def product(left: csr_array, right: csr_array, most: int) -> csr_array:
    """Return `left @ right` with only the `most` largest values of each row."""
    return csr_array(heaviest_products(left, right, most), (left.shape[0], right.shape[1]))


def mixture(shares: csr_array, bags: csr_array, most: int) -> csr_array:
    """Return, for each row of `shares`, the heaviest words of that mix of bags as a unit row."""
    mixed = product(shares, bags, most)
    normalise_rows(mixed.data, mixed.indptr)
    return mixed


def heaviest(matrix: csr_array, most: int) -> csr_array:
    """Return the matrix with only the `most` largest values of each row."""
    return product(matrix, eye_array(matrix.shape[1], dtype=np.float32, format="csr"), most)


def nearest(matrix: csr_array, most: int, *, query_words: int) -> tuple[Rows, Rows]:
    """Return the pairs of each row with those most like it, itself among them."""
    index = heaviest(csr_array(matrix.T), _POSTINGS)
    return entries(product(heaviest(matrix, query_words), index, most))


def entries(matrix: csr_array) -> tuple[Rows, Rows]:
    """Return the row and the column of each stored value."""
    rows = np.repeat(np.arange(matrix.shape[0], dtype=np.intc), np.diff(matrix.indptr))
    return rows, matrix.indices.astype(np.intc)
