"""How much of what one mention or document says the other's whole document speaks of at all.

Two like notices share most words, so their cosines are high. They differ in the few that are rare.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...kernels._pairs import sparse_products
from .comparison import ABSENT, KINDS, NamedColumns, distinct
from .matrices import Floats, Rows, sparse
from .table import MentionTable

_OF_MENTIONS = ("phrase", "arguments", "window", "words", "names", "numbers", "argument_numbers")
_OF_DOCUMENTS = ("lead", "names", "numbers")


def _with(bags: csr_array, weights: Floats) -> csr_array:
    return sparse(weights, bags.indices, bags.indptr, bags.shape)


def _present(bags: csr_array) -> csr_array:
    return _with(bags, np.ones_like(bags.data))


class _Part(NamedTuple):
    """Bags with their squared weights, with weights of 1, and the number of words in each."""

    squared: csr_array
    present: csr_array
    sizes: Floats


def _part(bags: csr_array) -> _Part:
    return _Part(_with(bags, bags.data**2), _present(bags), np.diff(bags.indptr).astype(np.float32))


class Coverage:
    """Compares bags with the words of whole documents."""

    def __init__(self, table: MentionTable) -> None:
        self._document_of, self._words = table.document_of, _present(table.document_words)
        self._of_mentions = {
            f"{KINDS.get(name, 'context')}:{name}": _part(table.bags[name]) for name in _OF_MENTIONS
        }
        self._of_documents = {f"story:{n}": _part(table.doc_bags[n]) for n in _OF_DOCUMENTS}

    def compare(self, a: Rows, b: Rows) -> NamedColumns:
        """Yield the share of each bag that the other document has, and the words that it lacks."""
        own = np.concatenate([a, b])
        others = self._document_of[np.concatenate([b, a])]
        for bags, kinds in ((own, self._of_mentions), (self._document_of[own], self._of_documents)):
            # The kernel is fastest with each document's pairs together, and these are sorted.
            documents, rows, pair = distinct(others, bags)
            sides = pair.reshape(2, -1)
            for name, (squared, present, sizes) in kinds.items():
                covered = sparse_products(self._words, squared, documents, rows, ABSENT)
                lacking = sizes.take(rows) - sparse_products(self._words, present, documents, rows)
                for measure, values in (("covered", covered), ("lacking", lacking)):
                    both = values.take(sides)
                    yield f"{name}_{measure}_low", np.minimum(*both)
                    yield f"{name}_{measure}_high", np.maximum(*both)
