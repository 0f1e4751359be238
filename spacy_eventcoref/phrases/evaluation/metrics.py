"""How well induced tags agree with supervised labels."""

import numpy as np
from numpy.typing import NDArray

from ..concordance import Ids

Contingency = NDArray[np.int64]


def contingency(tags: Ids, labels: Ids, n_labels: int) -> Contingency:
    """Count the occurrences by tag (rows) and label (columns)."""
    n_tags = int(tags.max(initial=0)) + 1
    cells = np.bincount(tags.astype(np.int64) * n_labels + labels, minlength=n_tags * n_labels)
    return cells.reshape(n_tags, n_labels)


def _entropy(counts: Contingency) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(np.sum(shares * np.log2(1 / shares)))


def conditional_entropy(table: Contingency) -> float:
    """Return H(column | row), in bits."""
    joint, rows = _entropy(table), _entropy(table.sum(axis=1))
    return max(joint - rows, 0.0)


def v_measure(table: Contingency) -> float:
    """Return the harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg 2007).

    That is 2 I(tag; label) / (H(tag) + H(label)).
    """
    of_tags, of_labels = _entropy(table.sum(axis=1)), _entropy(table.sum(axis=0))
    if of_tags + of_labels == 0:
        return 1.0
    return max(2 * (of_labels - conditional_entropy(table)) / (of_tags + of_labels), 0.0)


def tags_per_phrase(tags: Ids, phrases: Ids, min_occurrences: int) -> float | None:
    """Return the mean number of distinct tags, over the phrases with that many occurrences."""
    frequent = np.bincount(phrases) >= min_occurrences
    if not frequent.any():
        return None
    pairs = (phrases.astype(np.int64) * (int(tags.max()) + 1) + tags)[frequent[phrases]]
    return len(np.unique(pairs)) / int(frequent.sum())
