"""`eventcoref resolve` as a function."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import BadInputError, reading_input
from ..formats.inputs import read_values, refuse
from ..formats.meta_choice import MetaChoice
from ..pipeline.base_model import BASE_MODEL
from ..store.filling import check_fillable
from .driver import Collection
from .options import advising_programs, columns_for, recipe_for, warn_program
from .spool import Spool
from .work_folder import WorkFolder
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
    text_column: str | None = None,
    id_column: str | None = None,
    date_column: str | None = None,
    title_column: str | None = None,
    meta: Iterable[str] | None = None,
    skip_bad: bool = False,
    work_dir: str | Path | None = None,
    store: str | Path | None = None,
) -> Iterator[dict[str, Any]]:
    """Resolve a collection here, in `workers` processes, or on the cluster at `scheduler`.

    A document is a text, or a dict like a line of JSON Lines. All work is done when this returns.
    The results are read from a temporary file, as dicts like the lines that the command writes.
    With `skip_bad`, a bad document gives a warning and no result. `meta` names the other fields
    that come back, by default all. `work_dir` keeps finished work for a call that is repeated.
    `store` names a new store to fill with the results.
    """
    if hasattr(documents, "columns"):
        raise BadInputError('A table yields only its column names. Give df.to_dict("records").')
    if isinstance(documents, str | Mapping) or not isinstance(documents, Iterable):
        raise BadInputError("resolve_documents takes texts or dicts. Put this one in a list.")
    recipe = recipe_for(pipeline, model, settings, seed)
    columns = columns_for(
        date_order, text=text_column, id=id_column, date=date_column, title=title_column
    )
    on_bad = (lambda error: warn_program(f"Skipped {error}")) if skip_bad else refuse
    collection, choice = Collection(), MetaChoice(meta)
    if store is not None:
        check_fillable(Path(store))
    folder = None if work_dir is None else WorkFolder(Path(work_dir), warn_program)
    with (
        advising_programs(),
        reading_input(),
        open_workers(workers, scheduler, warn_program) as run_all,
    ):
        collection.add(map(choice, read_values(documents, columns, warn_program, on_bad)))
        collection.resolve(recipe, run_all, progress=False, on_bad=on_bad, folder=folder)
        parts = Spool(bytes.splitlines)
        parts.extend(part.plain for part in collection.json_lines(run_all, compress=False))
    if store is not None:
        collection.fill_store(Path(store), progress=False)
    choice.report(warn_program)
    return (json.loads(line) for lines in parts for line in lines)
