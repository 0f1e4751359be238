"""`eventcoref resolve` as a function."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import EventCorefError
from ..formats.inputs import read_values
from ..formats.json_output import format_document
from ..pipeline.base_model import BASE_MODEL
from .driver import Collection
from .options import columns_for, recipe_for
from .workers import open_workers


def resolve_documents(
    documents: Iterable[str | Mapping[str, Any]],
    *,
    pipeline: str | Path = BASE_MODEL,
    model: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int | None = None,
    date_order: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Resolve a collection here, in `workers` processes, or on the cluster at `scheduler`.

    A document is a text, or a dict like a line of JSON Lines. All work is done when this returns.
    The results are read from a temporary file, as dicts like the lines that the command writes.
    """
    if hasattr(documents, "columns"):
        raise EventCorefError('A table yields only its column names. Give df.to_dict("records").')
    if isinstance(documents, str | Mapping) or not isinstance(documents, Iterable):
        raise EventCorefError("resolve_documents takes texts or dicts. Put this one in a list.")
    recipe, columns = recipe_for(pipeline, model, settings, seed), columns_for(date_order)
    warn = partial(warnings.warn, stacklevel=2)
    collection = Collection()
    with open_workers(workers, scheduler, warn) as run_all:
        collection.resolve(read_values(documents, columns, warn), recipe, run_all, progress=False)
    return (json.loads(format_document(given.id, result)) for given, result in collection)
