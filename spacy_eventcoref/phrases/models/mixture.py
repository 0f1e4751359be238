"""The E-step and the M-step of a product of factors."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import digamma, gammaln

from ...kernels._phrase_estep import add_counts, fill_posteriors, normalise_rows
from ..concordance import Ids, Posteriors, Reals
from ..workers import in_slices, run_tasks
from .factors import Factor
from .slots import SlotColumns

# The least that the E-step's kernel takes.
_FLOOR = 1e-30
# Pseudo-counts for a distribution over tags, and for one over a slot's values.
SMOOTHING = (1e-3, 1e-2)
DIRICHLET_PRIORS = (1e-4, 0.1)


class Mixture:
    """All factors' tables in one array, which holds expected counts and parameters in turn."""

    def __init__(
        self, factors: Sequence[Factor], columns: SlotColumns, tags: int, threads: int
    ) -> None:
        self.factors = factors
        self._threads = threads
        self.rows = np.empty((len(columns.concordance), len(factors)), np.intc)
        bounds = [0]
        for i, factor in enumerate(factors):
            size, rows = factor.rows(columns)
            self.rows[:, i] = bounds[-1] + rows
            bounds.append(bounds[-1] + size)
        self._places = [slice(*pair) for pair in pairwise(bounds)]
        self.table = np.zeros((bounds[-1], tags))

    @property
    def tables(self) -> list[Reals]:
        return [self.table[place] for place in self._places]

    def expect(self, counts: Reals, clamps: Ids, posteriors: Posteriors) -> float:
        """Fill in the posteriors, and return the log-likelihood."""

        def fill(edges: slice) -> float:
            rows, out = self.rows[edges], posteriors[edges]
            return fill_posteriors(self.table, rows, counts[edges], clamps[edges], out)

        return sum(run_tasks(fill, in_slices(len(counts)), self._threads))

    def count(self, counts: Reals, posteriors: Posteriors) -> None:
        """Fill the tables with the expected counts under these posteriors.

        Threads take whole factors, so that every sum runs in the edges' order.
        """
        self.table.fill(0)
        shares = min(self._threads, len(self.factors))
        run_tasks(
            lambda share: add_counts(posteriors, counts, self.rows[:, share::shares], self.table),
            range(shares),
            self._threads,
        )

    def maximise(self, smoothing: tuple[float, float] = SMOOTHING) -> None:
        """Turn the counts into smoothed relative frequencies."""

        def normalise(pair: tuple[Factor, Reals]) -> None:
            factor, table = pair
            if factor.given:
                normalise_rows(table, smoothing[0])
            else:
                table += smoothing[1]
                table *= 1 / _totals(factor, table)
            if factor.weight != 1:
                table **= factor.weight

        run_tasks(normalise, zip(self.factors, self.tables, strict=True), self._threads)

    def update_dirichlets(self) -> float:
        """Turn the counts into exp(E log theta) under their posterior: the mean-field update.

        Returns KL(posterior || prior) over all the distributions. `expect` less this is the
        variational bound.
        """
        divergence = 0.0
        for factor, table in zip(self.factors, self.tables, strict=True):
            prior = DIRICHLET_PRIORS[0] if factor.given else DIRICHLET_PRIORS[1]
            outcomes = table.shape[1] if factor.given else len(table)
            totals = _totals(factor, table) + outcomes * prior
            divergence += (gammaln(totals) - gammaln(outcomes * prior)).sum()
            normalisers = np.broadcast_to(digamma(totals), table.shape)
            for rows in in_slices(len(table)):
                posterior = table[rows] + prior
                expected_logs = digamma(posterior) - normalisers[rows]
                terms = table[rows] * expected_logs - gammaln(posterior) + gammaln(prior)
                divergence += terms.sum()
                table[rows] = np.exp(np.maximum(expected_logs, np.log(_FLOOR)))
        return float(divergence)


def _totals(factor: Factor, table: Reals) -> Reals:
    # On rows this short, einsum is several times faster than sum.
    return np.einsum("vz->v", table)[:, None] if factor.given else np.einsum("vz->z", table)
