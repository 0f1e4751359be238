"""The one interface of coreference models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..records import DocumentRecord

UNKNOWN = -1


@dataclass(frozen=True)
class Trace:
    """A sampler's history. Both arrays have a row per chain and a column per sweep."""

    n_events: NDArray[np.int64]
    log_likelihood: NDArray[np.float64]

    def __add__(self, other: "Trace") -> "Trace":
        """The trace of two independent stories together."""
        return Trace(self.n_events + other.n_events, self.log_likelihood + other.log_likelihood)


@dataclass(frozen=True)
class Clustering:
    """A label and a confidence from 0 to 1 for every mention, in document order.

    A model that selects features also gives the types that it used for each mention.
    """

    labels: Sequence[int]
    confidences: Sequence[float]
    trace: Trace | None = None
    selected: Sequence[tuple[str, ...]] | None = None


@runtime_checkable
class CorefModel(Protocol):
    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        """Cluster the mentions of one story, of which there is at least one.

        `known` has an entry for every mention: -1, or a label that the mention must keep.
        Known labels count from 0 without gaps.
        """
        ...
