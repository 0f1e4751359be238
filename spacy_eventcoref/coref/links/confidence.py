"""What a mention's confidence is predicted from."""

import numpy as np

from .matrices import Rows
from .merging import ScoredPairs
from .passes import ForestColumns
from .table import MentionTable

_TRAITS = ("sentence", "typed", "reporting", "noun", "plural", "rarity")


def describe_links(table: MentionTable, labels: Rows, pairs: ScoredPairs) -> ForestColumns:
    """Return each mention's traits, and how its scores divide between its event and others."""
    a, b, chances, _ = pairs
    rows, both = np.concatenate([a, b]), np.tile(chances, 2)
    inside = np.tile(labels[a] == labels[b], 2)
    sizes = np.bincount(labels)[labels]
    best_inside, best_outside = np.zeros((2, len(labels)))
    np.maximum.at(best_inside, rows[inside], both[inside])
    np.maximum.at(best_outside, rows[~inside], both[~inside])
    scored = np.bincount(rows, inside, len(labels))
    mean = np.bincount(rows, both * inside, len(labels)) / scored.clip(min=1)
    columns = {
        "size": sizes,
        "mean_inside": mean,
        "event_mean": np.bincount(labels, mean)[labels] / sizes,
        "share_scored": scored / (sizes - 1).clip(min=1),
        "best_inside": best_inside,
        "best_outside": best_outside,
        "total_outside": np.bincount(rows, both * ~inside, len(labels)),
        "detail": np.array([profile.detail for profile in table.profiles]),
        **{name: table.traits[name] for name in _TRAITS},
    }
    return {name: values.astype(np.float32) for name, values in columns.items()}
