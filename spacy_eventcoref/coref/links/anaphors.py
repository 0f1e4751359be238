"""A rule beside the trees: "the purchase" does not stay alone just after "to buy".

The corpora annotate scattered sentences, so the trees see too few such pairs to trust them.
"""

import numpy as np

from ..model import UNKNOWN
from .candidates import Pairs
from .comparison import refers_back
from .conflicts import Conflicts
from .matrices import Floats, Rows
from .table import MentionTable

_LEAST_KINSHIP = 0.1
_SHARE_OF_THRESHOLD = 0.4


def attach_anaphors(
    table: MentionTable,
    roots: Rows,
    pairs: Pairs,
    chances: Floats,
    threshold: float,
    conflicts: Conflicts,
) -> Rows:
    """Return the roots with each lone definite noun joined to its likeliest antecedent.

    Each pair's first mention must be before its second.
    """
    a, b = pairs
    is_alone = (np.bincount(roots)[roots] == 1) & (table.known == UNKNOWN)
    kept = np.flatnonzero(is_alone[b] & (chances >= _SHARE_OF_THRESHOLD * threshold))
    kept = kept[refers_back(table, a[kept], b[kept]) >= _LEAST_KINSHIP]
    joined = roots.copy()
    # In text order, so that a chain of anaphors follows its first, and with the likeliest last.
    for pair in kept[np.lexsort((chances[kept], b[kept]))]:
        if not conflicts.forbid(joined[a[pair]], b[pair]):
            joined[b[pair]] = joined[a[pair]]
    return joined
