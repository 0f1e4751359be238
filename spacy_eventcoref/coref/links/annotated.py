"""A collection with what is known of its events, for `links` to learn from."""

from collections.abc import Collection, Sequence
from itertools import chain, combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from ...records import DocumentRecord
from ..model import UNKNOWN
from .candidates import Pairs, find_candidates
from .matrices import Floats, Rows
from .table import MentionTable

# A group was labelled for being hard.
_GROUP_WEIGHT = 2


class Annotated:
    """A collection, each mention's gold chain (-1 if unknown), and each document's story.

    `groups` sorts some other mentions into events, by their numbers. It says nothing of two
    mentions in different groups. `weight` is how much the collection counts beside the others.
    One that was contrived to be hard teaches no confidence: it is harder than real text, and marks
    few of the mentions that are rightly alone.
    """

    def __init__(
        self,
        documents: Sequence[DocumentRecord],
        chains: Sequence[int],
        stories: Sequence[int],
        *,
        groups: Sequence[Sequence[Sequence[int]]] = (),
        weight: float = 1.0,
        is_contrived: bool = False,
    ) -> None:
        self.table = table = MentionTable(documents, [UNKNOWN] * len(chains))
        rows, given = table.row_of, np.array(chains, dtype=np.intc)
        self.chains, self.stories = np.full((2, len(table.mentions)), -1, dtype=np.intc)
        self.chains[rows[given >= 0]] = given[given >= 0]
        self.stories[rows] = np.repeat(stories, [len(d.mentions) for d in documents])
        self.weight, self.is_contrived = weight, is_contrived
        by_rows = [[rows[list(event)] for event in group] for group in groups]
        self._verdicts = _verdicts(by_rows, len(self.chains))
        # Each mention's event in the largest group that has it.
        self.grouped = np.full(len(self.chains), -1, np.intc)
        for number, event in enumerate(chain(*sorted(by_rows, key=lambda g: sum(map(len, g))))):
            self.grouped[event] = number
        self.candidates = find_candidates(table)

    def judge(self, a: Rows, b: Rows) -> tuple[Floats, Floats]:
        """Return whether each pair corefers, or NaN if that is unknown, and how much it counts."""
        if not len(a):
            return np.zeros(0, np.float32), np.zeros(0, np.float32)
        first, second = self.chains[a], self.chains[b]
        counts = np.bincount(self.chains + 1)
        verdicts = np.where(
            self.have_chains(a, b),
            np.where(first == second, 1, -1) * np.maximum(counts[first + 1], counts[second + 1]),
            self._verdicts[a, b],
        )
        # An event has pairs by the square of its mentions, and would count far more than it does
        # in any measure.
        weights = self.weight * 2 / np.sqrt(np.abs(verdicts).clip(min=1))
        weights *= np.where(self.have_chains(a, b), 1, _GROUP_WEIGHT)
        truths = np.where(verdicts != 0, verdicts > 0, np.nan)
        return truths.astype(np.float32), weights.astype(np.float32)

    def have_chains(self, a: Rows, b: Rows) -> NDArray[np.bool_]:
        return (self.chains[a] >= 0) & (self.chains[b] >= 0)

    def labelled(self, pairs: Pairs, held_out: Collection[int]) -> Pairs:
        """Return the pairs whose truth is known, and that are not held out."""
        a, b = pairs
        is_held = np.isin(self.stories, list(held_out))
        kept = ~(np.isnan(self.judge(a, b)[0]) | is_held[a] | is_held[b])
        return a[kept], b[kept]


def _verdicts(groups: Sequence[Sequence[Rows]], size: int) -> csr_array:
    """Return for each pair in a group the size of its larger event, negative if it has two."""
    found = {
        (min(i, j), max(i, j)): max(len(own), len(other)) * (1 if own is other else -1)
        for group in groups
        for own, other in combinations_with_replacement(group, 2)
        for i, j in product(own.tolist(), other.tolist())
    }
    places = np.array(list(found), np.intc).reshape(-1, 2).T
    return csr_array((list(found.values()), tuple(places)), shape=(size, size), dtype=np.intc)


def stories_by_chains(chains: Sequence[Collection[int]]) -> Rows:
    """Return each document's story: those that a path of shared chains joins have the same."""
    documents = [number for number, own in enumerate(chains) for _ in own]
    others = [len(chains) + number for own in chains for number in own]
    size = max(others, default=len(chains)) + 1
    graph = coo_array((np.ones(len(others)), (documents, others)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1][: len(chains)])
