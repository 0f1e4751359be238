"""The inner products of sparse vectors, a row at a time."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Vector = Mapping[str, float]


class Products:
    """The product of each of some queries with each of some documents."""

    def __init__(self, queries: Sequence[Vector], documents: Sequence[Vector]) -> None:
        self._queries, self._documents = queries, documents

    @cached_property
    def _columns(self) -> dict[str, int]:
        return dict(zip(dict.fromkeys(chain.from_iterable(self._queries)), count()))

    @cached_property
    def _matrix(self) -> csr_array:
        columns, documents = self._columns, self._documents
        shared = [[key for key in document if key in columns] for document in documents]
        weights = [d[key] for d, own in zip(documents, shared, strict=True) for key in own]
        indices = [columns[key] for own in shared for key in own]
        return csr_array(
            (np.array(weights, float), np.array(indices, int), np.cumsum([0, *map(len, shared)])),
            shape=(len(documents), len(columns) + 1),
        )

    def row(self, number: int) -> NDArray[np.float64]:
        query = self._queries[number]
        if not query:
            return np.zeros(len(self._documents))
        if len(self._queries) == 1:
            # A matrix would take longer to make than to use.
            return np.array([_product(query, document) for document in self._documents])
        dense = np.zeros(self._matrix.shape[1])
        dense[list(map(self._columns.__getitem__, query))] = list(query.values())
        products: NDArray[np.float64] = self._matrix @ dense
        return products


def _product(query: Vector, document: Vector) -> float:
    """Return the product, summed in the order that the matrix has, so that both round alike."""
    total = 0.0
    for key in filter(query.__contains__, document):
        total += document[key] * query[key]
    return total
