"""Group documents into stories by average linkage over the cosines of their term vectors."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

# Ties must go to the chain's previous group, or the chain could run in a circle.
_ROUNDING = 1e-9


def group_stories(vectors: Sequence[Mapping[str, float]], threshold: float) -> list[list[int]]:
    """Return the groups that unit vectors merge into while a mean cosine reaches the threshold.

    This is the nearest-neighbour chain algorithm. The mean cosine of two groups is the product of
    their summed vectors over the product of their sizes, so each step is one sparse product and no
    similarity is ever stored.
    """
    if not vectors:
        return []
    if threshold == 0:
        return [list(range(len(vectors)))]
    index = _Groups(vectors)
    stories = []
    chain: list[int] = []
    while index.open:
        chain = chain or [next(iter(index.open))]
        similarities = index.similarities(chain[-1])
        nearest = int(similarities.argmax())
        if similarities[nearest] < threshold:
            # Averaging never raises a similarity, so nothing will reach this group later.
            stories.append(sorted(index.close(chain.pop())))
        elif len(chain) > 1 and similarities[chain[-2]] >= similarities[nearest] - _ROUNDING:
            index.merge(chain.pop(), chain.pop())
        else:
            chain.append(nearest)
    return sorted(stories)


class _Groups:
    """Groups of documents, each named after one of its members."""

    def __init__(self, vectors: Sequence[Mapping[str, float]]) -> None:
        columns: dict[str, int] = {}
        terms = [columns.setdefault(term, len(columns)) for vector in vectors for term in vector]
        weights = np.array([weight for vector in vectors for weight in vector.values()], float)
        starts = np.cumsum([0, *map(len, vectors)])
        self._by_document = csr_array((weights, terms, starts), shape=(len(vectors), len(columns)))
        indices = self._by_document.indices
        self._sums = [(indices[start:end], weights[start:end]) for start, end in pairwise(starts)]
        self._group_of = np.arange(len(vectors))
        self._sizes = np.ones(len(vectors))
        self._is_open = np.ones(len(vectors), dtype=bool)
        self.open = {i: [i] for i in range(len(vectors))}

    def similarities(self, group: int) -> NDArray[np.float64]:
        """Return the group's mean cosine with every other open group, and -1 elsewhere."""
        centroid = np.zeros(self._by_document.shape[1])
        terms, sums = self._sums[group]
        centroid[terms] = sums / self._sizes[group]
        cosines = self._by_document @ centroid
        totals = np.bincount(self._group_of, cosines, minlength=len(self._sizes))
        means = np.where(self._is_open, totals / self._sizes, -1.0)
        means[group] = -1.0
        return means

    def merge(self, first: int, second: int) -> None:
        terms, sums = map(np.concatenate, zip(self._sums[first], self._sums[second], strict=True))
        distinct, places = np.unique(terms, return_inverse=True)
        self._sums[first] = distinct, np.bincount(places, sums)
        members = self.close(second)
        self.open[first] += members
        self._group_of[members] = first
        self._sizes[first] += len(members)

    def close(self, group: int) -> list[int]:
        """Take a group out of the comparisons, and return its members."""
        self._is_open[group] = False
        return self.open.pop(group)
