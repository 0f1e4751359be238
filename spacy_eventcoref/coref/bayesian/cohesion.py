"""Which feature values the buffet offers: those whose mentions are alike in other ways too."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .sampling import MISSING, Ids


def cohesion_of(features: Ids) -> NDArray[np.float64]:
    """Return, by value, the share of their other features that two mentions with it have in common.

    It is 1 if there is nothing to compare. So a value that occurs once stays on offer: it links
    nothing, but it tells its mention from the others.
    """
    rows, columns = np.nonzero(features != MISSING)
    ids = features[rows, columns]
    counts = np.bincount(ids)
    others = np.bincount(ids, np.bincount(rows)[rows] - 1)
    repeated = counts[ids] > 1
    table = csr_array(
        (np.ones(repeated.sum()), (rows[repeated], ids[repeated])), (len(features), len(counts))
    )
    together = table.T @ table
    together.data *= together.data - 1
    # Both are sums over the ordered pairs of a value's mentions.
    shared, possible = together.sum(axis=1) - counts * (counts - 1), others * (counts - 1)
    return np.divide(shared, possible, out=np.ones(len(counts)), where=possible > 0)


def cohesive_features(features: Ids, least: float) -> Ids:
    """Return the table without the values whose cohesion is below `least`."""
    if least == 0 or (features == MISSING).all():
        return features
    return np.where(cohesion_of(features)[features] >= least, features, np.intc(MISSING))
