"""TF-IDF vectors from shipped document frequencies.

Frequencies from the collection itself would say nothing for two documents, would discount the
very words of a story that fills the collection, and would change with every new document.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ..io.tables import DATA, read_table

FORMAT = 1


@cache
def _background() -> tuple[int, dict[str, int]]:
    table = read_table(DATA / "background.msgpack.gz", FORMAT)
    return table["documents"], table["frequencies"]


def rarities(terms: Iterable[str]) -> NDArray[np.float64]:
    """Return each term's inverse document frequency."""
    n_documents, frequencies = _background()
    counts = np.fromiter(map(frequencies.get, terms, repeat(0)), np.float64)
    return np.log((n_documents + 2) / (counts + 1))


def is_unknown(term: str) -> bool:
    """Return whether none of the background's documents has a term."""
    return term not in _background()[1]


def term_vector(terms: Mapping[str, int]) -> dict[str, float]:
    """Return the TF-IDF vector of term counts, which has length 1 or is empty."""
    weights = (1 + np.log(np.fromiter(terms.values(), np.float64))) * rarities(terms)
    return dict(zip(terms, (weights / np.linalg.norm(weights)).tolist(), strict=True))


def cosines(terms: Mapping[str, int], others: Iterable[Mapping[str, int]]) -> list[float]:
    """Return the cosine of some term counts with each of the others."""
    vector = term_vector(terms)
    return [
        sum(weight * vector.get(term, 0.0) for term, weight in term_vector(other).items())
        for other in others
    ]
