"""`eventcoref resolve` as a function."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ..base_model import BASE_MODEL
from ..errors import EventCorefError
from ..formats.inputs import read_values
from ..formats.jsonl import format_document
from ..recipe import Recipe
from .driver import Collection
from .workers import open_workers


def resolve_documents(
    documents: Iterable[str | Mapping[str, Any]],
    *,
    pipeline: str | Path = BASE_MODEL,
    model: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Resolve a collection here, in `workers` processes, or on the cluster at `scheduler`.

    A document is a text, or a dict like a line of JSON Lines. All work is done when this returns.
    The results are read from a temporary file, as dicts like the lines that the command writes.
    """
    if isinstance(documents, str | Mapping):
        raise EventCorefError("resolve_documents takes several documents. Put this one in a list.")
    warn = partial(warnings.warn, stacklevel=2)
    recipe = Recipe(str(pipeline), model, settings, seed)
    collection = Collection()
    with open_workers(workers, scheduler, warn) as run_all:
        collection.resolve(read_values(documents, warn), recipe, run_all, progress=False)
    return (json.loads(format_document(given.id, result)) for given, result in collection)
