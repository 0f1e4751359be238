"""What the two NumPy samplers share, as `cython_ext/franchise.pxi` is what the kernels share."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_eventcoref.coref.bayesian.sampling import Ids

Reals = NDArray[np.float64]
Integers = NDArray[np.intp]
Prior = tuple[float, float] | None


class Franchise(ABC):
    """A chain that takes its kernel's arguments. No mention's event may be known."""

    beta: Reals
    beta_new: float

    def __init__(
        self,
        doc_starts: Ids,
        known: Ids,
        *,
        alpha: float,
        gamma: float,
        alpha_prior: Prior,
        gamma_prior: Prior,
        burn_in: int,
        samples: int,
        thinning: int,
        bit_generator: np.random.BitGenerator,
    ) -> None:
        if np.any(known >= 0):
            raise ValueError("The NumPy samplers take no known events.")
        self.starts: list[int] = doc_starts.tolist()
        self.event_of = np.full(len(known), -1)
        self.alpha, self.gamma = alpha, gamma
        self.rng = np.random.Generator(bit_generator)
        self._priors = alpha_prior, gamma_prior
        self._sweeps = burn_in + samples * thinning
        self._kept = range(burn_in + thinning - 1, self._sweeps, thinning)

    @abstractmethod
    def sweep(self) -> None: ...

    @abstractmethod
    def log_likelihood(self) -> float: ...

    @classmethod
    def sample_chain(cls, *arguments: Any, **settings: Any) -> tuple[Ids, Reals]:
        return cls(*arguments, **settings)._run()

    def _run(self) -> tuple[Ids, Reals]:
        samples, trace = [], []
        for sweep in range(self._sweeps):
            self.sweep()
            _, first, events = np.unique(self.event_of, return_index=True, return_inverse=True)
            trace.append((len(first), self.log_likelihood(), self.alpha, self.gamma))
            if sweep in self._kept:
                samples.append(first[events])
        return np.array(samples, dtype=np.intc), np.array(trace)

    def choose(self, weights: Reals) -> int:
        """Draw an index with a probability in proportion to its weight."""
        sums = weights.cumsum()
        return int(sums.searchsorted(self.rng.random() * sums[-1], "right"))

    def resample_weights(self, restaurant_of: Integers) -> None:
        """Draw the tables, the concentrations given those, and then beta."""
        cells = np.sort(restaurant_of * len(self.beta) + self.event_of)
        events, seated = cells % len(self.beta), np.arange(len(cells)) - cells.searchsorted(cells)
        opens = self.rng.random(len(cells)) * (seated + self.alpha * self.beta[events]) >= seated
        tables = np.bincount(events, opens, len(self.beta))
        n_tables, customers = int(opens.sum()), np.bincount(restaurant_of)
        self.alpha = self._resample(self.alpha, self._priors[0], n_tables, customers[customers > 0])
        n_events = int(np.count_nonzero(tables))
        self.gamma = self._resample(self.gamma, self._priors[1], n_events, np.array([n_tables]))
        weights, rest = self.rng.standard_gamma(tables), self.rng.standard_gamma(self.gamma)
        total = weights.sum() + rest
        self.beta, self.beta_new = weights / total, rest / total

    def _resample(self, current: float, prior: Prior, n_tables: int, customers: Integers) -> float:
        if prior is None:
            return current
        rate = prior[1] - np.log(self.rng.beta(current + 1, customers)).sum()
        skipped = self.rng.random(len(customers)) * (customers + current) < customers
        return float(self.rng.standard_gamma(prior[0] + n_tables - skipped.sum()) / rate)
