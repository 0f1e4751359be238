"""A rule beside the trees: "the purchase" does not stay alone just after "to buy".

The corpora annotate scattered sentences, so the trees see too few such pairs to trust them.
"""

import numpy as np

from ..model import UNKNOWN
from .comparison import refers_back
from .matrices import Floats, Rows
from .table import MentionTable

_LEAST_KINSHIP = 0.1
_SHARE_OF_THRESHOLD = 0.4


def attach_anaphors(
    table: MentionTable, roots: Rows, a: Rows, b: Rows, chances: Floats, threshold: float
) -> Rows:
    """Return the roots with each lone definite noun joined to its likeliest antecedent.

    Each `a` must be before its `b`.
    """
    is_alone = (np.bincount(roots)[roots] == 1) & (table.known == UNKNOWN)
    kept = np.flatnonzero(is_alone[b] & (chances >= _SHARE_OF_THRESHOLD * threshold))
    kept = kept[refers_back(table, a[kept], b[kept]) >= _LEAST_KINSHIP]
    joined = roots.copy()
    # In text order, so that a chain of anaphors follows its first, and with the likeliest last.
    for pair in kept[np.lexsort((chances[kept], b[kept]))]:
        joined[b[pair]] = joined[a[pair]]
    return joined
