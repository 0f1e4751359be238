"""What the Bayesian models share: their settings, their integer input, and their consensus."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from ...errors import EventCorefError
from ...feature_types import value_of
from ...kernels._consensus import find_consensus
from ...records import DocumentRecord, MentionRecord
from ..model import Trace

Positive = Annotated[float, Field(gt=0, le=1e9)]
# Beyond these, ratios of counts to the smoothing overflow or round to nothing.
SMOOTHING_RANGE = (1e-30, 1e9)
_MOST_SWEEPS = 30_000
Ids = NDArray[np.intc]
_Validated = TypeVar("_Validated", bound=BaseModel)
MISSING = -1


class Sampler(BaseModel, frozen=True, extra="forbid"):
    """The settings that docs/models.md explains. A prior is the shape and rate of a Gamma."""

    alpha: Positive = 300.0
    gamma: Positive = 100.0
    alpha_prior: tuple[Positive, Positive] | None = (1.0, 0.003)
    gamma_prior: tuple[Positive, Positive] | None = (1.0, 0.01)
    min_vocabulary: Annotated[int, Field(ge=1, le=10**9)] = 1000
    chains: PositiveInt = 4
    burn_in: Annotated[int, Field(ge=0, le=_MOST_SWEEPS)] = 30
    samples: Annotated[int, Field(ge=1, le=_MOST_SWEEPS)] = 15
    thinning: Annotated[int, Field(ge=1, le=_MOST_SWEEPS)] = 2
    threshold: Annotated[float, Field(gt=0, lt=1)] = 0.5

    def chain_settings(self, seed: int) -> Iterator[dict[str, Any]]:
        """Yield a kernel's keyword arguments for each chain."""
        shared = self.model_dump(exclude={"min_vocabulary", "chains", "threshold"})
        for chain_seed in np.random.SeedSequence(seed).spawn(self.chains):
            yield {**shared, "bit_generator": np.random.PCG64(chain_seed)}

    def consensus(
        self, chains: Sequence[tuple[Ids, NDArray[np.float64]]], known: Ids
    ) -> tuple[list[int], list[float], Trace]:
        """Return the labels that agree best with all samples, their confidences, and the trace."""
        samples = np.concatenate([samples for samples, _ in chains])
        history = np.stack([trace for _, trace in chains])
        labels, confidences = find_consensus(samples, known, self.threshold)
        trace = Trace(history[:, :, 0].astype(np.int64), history[:, :, 1])
        return labels.tolist(), confidences.tolist(), trace


def validate(kind: type[_Validated], settings: Mapping[str, object] | None) -> _Validated:
    """Return the settings as a `kind`, or raise an error that names the first wrong one."""
    try:
        return kind.model_validate(settings or {})
    except ValidationError as error:
        first = error.errors()[0]
        place = f"setting '{first['loc'][0]}'" if first["loc"] else "setting"
        raise EventCorefError(
            f"The {kind.__name__.lower()} {place} is wrong: {first['msg']}. "
            f"The settings are {', '.join(kind.model_fields)}."
        ) from None


def check_smoothing(value: object) -> None:
    least, most = SMOOTHING_RANGE
    if not (isinstance(value, int | float) and least <= value <= most):
        raise EventCorefError(
            f"The smoothing is {value!r}. Give a number above 0, from {least:g} to {most:g}."
        )


def document_starts(documents: Sequence[DocumentRecord]) -> Ids:
    """Return the row of each document's first mention, and then the number of mentions."""
    return np.cumsum([0, *(len(document.mentions) for document in documents)], dtype=np.intc)


def encode_features(
    mentions: Sequence[MentionRecord], types: Sequence[str]
) -> tuple[Ids, list[int]]:
    """Return the kernel's table of value ids, and how many distinct values each type has."""
    values = np.empty((len(mentions), len(types)), dtype=np.intc)
    distinct: list[int] = []
    for column, name in enumerate(types):
        first_id = sum(distinct)
        ids: dict[str, int] = {}
        found = (value_of(mention.features, name) for mention in mentions)
        values[:, column] = [
            MISSING if value is None else ids.setdefault(value, first_id + len(ids))
            for value in found
        ]
        distinct.append(len(ids))
    return values, distinct
