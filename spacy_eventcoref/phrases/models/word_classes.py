"""Classes of words that have similar neighbours, induced from the concordance itself."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from ...kernels._phrase_exchange import exchange_words
from ..concordance import Ids
from .slots import Slot, SlotColumns, context_slots

_MAX_SWEEPS = 12


def count_bigrams(columns: SlotColumns, side: int) -> sparse.csr_array:
    """Count how often word i stands before word j, in the contexts and at the phrases' ends."""
    around = context_slots(columns.shape, side) if Slot("context", side) in columns else []
    left = [slot for slot in around if slot.name.startswith("l")]
    runs = ([*left, Slot("first", side)], [Slot("last", side), *around[len(left) :]])
    size = len(columns.vocabularies[side])
    bigrams = sparse.csr_array((size, size))
    for run in runs:
        for before, after in pairwise(slot for slot in run if slot in columns):
            places = columns[before].ids, columns[after].ids
            bigrams += sparse.csr_array((columns.concordance.counts, places), shape=(size, size))
    return bigrams


def induce_classes(bigrams: sparse.csr_array, n_classes: int) -> Ids:
    """Return each word's class, by the exchange algorithm.

    The commonest words start alone, and the rest together.
    """
    order = np.argsort(-(bigrams.sum(axis=0) + bigrams.sum(axis=1)), kind="stable")
    ranked = bigrams[order][:, order]
    # As complex numbers, both directions share one sparse structure.
    both = sparse.csr_array(ranked + 1j * ranked.T)
    classes = np.minimum(np.arange(len(order)), n_classes - 1).astype(np.intc)
    exchange_words(
        both.indptr.astype(np.intc),
        both.indices.astype(np.intc),
        both.data.real.copy(),
        both.data.imag.copy(),
        classes,
        n_classes,
        _MAX_SWEEPS,
    )
    return classes[np.argsort(order)]
