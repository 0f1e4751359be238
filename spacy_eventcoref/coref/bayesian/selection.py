"""The iFHMM's phase: which of each mention's features the iHMM gets to see."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from ...kernels._buffet import sample_buffet
from .sampling import MISSING, Ids, Positive

Mask = NDArray[np.bool_]
Scheme = Literal["all", "unfiltered", "discrete", "median", "uniform"]


class Selection(BaseModel, frozen=True, extra="forbid"):
    """The settings of the buffet process, and the scheme that filters what it samples."""

    scheme: Scheme
    alpha_prime: Positive
    stay_prior: tuple[Positive, Positive] = (1.0, 1.0)

    def select(self, features: Ids, bit_generator: np.random.BitGenerator) -> Mask:
        """Draw which features each mention keeps, as a mask over `features`."""
        if self.scheme == "all":
            return np.asarray(features != MISSING)
        stay, leave = self.stay_prior
        on = sample_buffet(
            features, alpha=self.alpha_prime, stay=stay, leave=leave, bit_generator=bit_generator
        )
        return filter_features(features, on, self.scheme, np.random.Generator(bit_generator))


def filter_features(features: Ids, on: Mask, scheme: Scheme, rng: np.random.Generator) -> Mask:
    """Return the paper's B_t, given where the buffet turned each feature on."""
    # The last count stays 0, and is the one that MISSING reads.
    times_on = np.bincount(features[on], minlength=features.max(initial=0) + 2)[features]
    if scheme == "uniform":
        highest = (times_on * on).max(axis=1).clip(min=1)
        return np.asarray(on & (times_on >= rng.uniform(1, highest)[:, None]))
    sampled = times_on > 0
    if scheme == "unfiltered":
        return sampled
    descending = -np.sort(-times_on, axis=1)
    n_sampled = sampled.sum(axis=1).clip(min=1)
    rank = (n_sampled - 1) // 2 if scheme == "median" else rng.integers(n_sampled)
    return np.asarray(sampled & (times_on >= np.take_along_axis(descending, rank[:, None], axis=1)))
