"""The paper's iFHMM-iHMM: select features with a buffet process, then find events by a beam."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import EventCorefError
from ...kernels._ihmm import sample_chain
from ...records import DocumentRecord
from ..matching import matched_mentions
from ..model import UNKNOWN, Clustering
from .cohesion import cohesive_features
from .sampling import MISSING, Ids, Sampler, check_smoothing, document_starts, encode_features
from .selection import Selection

# Longer blocks are rejected more often, since mentions in one block do not see each other.
BLOCK = 4


@dataclass(frozen=True)
class IFHMM:
    """Selects features and then samples events, once for each chain: `ifhmm-ihmm`.

    `smoothing` is Λ, the mass of the symmetric Dirichlet prior on an event's features. The buffet
    offers no value whose cohesion is below `min_cohesion`.
    """

    features: tuple[str, ...]
    selection: Selection
    smoothing: float
    sampler: Sampler
    min_cohesion: float = 0.0

    def __post_init__(self) -> None:
        if not self.features:
            raise EventCorefError("The model has no feature type. Give at least one.")
        check_smoothing(self.smoothing)
        if not 0 <= self.min_cohesion <= 1:
            raise EventCorefError(f"min_cohesion is {self.min_cohesion}. Give 0 to 1.")

    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        values, _ = encode_features(matched_mentions(documents, self.features), self.features)
        if self.selection.scheme != "all":
            values = cohesive_features(values, self.min_cohesion)
        starts, known_labels = document_starts(documents), np.array(known, dtype=np.intc)
        chains = []
        votes = np.zeros(values.shape, dtype=np.intc)
        for settings in self.sampler.chain_settings(seed):
            selected = self.selection.select(values, settings["bit_generator"])
            votes += selected
            bags = np.where(selected, values, MISSING)
            chains.append(self._sample(bags, starts, known_labels, settings))
        usual = (2 * votes >= len(chains)).tolist()
        chosen = [tuple(compress(self.features, row)) for row in usual]
        return Clustering(*self.sampler.consensus(chains, known_labels), selected=chosen)

    def encode(self, bags: Ids, starts: Ids, known: Ids) -> tuple[Ids, tuple[Any, ...]]:
        """Return the mentions that the chain visits, and the kernel's positional arguments.

        A mention with no feature is an event of its own, and the chain steps over it.
        """
        rows = np.flatnonzero((bags != MISSING).any(axis=1) | (known != UNKNOWN)).astype(np.intc)
        n_features = np.count_nonzero(np.bincount(bags[bags != MISSING]))
        per_feature = self.smoothing / max(int(n_features), self.sampler.min_vocabulary)
        starts = np.searchsorted(rows, starts).astype(np.intc)
        return rows, (bags[rows], starts, known[rows], per_feature, self.smoothing)

    def _sample(
        self, bags: Ids, starts: Ids, known: Ids, settings: dict[str, Any]
    ) -> tuple[Ids, NDArray[np.float64]]:
        """Return one chain's samples and trace, with the mentions that it steps over put back."""
        rows, arguments = self.encode(bags, starts, known)
        try:
            inner, trace = sample_chain(*arguments, block=BLOCK, **settings)
        except ArithmeticError as error:
            raise EventCorefError(f"{error} Bring alpha and gamma nearer their defaults.") from None
        samples = np.tile(np.arange(len(bags), dtype=np.intc), (len(inner), 1))
        samples[:, rows] = rows[inner]
        trace[:, 0] += len(bags) - len(rows)
        return samples, trace
