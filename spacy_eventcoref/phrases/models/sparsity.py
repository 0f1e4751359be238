"""Posterior regularization: the L1/L-infinity penalty on phrases, on contexts or on both."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...kernels._phrase_projection import apply_multipliers, solve_groups, sum_maxima
from ..concordance import Concordance, Ids, Posteriors, Reals
from ..settings import PhraseSettings
from ..workers import EDGES_PER_TASK, in_slices, run_tasks

# The duality gap at which to stop, in nats per occurrence.
TOLERANCE = 1e-2
_MAX_STEPS = 200
# Two penalties take turns. The warm start carries over what a few turns leave undone.
_QUICK_TURNS = 3
_MAX_TURNS = 400


class Projection(NamedTuple):
    """The two bounds on the optimum of sum_e n_e KL(q_e || p_e) + penalty."""

    dual: float
    primal: float


class _Grouping:
    """The groups of two or more edges. For a lone edge the penalty is sigma whatever q is."""

    def __init__(self, group_ids: Ids, tags: int) -> None:
        sizes = np.bincount(group_ids)
        order = np.argsort(group_ids, kind="stable")
        self.lone_edges = int(np.sum(sizes == 1))
        self.members = order[sizes[group_ids[order]] > 1].astype(np.intc)
        self.starts = np.cumsum([0, *sizes[sizes > 1]], dtype=np.intc)
        self.rows = np.full(len(group_ids), -1, np.intc)
        self.rows[self.members] = np.arange(len(self.members))
        # Kept from one projection to the next, as a warm start.
        self.multipliers = np.zeros((len(self.members), tags))
        cuts = np.searchsorted(self.starts, np.arange(0, len(self.members), EDGES_PER_TASK))
        self.tasks = [self.starts[a : b + 1] for a, b in pairwise([*cuts, len(self.starts) - 1])]


class Sparsity:
    """Projects posteriors, given for one or two groupings the group of each edge."""

    def __init__(
        self,
        groupings: Sequence[Ids],
        counts: Reals,
        clamps: Ids,
        *,
        tags: int,
        sigma: float,
        solver: str,
        threads: int = 1,
        tolerance: float = TOLERANCE,
        max_steps: int = _MAX_STEPS,
    ) -> None:
        self._groupings = [_Grouping(group_ids, tags) for group_ids in groupings]
        # The kernels always take two. One of lone edges has no multipliers.
        nothing = _Grouping(np.arange(len(counts), dtype=np.intc), tags)
        self._first, self._second, *_ = *self._groupings, nothing
        self._counts, self._clamps = counts, clamps
        self._sigma, self._solver, self._threads = sigma, solver, threads
        self._tolerance, self._max_steps = tolerance, max_steps

    def project(self, posteriors: Posteriors, *, quick: bool = False) -> Projection:
        """Turn p into q in place. With `quick`, two penalties may stop short of the tolerance."""
        first, second = self._first, self._second
        # With one tag there is nothing to choose, and no odds to take.
        if posteriors.shape[1] > 1:
            self._solve(posteriors, first, second)
            if len(second.members):
                self._alternate(posteriors, _QUICK_TURNS if quick else _MAX_TURNS)

        def apply(edges: slice) -> tuple[float, float]:
            own, other = (first.rows[edges], first.multipliers), second.rows[edges]
            counts = self._counts[edges]
            return apply_multipliers(posteriors[edges], counts, *own, other, second.multipliers)

        divergence, dual = np.sum(run_tasks(apply, in_slices(len(posteriors)), self._threads), 0)
        primal = divergence
        for grouping in self._groupings:
            maxima = sum_maxima(posteriors, grouping.members, grouping.starts)
            primal += self._sigma * (grouping.lone_edges + maxima)
            dual += self._sigma * (grouping.lone_edges + self._fixed_maxima(grouping, posteriors))
        return Projection(float(dual), float(primal))

    def _alternate(self, posteriors: Posteriors, turns: int) -> None:
        """Solve for each penalty's multipliers in turn with the other's held: block ascent."""
        allowed = self._tolerance * self._counts.sum()
        own, other = self._second, self._first
        for _ in range(turns):
            if self._solve(posteriors, own, other) <= allowed:
                break
            own, other = other, own

    def _solve(self, posteriors: Posteriors, own: _Grouping, other: _Grouping) -> float:
        def solve(starts: Ids) -> float:
            return solve_groups(
                posteriors,
                self._counts,
                self._clamps,
                own.members,
                starts,
                own.multipliers,
                other.rows,
                other.multipliers,
                sigma=self._sigma,
                by_gradient=self._solver == "gradient",
                tolerance=self._tolerance,
                max_steps=self._max_steps,
            )

        return sum(run_tasks(solve, own.tasks, self._threads))

    def _fixed_maxima(self, grouping: _Grouping, posteriors: Posteriors) -> int:
        """Count the pairs of a group and a tag whose maximum is 1 for any q.

        They have no multipliers.
        """
        tags = posteriors.shape[1]
        if tags == 1:
            return len(grouping.starts) - 1
        clamps = self._clamps[grouping.members]
        (clamped,) = np.nonzero(clamps >= 0)
        groups = np.searchsorted(grouping.starts, clamped, side="right")
        return len(np.unique(groups * tags + clamps[clamped]))


def sparsity_for(edges: Concordance, settings: PhraseSettings, threads: int) -> Sparsity | None:
    """Return the penalty that the settings put on these edges, if they have one."""
    if not settings.effective_sigma:
        return None
    groupings = {"phrases": edges.phrase_ids, "contexts": edges.context_ids}
    return Sparsity(
        [ids for name, ids in groupings.items() if settings.penalty in (name, "both")],
        edges.counts,
        edges.clamps,
        tags=settings.tags,
        sigma=settings.effective_sigma,
        solver=settings.solver,
        threads=threads,
    )
