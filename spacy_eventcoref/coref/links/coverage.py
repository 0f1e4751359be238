"""How much of what one mention or document says the other's whole document speaks of at all.

Two like notices share most words, so their cosines are high. They differ in the few that are rare.
"""

import numpy as np
from scipy.sparse import csr_array

from ...kernels._pairs import sparse_products
from .comparison import ABSENT, KINDS, NamedColumns
from .matrices import Floats, Rows, sparse
from .table import MentionTable

_OF_MENTIONS = ("phrase", "arguments", "window", "words", "names", "numbers", "argument_numbers")
_OF_DOCUMENTS = ("lead", "names", "numbers")


def _with(bags: csr_array, weights: Floats) -> csr_array:
    return sparse(weights, bags.indices, bags.indptr, bags.shape)


def _present(bags: csr_array) -> csr_array:
    return _with(bags, np.ones_like(bags.data))


class Coverage:
    """Compares bags with the words of whole documents."""

    def __init__(self, table: MentionTable) -> None:
        self._document_of, self._words = table.document_of, _present(table.document_words)
        self._of_mentions = {f"{KINDS.get(n, 'context')}:{n}": table.bags[n] for n in _OF_MENTIONS}
        self._of_documents = {f"story:{name}": table.doc_bags[name] for name in _OF_DOCUMENTS}

    def compare(self, a: Rows, b: Rows) -> NamedColumns:
        """Yield the share of each bag that the other document has, and the words that it lacks."""
        own = np.concatenate([a, b])
        others = self._document_of[np.concatenate([b, a])]
        # The kernel is fastest with each document's pairs together.
        order = np.argsort(others, kind="stable")
        own, others, back = own[order], others[order], np.argsort(order)
        for rows, kinds in ((own, self._of_mentions), (self._document_of[own], self._of_documents)):
            for name, bags in kinds.items():
                covered = sparse_products(
                    self._words, _with(bags, bags.data**2), others, rows, ABSENT
                )
                found = sparse_products(self._words, _present(bags), others, rows)
                lacking = np.diff(bags.indptr).astype(np.float32)[rows] - found
                for measure, values in (("covered", covered), ("lacking", lacking)):
                    both = values[back].reshape(2, -1)
                    yield f"{name}_{measure}_low", both.min(axis=0)
                    yield f"{name}_{measure}_high", both.max(axis=0)
