"""The inner products of sparse vectors, a row at a time."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Vector = Mapping[str, float]


class Products:
    """The product of each of some queries with each of some documents."""

    def __init__(self, queries: Sequence[Vector], documents: Sequence[Vector]) -> None:
        self._queries = queries
        keys = dict.fromkeys(key for query in queries for key in query)
        self._columns = columns = {key: number for number, key in enumerate(keys)}
        shared = [[key for key in document if key in columns] for document in documents]
        weights = [d[key] for d, own in zip(documents, shared, strict=True) for key in own]
        indices = [columns[key] for own in shared for key in own]
        self._matrix = csr_array(
            (np.array(weights, float), np.array(indices, int), np.cumsum([0, *map(len, shared)])),
            shape=(len(documents), len(columns) + 1),
        )

    def row(self, number: int) -> NDArray[np.float64]:
        query, dense = self._queries[number], np.zeros(self._matrix.shape[1])
        dense[[self._columns[key] for key in query]] = list(query.values())
        products: NDArray[np.float64] = self._matrix @ dense
        return products
