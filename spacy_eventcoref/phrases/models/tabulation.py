"""From fitted factors to a model's tables, with what it takes to label unseen words and phrases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..concordance import Ids, Reals
from ..workers import in_slices
from .factors import Factor
from .model import ScoreTable, spellings
from .slots import BOTH, PRIOR, Slot, SlotColumns

# Unknown words are taken to behave like those that are in this few edges.
_RARE = 3
_WORDS_PER_SPELLING = 5
# Logs are rounded to this, which changes a probability by 1.6% at most and shrinks the file.
_PRECISION = 1 / 32

_LogScores = NDArray[np.float16]


def score_slots(fitted: Iterable[tuple[Factor, Reals]]) -> dict[Slot, tuple[_LogScores, bool]]:
    """Return each slot's summed log scores by value, and whether word classes gave them."""
    by_slot = defaultdict(list)
    for factor, table in fitted:
        by_slot[factor.slot].append((factor.classes, table))
    scored = {}
    for slot, parts in by_slot.items():
        classes, table = parts[0]
        size = len(table if classes is None else classes)
        blocks = [_round(sum(_logs(*part, rows) for part in parts)) for rows in in_slices(size)]
        scored[slot] = np.concatenate(blocks), classes is not None
    return scored


def _logs(classes: Ids | None, table: Reals, values: slice) -> Reals:
    if classes is None:
        return np.log(table[values, None, :])
    return np.log(table.reshape(-1, 2, table.shape[1])[classes[values]])


def _round(logs: Reals | int) -> _LogScores:
    relative = logs - np.max(logs, axis=-1, keepdims=True)
    # Adding 0 turns -0 into 0, so that equal rows have equal bytes.
    return (np.round(relative / _PRECISION) * _PRECISION + 0).astype(np.float16)


def plain_tables(
    scored: dict[Slot, tuple[_LogScores, bool]], columns: SlotColumns
) -> tuple[ScoreTable, ...]:
    """Return tables without back-off, which are enough to label the training edges."""
    return tuple(
        ScoreTable(slot, columns[slot].values, np.arange(len(scores), dtype=np.intc), scores)
        for slot, (scores, _) in scored.items()
    )


class Tabulator:
    """Makes the tables that are saved, with a back-off for what training did not see.

    Back-off scores are log P(tag | value) / P(tag), counted on the labelled training edges.
    """

    def __init__(self, columns: SlotColumns, labels: Ids, tags: int, min_count: int) -> None:
        self._columns, self._labels = columns, labels
        self._tags, self._min_count = tags, min_count

    def table(
        self, slot: Slot, scores: _LogScores, from_classes: bool, weight: float
    ) -> ScoreTable:
        """Return a slot's table without its rare values, and with its back-off.

        `weight` is the power to which the model raises the slot's factors.
        """
        values, ids = self._columns[slot]
        counts = np.bincount(ids, self._columns.concordance.counts, len(values))
        # A word has a class whichever slots it was seen in.
        kept = np.flatnonzero((counts >= self._min_count) | from_classes | (slot == PRIOR))
        keys, scores = [values[i] for i in kept], scores[kept]
        if slot.holds_words:
            spelled, more = self._spellings(slot, scores.shape[1], weight)
            keys, scores = keys + spelled, np.concatenate([scores, more])
        fallback = self._from_words(slot, weight) if slot.name == "phrase" else ()
        return _without_repeats(slot, keys, scores, fallback)

    def _from_words(self, phrase: Slot, weight: float) -> tuple[ScoreTable, ...]:
        """Return the tables of P(tag | unseen phrase).

        They are naive Bayes on its length and its first and last words.
        """
        sides = range(2) if phrase.side == BOTH else [phrase.side]
        edges = self._columns.concordance
        # Each phrase counts once, since a new one is like the rare ones.
        ids = self._columns[phrase].ids
        shares = edges.counts / np.bincount(ids, edges.counts)[ids]
        base = self._base(shares)
        tables = [_without_repeats(PRIOR, [""], _round(weight * np.log(base))[None, None])]
        for slot in (Slot(name, side) for side in sides for name in ("first", "last", "length")):
            values, ids = self._columns[slot]
            seen = np.bincount(ids, edges.counts, len(values))
            kept = np.flatnonzero(seen >= self._min_count)
            ratios = _log_ratios(self._count(slot, shares)[kept].toarray(), base)
            keys, scores = [values[i] for i in kept], _round(weight * ratios)[:, None]
            if slot.holds_words:
                spelled, more = self._spellings(slot, 1, weight)
                keys, scores = keys + spelled, np.concatenate([scores, more])
            tables.append(_without_repeats(slot, keys, scores))
        return tuple(tables)

    def _spellings(self, slot: Slot, variants: int, weight: float) -> tuple[list[str], _LogScores]:
        """Return the spellings that enough rare words share, and their scores."""
        values, ids = self._columns[slot]
        n_edges = np.bincount(ids, minlength=len(values))
        words = defaultdict(list)
        for word in np.flatnonzero((n_edges > 0) & (n_edges <= _RARE)):
            for key in spellings(values[word]):
                words[key].append(word)
        keys = [key for key, found in words.items() if len(found) >= _WORDS_PER_SPELLING]
        several = self._columns.lengths(slot.side) > 1
        scores = np.zeros((len(keys), variants, self._tags), np.float16)
        for variant in range(variants):
            included = np.ones(len(ids)) if variants == 1 else (several == variant).astype(float)
            counts = self._count(slot, included).toarray()
            spelled = np.array([counts[words[key]].sum(axis=0) for key in keys])
            # P(spelling, one word or several | tag), as in the rows of the known words.
            base, everywhere = self._base(included), self._base(np.ones(len(ids)))
            ratios = _log_ratios(spelled.reshape(-1, self._tags), base) + np.log(base / everywhere)
            scores[:, variant] = _round(weight * ratios)
        return keys, scores

    def _count(self, slot: Slot, weights: Reals) -> sparse.csr_array:
        values, ids = self._columns[slot]
        return sparse.csr_array((weights, (ids, self._labels)), shape=(len(values), self._tags))

    def _base(self, weights: Reals) -> Reals:
        """Return P(tag), smoothed, with the edges weighted so."""
        counts = np.bincount(self._labels, weights, self._tags) + 0.01
        return counts / counts.sum()


def _log_ratios(counts: Reals, base: Reals) -> Reals:
    """Return log P(tag | value) / P(tag), up to a row's normaliser, which does not matter.

    It is smoothed with one observation's worth of P(tag).
    """
    return np.log1p(counts / base)


def _without_repeats(
    slot: Slot, keys: list[str], scores: _LogScores, fallback: Sequence[ScoreTable] = ()
) -> ScoreTable:
    """Return a table that stores equal rows of scores once.

    Words of one class, and many rare phrases, share their row.
    """
    row_bytes = scores.shape[1] * scores.shape[2] * scores.itemsize
    packed = np.frombuffer(np.ascontiguousarray(scores).data, np.dtype((np.void, row_bytes)))
    _, first, rows = np.unique(packed, return_index=True, return_inverse=True)
    return ScoreTable(slot, keys, rows.astype(np.intc), scores[first], tuple(fallback))
