"""`eventcoref resolve` as a function."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from ..errors import EventCorefError
from ..formats.columns import Columns
from ..formats.inputs import read_values
from ..formats.json_output import format_document
from ..pipeline.base_model import BASE_MODEL
from ..text.dates import DateOrder
from .driver import Collection
from .recipe import Recipe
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
    if not isinstance(pipeline, str | Path):
        raise EventCorefError("Workers load the pipeline themselves. Give its name or its folder.")
    if not isinstance(seed, Integral | None):
        raise EventCorefError(f"The seed is {seed!r}. Give a whole number.")
    if date_order not in (None, *DateOrder):
        raise EventCorefError(f'date_order is {date_order!r}. Give "dmy" or "mdy".')
    columns = Columns(date_order=DateOrder(date_order) if date_order else None)
    warn = partial(warnings.warn, stacklevel=2)
    recipe = Recipe(str(pipeline), model, settings, seed)
    collection = Collection()
    with open_workers(workers, scheduler, warn) as run_all:
        collection.resolve(read_values(documents, columns, warn), recipe, run_all, progress=False)
    return (json.loads(format_document(given.id, result)) for given, result in collection)
