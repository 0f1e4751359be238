"""The non-parametric model: Pitman-Yor processes for each phrase and each tag."""

import numpy as np

from ...errors import EventCorefError
from ...kernels._phrase_pyp import Sampler
from ..concordance import Ids, Reals
from .factors import Factor
from .slots import PRIOR, SlotColumns, context_slots, whole

# (discount, strength)
PHRASE_PRIOR = (0.1, 0.1)
CONTEXT_PRIOR = (0.8, 1000.0)
WORD_SMOOTHING = 0.01
_MAX_OCCURRENCES = 500_000_000
# The back-off multiplies a probability for each word, and must not underflow.
_MAX_CONTEXT_WORDS = 20


class PitmanYor:
    """A Gibbs chain over the tags of a concordance's occurrences."""

    def __init__(
        self, columns: SlotColumns, first_tags: Ids, tags: int, rng: np.random.Generator
    ) -> None:
        edges, self._shape = columns.concordance, columns.shape
        sides = range(len(self._shape.context_widths))
        self._slots = [slot for side in sides for slot in context_slots(self._shape, side)]
        if edges.counts.sum() > _MAX_OCCURRENCES or len(self._slots) > _MAX_CONTEXT_WORDS:
            raise EventCorefError(
                f"pyp takes at most {_MAX_OCCURRENCES:,} occurrences, and {_MAX_CONTEXT_WORDS} "
                "words in a context. Use a smaller concordance or another model."
            )
        sizes = np.array([len(columns[slot].values) for slot in self._slots], np.intc)
        self._offsets = np.cumsum(sizes) - sizes
        words = np.empty((len(edges.contexts), len(self._slots)), np.intc)
        for i, slot in enumerate(self._slots):
            words[edges.context_ids, i] = columns[slot].ids + self._offsets[i]
        self._sampler = Sampler(
            edges.phrase_ids,
            edges.context_ids,
            edges.counts.astype(np.intc),
            edges.clamps,
            first_tags,
            words,
            sizes,
            n_tags=tags,
            phrase_prior=PHRASE_PRIOR,
            context_prior=CONTEXT_PRIOR,
            smoothing=WORD_SMOOTHING,
            bit_generator=rng.bit_generator,
        )

    def sweep(self) -> float:
        return self._sampler.sweep()

    def tables(self) -> list[tuple[Factor, Reals]]:
        """Return the predictive distribution of the last sample, as a product of factors."""
        phrases, contexts, words, unseen = self._sampler.predictions()
        # Scaled to sum to 1, so that leaving out an unknown word's factor favours no tag.
        by_slot = np.split(words, self._offsets[1:])
        for table in by_slot:
            totals = table.sum(axis=0)
            table /= totals
            unseen *= totals
        return [
            (Factor(whole("phrase", self._shape.phrase_sides), given=True), phrases),
            (Factor(whole("context", len(self._shape.context_widths))), contexts),
            (Factor(PRIOR), unseen[None, :]),
            *zip(map(Factor, self._slots), by_slot, strict=True),
        ]
