"""The parts of an edge that models look at, as integer columns."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..concordance import PHRASE, SPLIT, Concordance, Ids, Shape, split_words

# As a slot's side: both halves of a bilingual phrase or context together.
BOTH = -1
_LONGEST = 6


class Slot(NamedTuple):
    """A part of an edge: its name, and 0 for the target side, 1 for the source or BOTH.

    "phrase" and "context" are the whole strings, "first" and "last" a phrase's words, and "l1",
    "r2" and so on a context's, counted from the phrase. "length" is the phrase's number of words,
    and "prior" is the same for every edge.
    """

    name: str
    side: int = 0

    @property
    def holds_words(self) -> bool:
        return self.name not in ("phrase", "context", "length", "prior")


PRIOR = Slot("prior")


class SlotColumn(NamedTuple):
    """One slot of every edge: edge e has values[ids[e]].

    The word slots of one side share their values.
    """

    values: list[str]
    ids: Ids


def whole(name: str, sides: int) -> Slot:
    """Return the slot of the whole "phrase" or "context", in a concordance with so many sides."""
    return Slot(name, BOTH if sides > 1 else 0)


def context_slots(shape: Shape, side: int) -> list[Slot]:
    """Return the slots of a side's context words, in reading order."""
    left, right = shape.context_widths[side]
    names = [*(f"l{i}" for i in range(left, 0, -1)), *(f"r{i + 1}" for i in range(right))]
    return [Slot(name, side) for name in names]


class SlotColumns:
    """A concordance by slot. Each distinct string is taken apart once."""

    def __init__(self, concordance: Concordance) -> None:
        self.concordance = concordance
        self.shape = shape = concordance.shape
        self._words: dict[Slot, tuple[Ids, Ids]] = {}
        self._lengths: list[Ids] = []
        self.vocabularies: list[list[str]] = []
        for side in range(max(shape.phrase_sides, len(shape.context_widths))):
            vocabulary: dict[str, int] = {}
            if side < shape.phrase_sides:
                self._read_phrases(side, vocabulary)
            if side < len(shape.context_widths):
                self._read_contexts(side, vocabulary)
            self.vocabularies.append(list(vocabulary))

    def _read_phrases(self, side: int, vocabulary: dict[str, int]) -> None:
        found = array("i")
        for words in map(split_words, _halves(self.concordance.phrases, side)):
            found.append(vocabulary.setdefault(words[0], len(vocabulary)))
            found.append(vocabulary.setdefault(words[-1], len(vocabulary)))
            found.append(len(words))
        first, last, lengths = np.asarray(found).reshape(-1, 3).T
        self._words[Slot("first", side)] = first, self.concordance.phrase_ids
        self._words[Slot("last", side)] = last, self.concordance.phrase_ids
        self._lengths.append(lengths)

    def _read_contexts(self, side: int, vocabulary: dict[str, int]) -> None:
        found = array("i")
        for words in map(split_words, _halves(self.concordance.contexts, side)):
            words.remove(PHRASE)
            found.extend([vocabulary.setdefault(word, len(vocabulary)) for word in words])
        by_position = np.asarray(found).reshape(len(self.concordance.contexts), -1).T
        for slot, ids in zip(context_slots(self.shape, side), by_position, strict=True):
            self._words[slot] = ids, self.concordance.context_ids

    def lengths(self, side: int = 0) -> Ids:
        """Return the number of words in each edge's phrase."""
        return self._lengths[min(side, len(self._lengths) - 1)][self.concordance.phrase_ids]

    def __contains__(self, slot: Slot) -> bool:
        if slot.holds_words:
            return slot in self._words
        is_context = slot.name == "context"
        sides = len(self.shape.context_widths) if is_context else self.shape.phrase_sides
        return slot.side == 0 or sides > 1

    def __getitem__(self, slot: Slot) -> SlotColumn:
        edges = self.concordance
        if slot.holds_words:
            words, owners = self._words[slot]
            return SlotColumn(self.vocabularies[slot.side], words[owners])
        if slot == PRIOR:
            return SlotColumn([""], np.zeros(len(edges), np.intc))
        if slot.name == "length":
            values = list(map(str, range(1, _LONGEST + 1)))
            return SlotColumn(values, np.minimum(self.lengths(slot.side), _LONGEST) - 1)
        if slot.name == "phrase":
            column = SlotColumn(edges.phrases, edges.phrase_ids)
        else:
            column = SlotColumn(edges.contexts, edges.context_ids)
        if slot.side == BOTH or SPLIT not in column.values[0]:
            return column
        halves: dict[str, int] = {}
        ids = [halves.setdefault(half, len(halves)) for half in _halves(column.values, slot.side)]
        return SlotColumn(list(halves), np.array(ids, np.intc)[column.ids])


def _halves(texts: Iterable[str], side: int) -> Iterator[str]:
    return (text.split(SPLIT)[side] for text in texts)
