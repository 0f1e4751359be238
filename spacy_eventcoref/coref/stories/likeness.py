"""How alike the happenings of two documents are, from 0 to 1. docs/stories.md gives the reasons."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from .products import Products
from .traits import Traits

Floats = NDArray[np.float64]

_WORDS, _NAMES, _EVENTS, _PEOPLE = 0.6, 0.6, 0.6, 0.4
# The share of each opening's names, and of its other words, that the other document should have.
_OPENING_NAMES, _OPENING_WORDS = 0.6, 0.5
# Reports of a mishap and of its sequels open with different words.
_MISHAP_ALLOWANCE = 0.65
_COSINE_MARGIN = 0.1
_SAME_SCENE = 0.15
# What is left of the likeness of two documents that conflict, however alike their words are.
_CONFLICT, _MOST_IN_CONFLICT = 0.3, 0.1
# Shares that sum to 1, but for rounding.
_ALL = 0.999
# Likeness falls to this share within days, and that fades within a year.
_LASTING, _DAYS, _LONG_DAYS = 0.4, 4, 180


class Likeness:
    """The likeness of each of some queries to each of some documents. It is symmetric."""

    def __init__(self, queries: Sequence[Traits], documents: Sequence[Traits]) -> None:
        self._queries = queries

        @cache
        def products(own: str, other: str) -> Products:
            return Products(
                [getattr(q, own) for q in queries], [getattr(d, other) for d in documents]
            )

        @cache
        def column(name: str) -> NDArray[np.float64]:
            return np.array([_number(getattr(document, name)) for document in documents])

        self._products, self._column = products, column
        self._days = np.array([day for document in documents for day in document.days])
        self._owners = np.array([n for n, d in enumerate(documents) for _ in d.days], int)

    def row(self, i: int) -> Floats:
        """Return one query's likeness to each document."""
        query, cosines = self._queries[i], self._products("words", "words").row(i)
        shared = (
            _WORDS * cosines
            + _NAMES * self._products("names", "names").row(i)
            + _PEOPLE * self._products("people", "people").row(i)
            + _EVENTS * np.mean(self._both_ways(i, "events", "has_events"), axis=0)
        )
        are_mishaps = query.is_mishap * self._column("is_mishap") > 0
        allowance = np.where(are_mishaps, _MISHAP_ALLOWANCE, 1)
        for name, needed in (("opening_names", _OPENING_NAMES), ("opening_words", _OPENING_WORDS)):
            # Texts that are much alike as wholes need not open alike.
            coverage = np.maximum(self._coverage(i, name), cosines - _COSINE_MARGIN)
            shared *= np.minimum(1, coverage / (needed * allowance))
        shared += _SAME_SCENE * self._scenes(query)
        shared = np.where(
            self._conflicts(i, are_mishaps),
            (_CONFLICT * shared).clip(max=_MOST_IN_CONFLICT),
            shared,
        )
        # Only copies reach 1.
        return np.minimum(shared * self._nearness(query), (1 + cosines) / 2)

    def _both_ways(self, i: int, part: str, whole: str) -> tuple[Floats, Floats]:
        """Return how much of the query's part each document has, and the query of each one's."""
        return self._products(part, whole).row(i), self._products(whole, part).row(i)

    def _coverage(self, i: int, part: str) -> Floats:
        """Return the mean share of the two openings' words that the other document has."""
        sides = bool(getattr(self._queries[i], part)) + self._column(part)
        total = np.sum(self._both_ways(i, part, "has_words"), axis=0)
        return np.where(sides > 0, total / np.maximum(sides, 1), 1)

    def _same(self, query: Traits, name: str) -> Floats:
        """Return 1 where a field agrees, -1 where it differs, and 0 where one side lacks it."""
        own, others = _number(getattr(query, name)), self._column(name)
        return np.where((own != 0) & (others != 0), np.where(own == others, 1.0, -1.0), 0.0)

    def _lacking(self, i: int, part: str, whole: str, least: float) -> NDArray[np.bool_]:
        """Return where both documents have a part, and each has too little of the other's."""
        have_parts = bool(getattr(self._queries[i], part)) * self._column(part) > 0
        lacking: NDArray[np.bool_] = np.maximum(*self._both_ways(i, part, whole)) < least
        return have_parts & lacking

    def _conflicts(self, i: int, are_mishaps: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return where two documents have other parties, subjects, figures, days or places."""
        query = self._queries[i]
        is_same_kind = self._same(query, "kind") > 0
        shares_figure = self._products("figures", "figures").row(i) > 0
        are_linked = self._products("events", "has_events").row(i) > 0
        is_later = np.abs(self._column("day") - query.day) > 0
        is_other_day = np.abs(self._column("happened") - query.happened) > 1
        conflicts: NDArray[np.bool_] = np.logical_or.reduce(
            [
                self._lacking(i, "principal", "has_words", 1),
                self._lacking(i, "heading", "has_words", _ALL),
                self._lacking(i, "subject", "has_stems", _ALL) & ~shares_figure,
                self._lacking(i, "own_type", "has_types", 1) & ~are_linked,
                is_same_kind & self._lacking(i, "cast", "has_words", _ALL),
                is_same_kind & is_later & self._lacking(i, "figures", "figures", 1),
                is_same_kind & are_mishaps & (is_other_day | (self._same(query, "region") < 0)),
            ]
        )
        return conflicts

    def _scenes(self, query: Traits) -> Floats:
        """Return 1 for a mishap in the same town on the same day, and half for the next day."""
        days = np.where(np.isnan(self._column("happened")), *map(self._column, ("day", "happened")))
        apart = np.abs(days - (query.day if np.isnan(query.happened) else query.happened))
        is_alike = (self._same(query, "town") > 0) & (self._same(query, "kind") > 0)
        return np.where(is_alike & (apart <= 1), 1 - apart / 2, 0)

    def _nearness(self, query: Traits) -> Floats:
        """Return what the days between two documents leave. A later one may date its happening."""
        own, days = np.array([query.day, *query.days]), self._column("day")
        gaps = np.fmin.reduce(np.abs(days[:, None] - own), axis=1)
        np.fmin.at(gaps, self._owners, np.abs(self._days - query.day))
        left = (1 - _LASTING) * np.exp(-gaps / _DAYS) + _LASTING * np.exp(-gaps / _LONG_DAYS)
        return np.where(np.isnan(days - query.day), 1, left)


def _number(value: object) -> float:
    """Return a field as a number: a string's hash, or whether a vector has anything."""
    if isinstance(value, str):
        # A float holds 53 bits.
        return float(get_string_id(value) >> 11)
    return value if isinstance(value, float | int) else float(bool(value))
