"""Grow a forest with LightGBM, which only training needs, and turn it into arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model

from ...errors import EventCorefError
from .forest import forest
from .passes import ForestColumns, as_rows

_DEPTH = 6


def import_lightgbm() -> Any:
    """Return the module, or raise an error that says how to install it."""
    try:
        import lightgbm
    except ImportError:
        raise EventCorefError("Training needs LightGBM. Run `pip install lightgbm`.") from None
    return lightgbm


def _boost(
    columns: ForestColumns,
    truths: NDArray,
    weights: NDArray,
    trees: int,
    rate: float,
    start: NDArray | None = None,
) -> Any:
    lightgbm = import_lightgbm()
    rows = as_rows(columns, list(columns))
    parameters = {
        "objective": "cross_entropy",
        "learning_rate": rate,
        "max_depth": _DEPTH,
        "num_leaves": 32,
        "min_data_in_leaf": min(100, 1 + len(rows) // 100),
        "lambda_l2": 20,
        "feature_fraction": 0.3,
        "max_bin": 31,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    return lightgbm.train(
        parameters, lightgbm.Dataset(rows, truths, weight=weights, init_score=start), trees
    )


def best_columns(
    columns: ForestColumns, truths: NDArray, weights: NDArray, count: int
) -> list[str]:
    """Return the names of the columns by which a small forest gains most."""
    gains = _boost(columns, truths, weights, 50, 0.25).feature_importance("gain")
    return [list(columns)[i] for i in np.argsort(-gains, kind="stable")[:count]]


def grow_forest(
    columns: ForestColumns,
    truths: NDArray,
    weights: NDArray,
    *,
    trees: int,
    rate: float,
    start: NDArray | None = None,
) -> Model:
    """Return a forest that predicts the log odds of the truths, which are from 0 to 1.

    With `start`, it predicts what is to be added to those log odds.
    """
    booster = _boost(columns, truths, weights, trees, rate, start)
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    features, thresholds = np.zeros((2, len(roots), 2**_DEPTH - 1))
    values = np.zeros((len(roots), 2 ** (_DEPTH + 1) - 1))
    for number, root in enumerate(roots):
        _unfold(root, 0, features[number], thresholds[number], values[number])
    return forest(list(columns), features, thresholds, values)


def _unfold(node: dict[str, Any], place: int, features: Any, thresholds: Any, values: Any) -> None:
    """Write one of LightGBM's nodes and those under it into the arrays of a complete tree.

    A leaf above the last level becomes a subtree with the same value throughout.
    """
    values[place] = node.get("leaf_value", node.get("internal_value"))
    if place < len(features):
        features[place], thresholds[place] = node.get("split_feature", 0), node.get("threshold", 0)
        for child, side in enumerate(("left_child", "right_child"), start=2 * place + 1):
            _unfold(node.get(side, node), child, features, thresholds, values)
