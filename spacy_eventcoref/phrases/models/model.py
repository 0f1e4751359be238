"""A trained phrase model: tables of log scores, which are summed to label an edge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import EventCorefError
from ..concordance import FREE, Concordance, Ids, Reals, Shape
from ..workers import in_slices
from .names import name_category
from .slots import Slot, SlotColumns

_UNKNOWN = -1


def spellings(word: str) -> Iterator[str]:
    """Yield ever coarser keys for an unknown word.

    No word can equal one, for they have a space.
    """
    kind = "0" if any(map(str.isdigit, word)) else "A" if word[:1].isupper() else "a"
    for letters in (3, 2, 1):
        if len(word) > letters:
            yield f"{kind} {word[-letters:]}"
    yield f"{kind} "


@dataclass(frozen=True)
class ScoreTable:
    """One slot's log scores: the value keys[i] has scores[rows[i]].

    `scores` is (rows, 1 or 2, tags). With 2, the second is for phrases of several words. An unknown
    value scores 0 for every tag, and brings in the tables of `fallback`.
    """

    slot: Slot
    keys: list[str]
    rows: Ids
    scores: NDArray[np.float16]
    fallback: tuple["ScoreTable", ...] = ()

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return dict(zip(self.keys, self.rows.tolist(), strict=True))

    def find(self, values: Sequence[str]) -> Ids:
        """Return each value's row, or -1. An unknown word goes by its spelling."""
        row_of = self._row_of
        rows = [row_of.get(value, _UNKNOWN) for value in values]
        if self.slot.holds_words:
            for i, row in enumerate(rows):
                if row == _UNKNOWN:
                    known = (row_of[key] for key in spellings(values[i]) if key in row_of)
                    rows[i] = next(known, _UNKNOWN)
        return np.array(rows, np.intc)


class Category(NamedTuple):
    """A tag's share of the training occurrences, and what is most typical of it."""

    share: float
    phrases: list[str]
    contexts: list[str]

    @property
    def name(self) -> str:
        return name_category(self.phrases)


class EdgeLabels(NamedTuple):
    """For each edge its likeliest tag, and that tag's posterior."""

    tags: Ids
    posteriors: Reals


@dataclass(frozen=True)
class PhraseModel:
    """The score tables that label an edge, and what each category means.

    `settings` and `objectives` record the training, and do not affect the labels.
    """

    tags: int
    shape: Shape
    lowercase: bool
    tables: tuple[ScoreTable, ...]
    categories: tuple[Category, ...]
    settings: dict[str, Any]
    objectives: list[float]

    def check_shape(self, shape: Shape, source: str) -> None:
        """Refuse contexts that lack words which the model goes by."""
        for found, needed in zip(shape.context_widths, self.shape.context_widths, strict=False):
            if found[0] < needed[0] or found[1] < needed[1]:
                raise EventCorefError(
                    f"{source} has {found[0]} and {found[1]} context words left and right, and "
                    f"the model {needed[0]} and {needed[1]}. Extract it with more --context-words."
                )

    def label(self, edges: Concordance) -> EdgeLabels:
        """Return each edge's likeliest tag with its posterior.

        Slots that the edges lack are left out, so a bilingual model labels one language too.
        """
        if not len(edges):
            return EdgeLabels(np.zeros(0, np.intc), np.zeros(0))
        return self.label_columns(SlotColumns(edges))

    def label_columns(self, columns: SlotColumns) -> EdgeLabels:
        """Return the same as `label`, for edges that are already taken apart by slot."""
        edges = columns.concordance
        tags, posteriors = np.zeros(len(edges), np.intc), np.zeros(len(edges))
        lookups = list(_look_up(self.tables, columns, np.ones(len(edges), bool)))
        for block in in_slices(len(edges)):
            scores = np.zeros((len(tags[block]), self.tags), np.float32)
            for table, rows in lookups:
                (known,) = np.nonzero(rows[block] >= 0)
                scores[known] += table[rows[block][known]]
            tags[block] = scores.argmax(axis=1)
            posteriors[block] = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
        clamped = edges.clamps != FREE
        tags[clamped], posteriors[clamped] = edges.clamps[clamped], 1
        return EdgeLabels(tags, posteriors)


def _look_up(
    tables: Sequence[ScoreTable], columns: SlotColumns, wanted: NDArray[np.bool_]
) -> Iterator[tuple[NDArray[np.float16], Ids]]:
    """Yield each table's scores as a matrix, and each edge's row of it, negative for none."""
    for table in tables:
        rows = np.full(len(wanted), _UNKNOWN, np.intc)
        if table.slot in columns:
            values, ids = columns[table.slot]
            # Most of a side's words are in other slots than this one.
            (used,) = np.nonzero(np.bincount(ids[wanted]))
            by_value = np.empty(len(values), np.intc)
            by_value[used] = table.find([values[i] for i in used.tolist()])
            rows[wanted] = by_value[ids[wanted]]
            _, variants, tags = table.scores.shape
            several = columns.lengths(table.slot.side) > 1 if variants > 1 else 0
            yield table.scores.reshape(-1, tags), variants * rows + several
        if table.fallback and (unknown := wanted & (rows == _UNKNOWN)).any():
            yield from _look_up(table.fallback, columns, unknown)
