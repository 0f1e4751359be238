"""The column that keeps what a document was to its story on arrival."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec

from ..records import Novelty


def dump_novelty(novelty: Novelty | None, ids: Mapping[str, str]) -> str | None:
    """Return the column. `ids` has the id under which each of the document's events was stored."""
    if novelty is None:
        return None
    updates = tuple(replace(u, event=ids[u.event]) for u in novelty.updates if u.event in ids)
    return msgspec.json.encode(replace(novelty, updates=updates)).decode()


def read_novelty(column: str | None) -> Novelty | None:
    return None if column is None else msgspec.json.decode(column, type=Novelty)
