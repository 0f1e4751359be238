"""Group documents into stories by average linkage, without a matrix over their pairs."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .products import Products

# Gives one document's similarity to each, itself included.
Similarities = Callable[[int], NDArray[np.float64]]
# Ties must go to the chain's previous group, or the chain could run in a circle.
_ROUNDING = 1e-9


def group_stories(vectors: Sequence[Mapping[str, float]], threshold: float) -> list[list[int]]:
    """Return the groups that unit vectors merge into while a mean cosine reaches the threshold."""
    return link_averages(len(vectors), Products(vectors, vectors).row, threshold)


def link_averages(size: int, row: Similarities, threshold: float) -> list[list[int]]:
    """Return the groups that documents merge into while a mean similarity reaches the threshold.

    This is the nearest-neighbour chain algorithm. It keeps the rows of the open groups that it has
    visited, which are few at a time.
    """
    if threshold == 0:
        return [list(range(size))] if size else []
    groups = _Groups(size, row)
    stories = []
    chain: list[int] = []
    while groups.open:
        chain = chain or [next(iter(groups.sums or groups.open))]
        similarities = groups.similarities(chain[-1])
        nearest = int(similarities.argmax())
        if similarities[nearest] < threshold:
            # Averaging never raises a similarity, so nothing will reach this group later.
            stories.append(sorted(groups.close(chain.pop())))
        elif len(chain) > 1 and similarities[chain[-2]] >= similarities[nearest] - _ROUNDING:
            groups.merge(chain.pop(), chain.pop())
        else:
            chain.append(nearest)
    return sorted(stories)


class _Groups:
    """Groups of documents, each named after one of its members."""

    def __init__(self, size: int, row: Similarities) -> None:
        self._row = row
        self._group_of = np.arange(size)
        self._sizes = np.ones(size)
        self._is_open = np.ones(size, dtype=bool)
        self.open = {i: [i] for i in range(size)}
        # For each visited group, the sum of its members' rows.
        self.sums: dict[int, NDArray[np.float64]] = {}

    def similarities(self, group: int) -> NDArray[np.float64]:
        """Return the group's mean similarity to every other open group, and -1 elsewhere."""
        if group not in self.sums:
            self.sums[group] = self._row(group)
        totals = np.bincount(self._group_of, self.sums[group], minlength=len(self._sizes))
        means = np.where(self._is_open, totals / self._sizes / self._sizes[group], -1.0)
        means[group] = -1.0
        return means

    def merge(self, first: int, second: int) -> None:
        self.sums[first] = self.sums[first] + self.sums[second]
        members = self.close(second)
        self.open[first] += members
        self._group_of[members] = first
        self._sizes[first] += len(members)

    def close(self, group: int) -> list[int]:
        """Take a visited group out of the comparisons, and return its members."""
        self._is_open[group] = False
        del self.sums[group]
        return self.open.pop(group)
