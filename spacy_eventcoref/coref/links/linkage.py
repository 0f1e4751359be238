"""Average linkage over a sparse graph of scored pairs."""

import heapq
from collections.abc import Iterable, Sequence

import numpy as np

from ..model import UNKNOWN
from .candidates import PER_MENTION
from .conflicts import Conflicts
from .matrices import Floats, Rows

DEFAULT_THRESHOLD = 0.35
# Between two events with more mentions than this, not all pairs can be candidates.
REACH = 1.5 * PER_MENTION
# The sum of the scores between two events, and the number of pairs that were scored, as the real
# and the imaginary part. A long document has a million, and a tuple is three times the size.
_Edge = complex


def link(
    known: Sequence[int], a: Rows, b: Rows, chances: Floats, threshold: float, conflicts: Conflicts
) -> Rows:
    """Return each mention's root after merging the likeliest two events again and again.

    Merging ends when no two events reach the threshold. Known events stay apart, and so do those
    that conflict.
    """
    events = _Events(known, conflicts)
    # Lists of a long document's million pairs would take 100 MB.
    for i, j, chance in zip(a.data, b.data, chances.data, strict=True):
        events.add_edge(events.parent[i], events.parent[j], complex(chance, 1))
    queue = [
        entry
        for i, others in enumerate(events.edges)
        for entry in events.offers(i, (j for j in others if i < j), threshold)
    ]
    heapq.heapify(queue)
    while queue:
        score, i, j = heapq.heappop(queue)
        if events.parent[i] != i or events.parent[j] != j:
            continue
        # An event's growth only lowers its other means, so those are renewed when they come up.
        if (mean := events.mean(i, j)) != -score:
            if threshold <= mean < -score:
                heapq.heappush(queue, (-mean, i, j))
        elif conflicts.forbid(i, j):
            events.keep_apart(i, j)
        else:
            for entry in events.offers(*events.merge(i, j), threshold):
                heapq.heappush(queue, entry)
    roots = np.array(events.parent, dtype=np.intc)
    while (roots != roots[roots]).any():
        roots = roots[roots]
    return roots


class _Events:
    """The events so far, each named after one of its mentions."""

    def __init__(self, known: Sequence[int], conflicts: Conflicts) -> None:
        first: dict[int, int] = {}
        self.parent = [i if k == UNKNOWN else first.setdefault(k, i) for i, k in enumerate(known)]
        self._sizes = np.bincount(self.parent, minlength=len(known)).tolist()
        self._is_known = [label != UNKNOWN for label in known]
        self.edges: list[dict[int, _Edge]] = [{} for _ in known]
        self._conflicts = conflicts
        for mention, event in enumerate(self.parent):
            if mention != event:
                conflicts.merge(event, mention)

    def add_edge(self, i: int, j: int, edge: _Edge) -> None:
        if i != j:
            self.edges[i][j] = self.edges[j][i] = self.edges[i].get(j, 0j) + edge

    def keep_apart(self, i: int, j: int) -> None:
        """Have the pairs between two events count as scored 0, whatever either grows into."""
        self.edges[i][j] = self.edges[j][i] = complex(0, self.edges[i][j].imag)

    def mean(self, i: int, j: int) -> float:
        """Return the mean score of two events' pairs, in which an unscored pair counts as 0.

        A mention is scored against only so many others, so between large events the mean is over
        the pairs that could have been scored, and never over fewer than were.
        """
        if self._is_known[i] and self._is_known[j]:
            return 0.0
        edge, sizes = self.edges[i].get(j, 0j), self._sizes
        share = min(1, REACH / (sizes[i] + sizes[j]))
        return float(edge.real / max(edge.imag, sizes[i] * sizes[j] * share))

    def offers(
        self, i: int, others: Iterable[int], threshold: float
    ) -> list[tuple[float, int, int]]:
        """Return the queue's entries for those of the others that are near enough to this one."""
        # A mean is at most its total, which is quicker to look at.
        near = (j for j in others if j != i and self.edges[i][j].real >= threshold)
        return [(-mean, i, j) for j in near if (mean := self.mean(i, j)) >= threshold]

    def merge(self, i: int, j: int) -> tuple[int, Iterable[int]]:
        """Make two events one. Return its name, and the events to which it has gained pairs."""
        if len(self.edges[i]) < len(self.edges[j]):
            i, j = j, i
        self.parent[j] = i
        self._sizes[i] += self._sizes[j]
        self._is_known[i] |= self._is_known[j]
        self._conflicts.merge(i, j)
        for k, edge in self.edges[j].items():
            del self.edges[k][j]
            self.add_edge(i, k, edge)
        gained, self.edges[j] = self.edges[j], {}
        return i, gained
