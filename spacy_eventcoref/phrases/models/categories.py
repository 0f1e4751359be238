"""What each category means, by example."""

import numpy as np

from ..concordance import Ids, Reals
from .model import Category
from .slots import Slot, SlotColumns, whole

EXAMPLES = 20


def describe_categories(columns: SlotColumns, labels: Ids, tags: int) -> tuple[Category, ...]:
    """Return each tag's share, and its typical phrases and contexts.

    A context is shown by its two nearest words, since few whole ones come twice.
    """
    counts = columns.concordance.counts
    phrases = columns[whole("phrase", columns.shape.phrase_sides)]
    words = [*columns.vocabularies[0], ""]
    left, right = (
        columns[slot].ids if slot in columns else np.full(len(counts), len(words) - 1)
        for slot in (Slot("l1"), Slot("r1"))
    )
    pairs, pair_ids = np.unique(left.astype(np.int64) * len(words) + right, return_inverse=True)
    categories = []
    for tag in range(tags):
        own = counts * (labels == tag)
        neighbours = (divmod(pairs[i], len(words)) for i in _typical(pair_ids, own, counts))
        categories.append(
            Category(
                float(own.sum() / counts.sum()),
                [phrases.values[i] for i in _typical(phrases.ids, own, counts)],
                [f"{words[before]} _ {words[after]}".strip() for before, after in neighbours],
            )
        )
    return tuple(categories)


def _typical(ids: np.ndarray, own: Reals, counts: Reals) -> list[int]:
    """Return the values that are both frequent in the category and seldom outside it."""
    inside = np.bincount(ids, own)
    (present,) = np.nonzero(inside)
    scores = inside[present] ** 2 / np.bincount(ids, counts)[present]
    return present[np.argsort(-scores, kind="stable")[:EXAMPLES]].tolist()
