"""The paper's hierarchical Dirichlet process, with or without dependencies between features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...errors import EventCorefError
from ...kernels._hdp import sample_chain
from ...records import DocumentRecord
from ..matching import matched_mentions
from ..model import Clustering
from .dependencies import Dependency, encode_dependencies
from .sampling import Ids, Sampler, check_smoothing, document_starts, encode_features


@dataclass(frozen=True)
class HDP:
    """Clusters a story's mentions by Gibbs sampling: `hdp-1f`, `hdp-flat` and `hdp-struct`.

    `smoothing` maps each feature type that an event emits on its own to its λ, and
    `dependency_smoothing` is one λ or has that of each child.
    """

    smoothing: Mapping[str, float]
    sampler: Sampler
    dependencies: Sequence[Dependency] = ()
    dependency_smoothing: float | Mapping[str, float] = 1.0

    def __post_init__(self) -> None:
        if not self.smoothing:
            raise EventCorefError("The model has no feature type. Give at least one.")
        for value in (*self.smoothing.values(), *self._by_dependency):
            check_smoothing(value)

    @property
    def _by_dependency(self) -> list[float]:
        given = self.dependency_smoothing
        return [given[d.child] if isinstance(given, Mapping) else given for d in self.dependencies]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(sorted({*self.smoothing, *(t for pair in self.dependencies for t in pair)}))

    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        known_labels = np.array(known, dtype=np.intc)
        arguments = self.encode(documents, known_labels)
        chains = [sample_chain(*arguments, **each) for each in self.sampler.chain_settings(seed)]
        return Clustering(*self.sampler.consensus(chains, known_labels))

    def encode(self, documents: Sequence[DocumentRecord], known: Ids) -> tuple[Any, ...]:
        """Return the kernel's positional arguments."""
        mentions = matched_mentions(documents, self.features)
        # Sorted, because saving a config reorders its keys and must not change the draws.
        types = sorted(self.smoothing)
        values, distinct = encode_features(mentions, types)
        return (
            values,
            document_starts(documents),
            known,
            np.array([self.smoothing[name] for name in types], dtype=float),
            np.maximum(distinct, self.sampler.min_vocabulary).astype(float),
            *encode_dependencies(mentions, self.dependencies, self._by_dependency),
        )
