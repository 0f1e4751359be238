"""Average linkage over a sparse graph of scored pairs."""

import heapq
from collections.abc import Sequence

import numpy as np

from ..model import UNKNOWN
from .candidates import PER_MENTION
from .matrices import Floats, Rows

DEFAULT_THRESHOLD = 0.35
_NEGLIGIBLE = 0.02


def link(known: Sequence[int], a: Rows, b: Rows, chances: Floats, threshold: float) -> Rows:
    """Return each mention's root after merging the likeliest two events again and again.

    Merging ends when no two events reach the threshold. Known events stay apart.

    An unscored pair counts as 0. But a mention is scored against only so many others, so between
    large events the mean is over the pairs that could have been scored.
    """
    first: dict[int, int] = {}
    parent = [
        i if label == UNKNOWN else first.setdefault(label, i) for i, label in enumerate(known)
    ]
    sizes = np.bincount(parent, minlength=len(known)).tolist()
    is_known = [label != UNKNOWN for label in known]
    totals: list[dict[int, float]] = [{} for _ in known]
    kept = chances > _NEGLIGIBLE
    for i, j, chance in zip(
        a[kept].tolist(), b[kept].tolist(), chances[kept].tolist(), strict=True
    ):
        i, j = parent[i], parent[j]
        if i != j:
            totals[i][j] = totals[j][i] = totals[i].get(j, 0) + chance

    def mean(i: int, j: int) -> float:
        if is_known[i] and is_known[j]:
            return 0.0
        share = min(1, 1.5 * PER_MENTION / (sizes[i] + sizes[j]))
        return totals[i].get(j, 0) / (sizes[i] * sizes[j] * share)

    # A mean is at most its total, which is quicker to look at.
    queue = [
        (-mean(i, j), i, j)
        for i, row in enumerate(totals)
        for j, total in row.items()
        if total >= threshold and i < j
    ]
    queue = [entry for entry in queue if -entry[0] >= threshold]
    heapq.heapify(queue)
    while queue:
        score, i, j = heapq.heappop(queue)
        if parent[i] != i or parent[j] != j or -score != mean(i, j):
            continue
        if len(totals[i]) < len(totals[j]):
            i, j = j, i
        parent[j] = i
        sizes[i] += sizes[j]
        is_known[i] |= is_known[j]
        for k, total in totals[j].items():
            del totals[k][j]
            if k != i:
                totals[i][k] = totals[k][i] = totals[i].get(k, 0) + total
        totals[j] = {}
        for k, total in totals[i].items():
            if total >= threshold and (new := mean(i, k)) >= threshold:
                heapq.heappush(queue, (-new, i, k))
    roots = np.array(parent, dtype=np.intc)
    while (roots != roots[roots]).any():
        roots = roots[roots]
    return roots
