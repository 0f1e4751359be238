"""The loss that all the classifiers minimise."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Scores = NDArray[np.float32]


def cross_entropy(scores: Scores, truths: NDArray[np.int_]) -> tuple[float, Scores]:
    """The summed loss and its gradient. A row whose truth is -1 teaches nothing."""
    known = np.flatnonzero(truths >= 0)
    gradient = softmax(scores, axis=1) * (truths >= 0)[:, None]
    loss = -np.log(gradient[known, truths[known]] + 1e-12).sum()
    gradient[known, truths[known]] -= 1
    return float(loss), gradient
