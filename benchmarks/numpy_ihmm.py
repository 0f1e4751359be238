"""The sampler of `cython_ext/ihmm.pyx` in NumPy, vectorised over states and features."""

from itertools import pairwise
from math import log
from typing import Any

import numpy as np
from numpy_franchise import Franchise, Integers, Reals
from scipy.special import gammaln

from spacy_eventcoref.coref.bayesian.sampling import Ids

_START, _END = 0, -1
_LOG_CAP = -30


class NumpyIHMM(Franchise):
    """The iHMM's chain, with a column of counts for each state that has mentions.

    The beam holds many states without any.

    Column 0 stays empty, and stands for all of those.
    """

    def __init__(
        self,
        features: Ids,
        doc_starts: Ids,
        known: Ids,
        smoothing: float,
        total_smoothing: float,
        *,
        block: int,
        **settings: Any,
    ) -> None:
        super().__init__(doc_starts, known, **settings)
        self._block, self._smoothing = block, smoothing
        self._bags = [row[row >= 0].astype(np.intp) for row in features]
        self._match_table = np.log1p(np.arange(len(features) + 1) / smoothing)
        self._log_gamma = gammaln(total_smoothing + np.arange(np.sum(features >= 0) + 1))
        # n_mk, and log(1 + n_mk / lambda), which single precision sums twice as fast.
        self._counts = np.zeros((features.max() + 1, 1), np.intc)
        self._matches = np.zeros(self._counts.shape, np.float32)
        self._emitted = np.zeros(1, np.intp)
        self._width = 1
        self._free_columns: list[int] = []
        # By state.
        self.beta, self.beta_new = np.zeros(1), 1.0
        self._column_of, self._departures = np.zeros(1, np.intp), np.zeros(1, np.intp)
        self._successors: list[dict[int, int]] = [{}]
        self._seat_mentions()

    def _add_states(self, n: int) -> None:
        self.beta = np.pad(self.beta, (0, n))
        self._column_of = np.pad(self._column_of, (0, n))
        self._departures = np.pad(self._departures, (0, n))
        self._successors += [{} for _ in range(n)]

    def _take_column(self) -> int:
        if self._free_columns:
            return self._free_columns.pop()
        if self._width == len(self._emitted):
            more = (0, 1 + self._width // 4)
            self._counts = np.pad(self._counts, ((0, 0), more))
            self._matches = np.pad(self._matches, ((0, 0), more))
            self._emitted = np.pad(self._emitted, more)
        self._width += 1
        return self._width - 1

    def _count_emission(self, t: int, k: int, change: int) -> None:
        bag, column = self._bags[t], self._column_of[k]
        if not column:
            column = self._column_of[k] = self._take_column()
        counts = self._counts[:, column]
        counts[bag] = changed = counts[bag] + change
        self._matches[:, column][bag] = self._match_table[changed]
        self._emitted[column] += change * len(bag)
        if not self._emitted[column]:
            self._free_columns.append(column)
            self._column_of[k] = 0

    def _count_transition(self, j: int, k: int, change: int) -> None:
        if k != _END:
            self._departures[j] += change
            if count := self._successors[j].pop(k, 0) + change:
                self._successors[j][k] = count

    def _count_path(self, first: int, steps: list[int], change: int) -> None:
        """Add `change` to the counts of a block's emissions and transitions.

        `steps` has the block's states between the one before it and the one after.
        """
        for t, k in enumerate(steps[1:-1], first):
            self._count_emission(t, k, change)
        for j, k in pairwise(steps):
            self._count_transition(j, k, change)

    def _log_emissions(self, t: int) -> Reals:
        """Return mention t's log probability in each column, over that in a new state."""
        bag, emitted = self._bags[t], self._emitted[: self._width]
        mismatch = self._log_gamma[emitted] - self._log_gamma[len(bag) :][emitted]
        return self._matches[bag, : self._width].sum(axis=0) + (mismatch - mismatch[0])

    def _transition(self, j: int, k: int) -> float:
        if k == _END:
            return 1.0
        count = self._successors[j].get(k, 0)
        return (count + self.alpha * self.beta[k]) / (self._departures[j] + self.alpha)

    def _break_sticks(self, least: float) -> None:
        while self.beta_new > least:
            n = 1 + int(self.gamma * log(2 * self.beta_new / least))
            left = self.beta_new * np.cumprod(np.append(1, self.rng.beta(self.gamma, 1, n)))
            self._add_states(max(n + 1 - int(np.count_nonzero(self.beta == 0)), 0))
            self.beta[np.flatnonzero(self.beta == 0)[1 : n + 1]] = -np.diff(left)
            self.beta_new = left[-1]

    def _transitions(self, sources: Integers, targets: Integers) -> Reals:
        """Return the transition matrix between the states of two neighbouring beams."""
        matrix = np.empty((len(sources), len(targets)))
        matrix[:] = self.alpha * self.beta[targets]
        departures = self._departures[sources]
        place_of = dict(zip(targets.tolist(), range(len(targets)), strict=True))
        for row in departures.nonzero()[0].tolist():
            successors = self._successors[sources[row]]
            for k in successors.keys() & place_of.keys():
                matrix[row, place_of[k]] += successors[k]
        matrix /= (departures + self.alpha)[:, None]
        return matrix

    def _propose(self, first: int, old: list[int]) -> list[int]:
        """Draw both slices, filter forward and sample backward."""
        slices = [self._transition(j, k) * self.rng.random() for j, k in pairwise(old[:-1])]
        self._break_sticks(min(slices))
        states, beliefs, beams = np.array(old[:1]), np.ones(1), []
        for t, (u, present) in enumerate(zip(slices, old[1:-1], strict=True), first):
            scores = self._log_emissions(t)
            cap = scores.max() + _LOG_CAP
            least = min(scores[self._column_of[present]], cap) - self.rng.standard_exponential()
            fits = (scores >= least)[self._column_of]
            if least <= 0:
                fits &= (self.beta > u) | (self._column_of > 0)
            targets = fits.nonzero()[0]
            passes = self._transitions(states, targets) > u
            weights = np.exp(np.maximum(scores[self._column_of[targets]] - cap, 0))
            weights *= beliefs @ passes
            beams.append((states, beliefs, passes))
            states, beliefs = targets, weights / weights.sum()
        if old[-1] != _END:
            beliefs = beliefs * self._transitions(states, np.array(old[-1:]))[:, 0]
        place = self.choose(beliefs)
        path = [old[-1], int(states[place])]
        for states, beliefs, passes in reversed(beams):
            place = self.choose(beliefs * passes[:, place]) if len(states) > 1 else 0
            path.append(int(states[place]))
        return path[::-1]

    def _add_and_weigh(self, first: int, steps: list[int]) -> float:
        """Count the path in. Returns the log of its true probability over the block HMM's."""
        path = dict(enumerate(steps[1:-1], first))
        repeated = [t for t, k in path.items() if k in steps[1 : 1 + t - first]]
        total = -sum(log(self._transition(j, k)) for j, k in pairwise(steps))
        total -= sum(self._log_emissions(t)[self._column_of[path[t]]] for t in repeated)
        for t, k in path.items():
            if t in repeated:
                total += self._log_emissions(t)[self._column_of[k]]
            self._count_emission(t, k, 1)
        for j, k in pairwise(steps):
            total += log(self._transition(j, k))
            self._count_transition(j, k, 1)
        return total

    def _resample_block(self, first: int, old: list[int]) -> None:
        self._count_path(first, old, -1)
        new = self._propose(first, old)
        if new != old:
            log_odds = -self._add_and_weigh(first, old)
            self._count_path(first, old, -1)
            log_odds += self._add_and_weigh(first, new)
            if -self.rng.standard_exponential() < log_odds:
                self.event_of[first : first + len(new) - 2] = new[1:-1]
                return
            self._count_path(first, new, -1)
        self._count_path(first, old, 1)

    def sweep(self) -> None:
        for start, stop in pairwise(self.starts):
            t = start
            while t < stop:
                end = min(stop, t + 1 + int(self.rng.random() * self._block))
                before = int(self.event_of[t - 1]) if t > start else _START
                after = int(self.event_of[end]) if end < stop else _END
                self._resample_block(t, [before, *self.event_of[t:end].tolist(), after])
                t = end
        self.resample_weights(self._states_before())

    def _states_before(self) -> Integers:
        before = np.append(_START, self.event_of)
        before[self.starts] = _START
        return before[:-1]

    def _seat_mentions(self) -> None:
        """Give each mention its first state by a restaurant process.

        Meanwhile a state's number is that of its column.
        """
        n_mentions = len(self._bags)
        self._add_states(n_mentions)
        sizes = np.append(self.gamma, np.zeros(n_mentions))
        for t in range(n_mentions):
            scores = self._log_emissions(t)
            k = self.choose(sizes[: len(scores)] * np.exp(scores - scores.max())) or len(scores)
            self.event_of[t] = k
            sizes[k] += 1
            self._count_emission(t, k, 1)
        for j, k in zip(self._states_before().tolist(), self.event_of.tolist(), strict=True):
            self._count_transition(j, k, 1)
        self.beta[1:] = sizes[1:] / (n_mentions + self.gamma)
        self.resample_weights(self._states_before())

    def log_likelihood(self) -> float:
        # Only the cells that some mention counts in, since the table is nearly empty.
        states = np.repeat(self.event_of, list(map(len, self._bags)))
        cells = np.concatenate(self._bags) * len(self.beta) + states
        counts = np.unique(cells, return_counts=True)[1]
        emitted = gammaln(self._smoothing + counts) - gammaln(self._smoothing)
        return float(emitted.sum() - (self._log_gamma[self._emitted] - self._log_gamma[0]).sum())
