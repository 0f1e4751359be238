"""How far confidences are from the share of links that are right."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intc]
Floats = NDArray[np.float32]


def true_confidences(labels: Rows, chains: Rows) -> Floats:
    """Return the confidence that each mention should have had, given the gold chains.

    That is the share of its event's other mentions that it corefers with, or 1 if it is rightly
    alone. It is NaN where that is unknown, because a chain is -1.
    """
    truths = np.full(len(labels), np.nan, dtype=np.float32)
    known = np.flatnonzero(chains >= 0)
    label, chain = labels[known], chains[known]
    _, cell, shared = np.unique([label, chain], axis=1, return_inverse=True, return_counts=True)
    others = np.bincount(label)[label] - 1
    linked = np.where(others > 0, (shared[cell.ravel()] - 1) / others.clip(min=1), np.nan)
    is_alone = np.bincount(labels)[label] == 1
    truths[known] = np.where(is_alone, np.bincount(chain)[chain] == 1, linked)
    return truths


def calibration_error(confidences: Floats, truths: Floats, bins: int = 10) -> float:
    """Return the expected calibration error: the mean gap to the truth, over equal bins."""
    known = ~np.isnan(truths)
    cells = (confidences[known] * bins).astype(int).clip(max=bins - 1)
    gaps = np.bincount(cells, confidences[known] - truths[known])
    return float(np.abs(gaps).sum() / max(known.sum(), 1))
