"""TF-IDF vectors from shipped document frequencies.

Frequencies from the collection itself would say nothing for two documents, would discount the
very words of a story that fills the collection, and would change with every new document.
"""

import math
from collections.abc import Mapping
from functools import cache

from ..tables import DATA, read_table

FORMAT = 1


@cache
def _background() -> tuple[int, dict[str, int]]:
    table = read_table(DATA / "background.msgpack.gz", FORMAT)
    return table["documents"], table["frequencies"]


def rarity(term: str) -> float:
    n_documents, frequencies = _background()
    return math.log((n_documents + 2) / (frequencies.get(term, 0) + 1))


def term_vector(terms: Mapping[str, int]) -> dict[str, float]:
    """A vector of length 1, or an empty one."""
    weights = {term: (1 + math.log(count)) * rarity(term) for term, count in terms.items()}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}
