"""What the first pass says of the pairs around a pair: its rivals, and the events beside it.

Two reports of one event tend to tell of the same other events in the same breath.
"""

import numpy as np
from numpy.typing import NDArray

from .comparison import ABSENT, NamedColumns, both_ends
from .matrices import Floats, Rows
from .table import MentionTable


class _Totals:
    """The sum and the greatest of the chances that stand under each pair of numbers."""

    def __init__(self, first: NDArray, second: NDArray, chances: Floats) -> None:
        codes = _codes(first, second)
        order = np.argsort(codes, kind="stable")
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        # The last entry stands for every pair that is not there.
        self._codes = np.append(codes[order][starts], np.iinfo(np.int64).max)
        ends, ordered = np.append(starts, len(codes)), np.append(chances[order], np.float32(0))
        self._sums = np.add.reduceat(ordered, ends)
        self._greatest = np.maximum.reduceat(ordered, ends)

    def _places(self, first: NDArray, second: NDArray) -> NDArray[np.intp]:
        codes = _codes(first, second)
        places = np.searchsorted(self._codes, codes)
        return np.where(self._codes[places] == codes, places, -1)

    def sum(self, first: NDArray, second: NDArray) -> Floats:
        return self._sums[self._places(first, second)]

    def greatest(self, first: NDArray, second: NDArray) -> Floats:
        return self._greatest[self._places(first, second)]


def _codes(first: NDArray, second: NDArray) -> NDArray[np.int64]:
    return np.asarray(first.astype(np.int64) << 32 | second)


class Surroundings:
    """Compares pairs with the other pairs that the first pass has scored."""

    def __init__(self, table: MentionTable, a: Rows, b: Rows, chances: Floats) -> None:
        self._document = document = table.document_of
        is_first = (np.diff(document, prepend=-1) != 0) | (np.diff(table.sentence, prepend=-1) != 0)
        self._sentence = sentence = np.cumsum(is_first) - 1
        self._sentence_sizes, self._document_sizes = np.bincount(sentence), np.bincount(document)
        own, others, both = np.concatenate([a, b]), np.concatenate([b, a]), np.tile(chances, 2)
        self._pairs = _Totals(own, others, both)
        self._into_sentence = _Totals(own, sentence[others], both)
        self._into_document = _Totals(own, document[others], both)
        self._sentences = _Totals(sentence[own], sentence[others], both)
        self._documents = _Totals(document[own], document[others], both)

    def compare(self, a: Rows, b: Rows) -> NamedColumns:
        """Yield the columns. No number depends on a pair's order."""
        own, others = np.stack([a, b]), np.stack([b, a])
        sentence, document, chance = self._sentence, self._document, self._pairs.sum(a, b)
        for name, totals, places in (
            ("sentence", self._into_sentence, sentence[others]),
            ("document", self._into_document, document[others]),
        ):
            behind = totals.greatest(own, places) - chance
            yield from both_ends(f"salience:behind_in_{name}", *behind)
        rivals = self._into_document.sum(own, document[others]) - chance
        yield from both_ends("salience:rivals", *rivals)
        beside = self._sentences.sum(sentence[a], sentence[b]) + chance
        beside -= self._into_sentence.sum(own, sentence[others]).sum(axis=0)
        fewest = self._sentence_sizes[sentence[own]].min(axis=0) - 1
        is_told = (fewest > 0) & (sentence[a] != sentence[b])
        yield "context:events_beside", np.where(is_told, beside, ABSENT)
        yield "context:events_beside_share", np.where(is_told, beside / fewest.clip(min=1), ABSENT)
        for name, steps in (("before", (-1, -1)), ("after", (1, 1))):
            yield f"context:event_{name}", self._next(a, b, *steps)
        yield "context:event_crossed", np.maximum(self._next(a, b, 1, -1), self._next(a, b, -1, 1))
        shared = self._documents.sum(document[a], document[b])
        yield "story:events_shared", shared / self._document_sizes[document[own]].min(axis=0)

    def _next(self, a: Rows, b: Rows, step: int, other_step: int) -> Floats:
        """Return the chance of the two mentions next to these, in the same sentences."""
        sentence = np.append(self._sentence, -1)
        i, j = a + step, b + other_step
        exist = (sentence[i] == sentence[a]) & (sentence[j] == sentence[b])
        return np.where(exist, self._pairs.sum(i, j), np.float32(ABSENT))
