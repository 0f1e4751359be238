"""The paper's hierarchical Dirichlet process with independent feature types."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, ValidationError

from .._consensus import find_consensus
from .._hdp import sample_chain
from ..errors import EventCorefError
from ..records import DocumentRecord, MentionRecord
from .model import Clustering, Trace

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Sampler(BaseModel, frozen=True, extra="forbid"):
    """The settings that docs/models.md explains. A prior is the shape and rate of a Gamma."""

    alpha: Positive = 300.0
    gamma: Positive = 100.0
    alpha_prior: tuple[Positive, Positive] | None = (1.0, 0.003)
    gamma_prior: tuple[Positive, Positive] | None = (1.0, 0.01)
    min_vocabulary: PositiveInt = 1000
    chains: PositiveInt = 4
    burn_in: NonNegativeInt = 30
    samples: PositiveInt = 15
    thinning: PositiveInt = 2
    threshold: Annotated[float, Field(gt=0, lt=1)] = 0.5

    @classmethod
    def from_config(cls, settings: Mapping[str, object] | None) -> "Sampler":
        try:
            return cls.model_validate(settings or {})
        except ValidationError as error:
            first = error.errors()[0]
            raise EventCorefError(
                f"The sampler setting '{first['loc'][0]}' is wrong: {first['msg']}. "
                f"The settings are {', '.join(cls.model_fields)}."
            ) from None


@dataclass(frozen=True)
class HDP:
    """`smoothing` maps each feature type that the model reads to its λ."""

    smoothing: Mapping[str, float]
    sampler: Sampler

    def __post_init__(self) -> None:
        if not self.smoothing or not all(0 < value < math.inf for value in self.smoothing.values()):
            raise EventCorefError(
                f"The smoothing is {dict(self.smoothing)}. "
                "Give at least one feature type, each with a value above 0."
            )

    @property
    def features(self) -> tuple[str, ...]:
        # Sorted, because saving a config reorders its keys and must not change the draws.
        return tuple(sorted(self.smoothing))

    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        sampler = self.sampler
        mentions = [mention for document in documents for mention in document.mentions]
        values, distinct = encode_features(mentions, self.features)
        doc_starts = np.cumsum([0, *(len(doc.mentions) for doc in documents)], dtype=np.intc)
        known_labels = np.array(known, dtype=np.intc)
        chains = [
            sample_chain(
                values,
                doc_starts,
                known_labels,
                np.array([self.smoothing[name] for name in self.features], dtype=float),
                np.maximum(distinct, sampler.min_vocabulary).astype(float),
                alpha=sampler.alpha,
                gamma=sampler.gamma,
                alpha_prior=sampler.alpha_prior,
                gamma_prior=sampler.gamma_prior,
                burn_in=sampler.burn_in,
                samples=sampler.samples,
                thinning=sampler.thinning,
                bit_generator=np.random.PCG64(chain_seed),
            )
            for chain_seed in np.random.SeedSequence(seed).spawn(sampler.chains)
        ]
        samples = np.concatenate([samples for samples, _ in chains])
        history = np.stack([trace for _, trace in chains])
        labels, confidences = find_consensus(samples, known_labels, sampler.threshold)
        trace = Trace(history[:, :, 0].astype(np.int64), history[:, :, 1])
        return Clustering(labels.tolist(), confidences.tolist(), trace)


def encode_features(
    mentions: Sequence[MentionRecord], types: Sequence[str]
) -> tuple[NDArray[np.intc], list[int]]:
    """The kernel's table of value ids, and how many distinct values each type has."""
    values = np.empty((len(mentions), len(types)), dtype=np.intc)
    distinct: list[int] = []
    for column, name in enumerate(types):
        first_id = sum(distinct)
        ids: dict[str, int] = {}
        found = (mention.features.get(name) for mention in mentions)
        values[:, column] = [
            -1 if value is None else ids.setdefault(value, first_id + len(ids)) for value in found
        ]
        distinct.append(len(ids))
    return values, distinct
