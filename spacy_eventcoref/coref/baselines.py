"""Baselines: mentions corefer when they have the same value of one feature type."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..feature_types import value_of
from ..records import DocumentRecord
from .matching import matched_mentions
from .model import UNKNOWN, Clustering


@dataclass(frozen=True)
class SameValue:
    """Puts the mentions that have one value of `feature` into one event, with confidence 1."""

    feature: str

    @property
    def features(self) -> tuple[str, ...]:
        return (self.feature,)

    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        mentions = matched_mentions(documents, self.features)
        # A mention without the feature has its position for a value, and so stays alone.
        values = [value_of(m.features, self.feature) or i for i, m in enumerate(mentions)]
        label_of: dict[Hashable, int] = {
            value: label for value, label in zip(values, known, strict=True) if label != UNKNOWN
        }
        labels = [
            label_of.setdefault(value, len(known) + i) if label == UNKNOWN else label
            for i, (value, label) in enumerate(zip(values, known, strict=True))
        ]
        return Clustering(labels, [1.0] * len(labels))
