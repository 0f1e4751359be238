"""The sampler of `cython_ext/hdp.pyx` in NumPy, vectorised over events and feature types."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy_franchise import Franchise, Reals
from scipy.special import gammaln

from spacy_eventcoref.coref.bayesian.sampling import Ids

_NEW = 0


class NumpyHDP(Franchise):
    """The HDP's chain over one table of counts.

    The table has a row of n_kx + lambda for each value, and of n_kf + lambda V for each type.

    Its columns are the events. The first stays empty, and so scores a new event.
    """

    def __init__(
        self,
        values: Ids,
        doc_starts: Ids,
        known: Ids,
        smoothing: Reals,
        vocabulary_sizes: Reals,
        counters: Ids,
        masses: Reals,
        **settings: Any,
    ) -> None:
        if counters.size or masses.size:
            raise ValueError("The NumPy sampler takes no dependencies.")
        super().__init__(doc_starts, known, **settings)
        self._n_values = n_values = int(values.max()) + 1
        self._rows = [
            np.append(row[row >= 0], n_values + np.flatnonzero(row >= 0)) for row in values
        ]
        self._masses = np.append(np.ones(n_values), smoothing * vocabulary_sizes)
        self._masses[values[values >= 0]] = smoothing[(values >= 0).nonzero()[1]]
        self._table = self._masses[:, None].copy()
        self._size = [0]
        self._unused: list[int] = []
        self._document_of = np.repeat(np.arange(len(doc_starts) - 1), np.diff(doc_starts))
        self.beta, self.beta_new = np.zeros(1), 1.0
        # n_dk + alpha * beta_k for the present document.
        self._prior = np.zeros(1)

    def sweep(self) -> None:
        for start, stop in pairwise(self.starts):
            events = self.event_of[start:stop]
            self._prior = self.alpha * self.beta
            self._prior += np.bincount(events[events >= 0], minlength=len(self.beta))
            for i, event in enumerate(events.tolist(), start):
                self.event_of[i] = self._redraw(self._rows[i], event)
        self.resample_weights(self._document_of)

    def _redraw(self, rows: Ids, old: int) -> int:
        n_types, width = len(rows) // 2, len(self._size)
        # The table itself changes only if the mention moves.
        counts = self._table[rows, :width]
        if old >= 0:
            counts[:, old] -= 1
            self._size[old] -= 1
            self._prior[old] -= 1
            if not self._size[old]:
                self.beta_new += self.beta[old]
                self.beta[old] = self._prior[old] = 0
                self._unused.append(old)
        self._prior[_NEW] = self.alpha * self.beta_new
        weights = np.multiply.reduce(counts[:n_types] / counts[n_types:])
        weights *= self._prior[:width]
        new = self.choose(weights)
        if new == _NEW:
            new = self._open_event()
        self._size[new] += 1
        self._prior[new] += 1
        if new != old:
            self._table[rows, new] += 1
            if old >= 0:
                self._table[rows, old] -= 1
        return new

    def _open_event(self) -> int:
        if self._unused:
            event = self._unused.pop()
        else:
            event = len(self._size)
            self._size.append(0)
        if event == len(self.beta):
            more = 1 + event // 4
            self._table = np.hstack([self._table, np.tile(self._masses[:, None], more)])
            self.beta, self._prior = np.pad(self.beta, (0, more)), np.pad(self._prior, (0, more))
        self.beta[event] = self.rng.beta(1, self.gamma) * self.beta_new
        self.beta_new -= self.beta[event]
        self._prior[event] = self.alpha * self.beta[event]
        return event

    def log_likelihood(self) -> float:
        # Only the cells that some mention counts in, since the table is nearly empty.
        events = np.repeat(self.event_of, list(map(len, self._rows)))
        cells, counts = np.unique(
            np.concatenate(self._rows) * len(self.beta) + events, return_counts=True
        )
        rows = cells // len(self.beta)
        terms = gammaln(self._masses[rows] + counts) - gammaln(self._masses[rows])
        return float(terms @ np.where(rows < self._n_values, 1, -1))
