"""Each model as a product of factors, which are tables over a slot's values and the tags.

Agreement needs nothing more: the square root of a product of two models' posteriors is,
once normalised, the product of the square roots of all their factors.
"""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from ...errors import EventCorefError
from ..concordance import Ids
from .slots import PRIOR, Slot, SlotColumns, context_slots, whole
from .word_classes import count_bigrams, induce_classes

# Word classes per tag. Two clusterings make up for each other's mistakes.
_CLASSES_PER_TAG = (1.2, 1.8)
_FEWEST_CLASSES = 8
_MOST_CLASSES = 150


@dataclass(frozen=True)
class Factor:
    """P(tag | value) if `given`, and otherwise P(value | tag), to the power of `weight`.

    With `classes`, the value is the word's class together with whether the phrase has several
    words, as row 2 * class + several.
    """

    slot: Slot
    given: bool = False
    weight: float = 1.0
    classes: Ids | None = field(default=None, compare=False)

    def rows(self, columns: SlotColumns) -> tuple[int, Ids]:
        """Return the table's number of rows, and each edge's row."""
        values, ids = columns[self.slot]
        if self.classes is None:
            return len(values), ids
        several = columns.lengths(self.slot.side) > 1
        return 2 * (int(self.classes.max()) + 1), 2 * self.classes[ids] + several


class Designs:
    """The models' factors on one concordance."""

    def __init__(self, columns: SlotColumns, tags: int) -> None:
        self._columns = columns
        self._tags = tags
        # The start and the model `classes` use the same ones.
        self.over_classes = cache(self._over_classes)

    def of_model(self, model: str) -> list[Factor]:
        """Return the factors of the model with this name."""
        shape = self._columns.shape
        context_sides = range(len(shape.context_widths))
        if model == "classes":
            return _agree(*map(self.over_classes, range(len(self._columns.vocabularies))))
        if model == "agree-language":
            if not shape.phrase_sides == len(context_sides) == 2:
                raise EventCorefError(
                    "agree-language needs both languages in every phrase and context. "
                    "Make the concordance with `eventcoref phrases extract --side both`."
                )
            return _agree(*(self._forward(Slot("phrase", side), side) for side in context_sides))
        forward = self._forward(whole("phrase", shape.phrase_sides), *context_sides)
        if model != "agree-direction":
            return forward
        ends = (Slot(end, side) for side in range(shape.phrase_sides) for end in ("first", "last"))
        context = Factor(whole("context", len(context_sides)), given=True)
        return _agree(forward, [context, *map(Factor, ends)])

    def _forward(self, phrase: Slot, *sides: int) -> list[Factor]:
        """Return P(tag | phrase), and P(word | tag) for each context word on these sides."""
        words = (slot for side in sides for slot in context_slots(self._columns.shape, side))
        return [Factor(phrase, given=True), *map(Factor, words)]

    def _over_classes(self, side: int) -> list[Factor]:
        """Return a mixture over the classes of the four words at the phrase's boundaries."""
        bigrams = count_bigrams(self._columns, side)
        basis = np.clip(self._tags, _FEWEST_CLASSES, _MOST_CLASSES)
        clusterings = [induce_classes(bigrams, round(basis * ratio)) for ratio in _CLASSES_PER_TAG]
        slots = [Slot(name, side) for name in ("l1", "first", "last", "r1")]
        return [Factor(PRIOR, given=True)] + [
            Factor(slot, weight=1 / len(clusterings), classes=classes)
            for slot in slots
            if slot in self._columns
            for classes in clusterings
        ]


def _agree(*models: list[Factor]) -> list[Factor]:
    """Return the factors of the models' geometric mean."""
    return [replace(f, weight=f.weight / len(models)) for factors in models for f in factors]
