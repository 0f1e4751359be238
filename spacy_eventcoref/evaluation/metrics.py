"""Coreference metrics, from the sparse table of overlaps between gold and predicted clusters.

Mentions that only one side has are scored as Pradhan et al. 2014 define it. LEA follows Moosavi
and Strube 2016, and gives a singleton one link to itself.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, eye_array, hstack

Clusters = Sequence[Collection[Hashable]]
Vector = NDArray[np.float64]
CONLL_METRICS = ("MUC", "B3", "CEAF-e")


@dataclass(frozen=True)
class Score:
    recall: float
    precision: float

    @property
    def f1(self) -> float:
        return ratio(2 * self.recall * self.precision, self.recall + self.precision)


def ratio(part: float, whole: float) -> float:
    """Return `part / whole`, or 0 if there is no whole."""
    return float(part / whole) if whole else 0.0


def score_clusters(gold: Clusters, predicted: Clusters) -> dict[str, Score]:
    """Return MUC, B3, CEAF-e, LEA and the pairwise score, by name."""
    cluster_of = {mention: j for j, cluster in enumerate(predicted) for mention in cluster}
    overlaps = Counter(
        (i, cluster_of[mention])
        for i, cluster in enumerate(gold)
        for mention in cluster
        if mention in cluster_of
    )
    rows, columns = np.array(list(overlaps), dtype=np.int32).reshape(-1, 2).T
    shared = np.array(list(overlaps.values()), dtype=float)
    gold_sizes = np.array([len(cluster) for cluster in gold], dtype=float)
    predicted_sizes = np.array([len(cluster) for cluster in predicted], dtype=float)
    in_gold, in_predicted = gold_sizes[rows], predicted_sizes[columns]

    similarities = 2 * shared / (in_gold + in_predicted)
    aligned = _best_alignment(similarities, rows, columns, (len(gold), len(predicted)))
    recall = _recalls(shared, in_gold, in_predicted, gold_sizes, aligned)
    precision = _recalls(shared, in_predicted, in_gold, predicted_sizes, aligned)
    return {name: Score(recall[name], precision[name]) for name in recall}


def conll_f1(scores: dict[str, Score]) -> float:
    return sum(scores[name].f1 for name in CONLL_METRICS) / len(CONLL_METRICS)


def _recalls(
    shared: Vector, own: Vector, other: Vector, sizes: Vector, aligned: float
) -> dict[str, float]:
    """Return each metric's recall, which is its precision if the sides are swapped.

    Each overlap has `shared` mentions, out of `own` on this side and `other` on that.
    """
    resolved = np.where(own > 1, _links(shared) / np.maximum(_links(own), 1), other == 1)
    return {
        "MUC": ratio((shared - 1).sum(), (sizes - 1).sum()),
        "B3": ratio((shared**2 / own).sum(), sizes.sum()),
        "CEAF-e": ratio(aligned, len(sizes)),
        "LEA": ratio((own * resolved).sum(), sizes.sum()),
        "pairwise": ratio(_links(shared).sum(), _links(sizes).sum()),
    }


def _links(sizes: Vector) -> Vector:
    """Return the number of pairs in clusters of these sizes."""
    return sizes * (sizes - 1) / 2


def _best_alignment(
    similarities: Vector,
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    shape: tuple[int, int],
) -> float:
    """Return the largest total similarity of a one-to-one alignment of clusters."""
    if not len(similarities):
        return 0.0
    # The solver must match every row and takes zero for "no edge". So each row gets a spare
    # column of its own that stands for "unaligned", and every weight is raised by one.
    edges = coo_array((similarities + 1, (rows, columns)), shape=shape)
    weights = hstack([edges, eye_array(shape[0])], format="csr")
    # Imported here, as every pipeline imports this module, and few score.
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    matched = min_weight_full_bipartite_matching(weights, maximize=True)
    return float(weights[matched].sum() - shape[0])
