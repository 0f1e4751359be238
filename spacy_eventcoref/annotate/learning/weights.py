"""A Thinc model's weights as plain data."""

from typing import Any

import numpy as np


def with_dtype(saved: dict[str, Any], dtype: str) -> dict[str, Any]:
    """Return the result of `Model.to_dict`, with its parameters converted."""
    params = [
        {name: None if array is None else np.array(array, dtype) for name, array in node.items()}
        for node in saved["params"]
    ]
    return {**saved, "params": params}
