"""Sparse rows, and the searches over them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...kernels._pairs import heaviest_products, normalise_rows

Rows = NDArray[np.intc]
Floats = NDArray[np.float32]
# A word leads to the rows in which it weighs most, and to no more than this many. That is what
# keeps the cost of a search from growing with the collection.
_POSTINGS = 200


def sparse(values: Floats, columns: Rows, starts: Rows, shape: tuple[int, int]) -> csr_array:
    """Return a matrix without SciPy's checks, which outweigh the work on a stream's small ones."""
    matrix = csr_array.__new__(csr_array)
    vars(matrix).update(vars(_blank(shape)))
    matrix.data, matrix.indices, matrix.indptr = values, columns, starts
    return matrix


@lru_cache(maxsize=64)
def _blank(shape: tuple[int, int]) -> csr_array:
    return csr_array(shape, dtype=np.float32)


def identity(size: int) -> csr_array:
    numbers = np.arange(size + 1, dtype=np.intc)
    return sparse(np.ones(size, np.float32), numbers[:-1].copy(), numbers, (size, size))


def unit_rows(matrix: csr_array) -> csr_array:
    """Return a copy of a sparse matrix with each row scaled to length 1."""
    values, starts = matrix.data.astype(np.float32), matrix.indptr.astype(np.intc)
    normalise_rows(values, starts)
    return sparse(values, matrix.indices.astype(np.intc), starts, matrix.shape)


def to_unit_length(vectors: Floats) -> Floats:
    """Scale dense rows to length 1 in place, and return them. A row of zeros stays as it is."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1e-9)[:, None]
    return vectors


def product(left: csr_array, right: csr_array, most: int) -> csr_array:
    """Return `left @ right` with only the `most` largest values of each row."""
    return sparse(*heaviest_products(left, right, most), (left.shape[0], right.shape[1]))


def mixture(shares: csr_array, bags: csr_array, most: int) -> csr_array:
    """Return, for each row of `shares`, the heaviest words of that mix of bags as a unit row."""
    mixed = product(shares, bags, most)
    normalise_rows(mixed.data, mixed.indptr)
    return mixed


def heaviest(matrix: csr_array, most: int) -> csr_array:
    """Return the matrix with only the `most` largest values of each row."""
    return product(matrix, identity(matrix.shape[1]), most)


def nearest(matrix: csr_array, most: int, *, query_words: int) -> tuple[Rows, Rows]:
    """Return the pairs of each row with those most like it, itself among them."""
    index = heaviest(matrix.T.tocsr(), _POSTINGS)
    return entries(product(heaviest(matrix, query_words), index, most))


def entries(matrix: csr_array) -> tuple[Rows, Rows]:
    """Return the row and the column of each stored value."""
    rows = np.repeat(np.arange(matrix.shape[0], dtype=np.intc), np.diff(matrix.indptr))
    return rows, matrix.indices.astype(np.intc)
