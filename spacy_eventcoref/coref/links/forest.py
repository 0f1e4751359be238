"""Boosted trees, stored as arrays behind a Thinc layer."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model

from ...kernels._pairs import forest_scores
from .matrices import Floats


def forest(names: Sequence[str], features: Any, thresholds: Any, values: Any) -> Model:
    """Return a layer that turns rows with the named columns into log odds.

    The kernel `forest_scores` explains the arrays.
    """
    attrs = {
        "names": list(names),
        "features": np.array(features, dtype=np.intc),
        "thresholds": np.array(thresholds, dtype=np.float32),
        "values": np.array(values, dtype=np.float32),
    }
    return Model("forest", _forward, attrs=attrs)


def is_sound(model: Model) -> bool:
    """Return whether a forest's arrays are complete trees over its columns, with finite values."""
    features, thresholds, values = (model.attrs[n] for n in ("features", "thresholds", "values"))
    if features.ndim != 2 or not features.size:
        return False
    trees, nodes = features.shape
    return bool(
        nodes & (nodes + 1) == 0
        and (thresholds.shape, values.shape) == ((trees, nodes), (trees, 2 * nodes + 1))
        and 0 <= features.min() <= features.max() < len(model.attrs["names"])
        and np.isfinite(values).all()
        and not np.isnan(thresholds).any()
    )


def _forward(model: Model, rows: Floats, is_train: bool) -> tuple[Floats, Callable[..., Any]]:
    arrays = (model.attrs[name] for name in ("features", "thresholds", "values"))
    return forest_scores(np.ascontiguousarray(rows.T), *arrays), lambda _: []


def contributions(model: Model, row: Floats) -> dict[str, float]:
    """Return what each column adds to a row's log odds.

    That is the change in each tree's mean value at its splits on the column.
    """
    features, thresholds, values = (model.attrs[n] for n in ("features", "thresholds", "values"))
    trees, nodes = np.arange(len(values)), np.zeros(len(values), dtype=int)
    totals = np.zeros(len(row))
    while nodes[0] < features.shape[1]:
        columns = features[trees, nodes]
        children = 2 * nodes + 1 + (row[columns] > thresholds[trees, nodes])
        np.add.at(totals, columns, values[trees, children] - values[trees, nodes])
        nodes = children
    return dict(zip(model.attrs["names"], totals.tolist(), strict=True))


def mean_forest(models: Sequence[Model]) -> Model:
    """Return one forest that gives the mean log odds of several over the same columns."""
    features, thresholds, values = (
        np.concatenate([model.attrs[name] for model in models])
        for name in ("features", "thresholds", "values")
    )
    return forest(models[0].attrs["names"], features, thresholds, values / len(models))
