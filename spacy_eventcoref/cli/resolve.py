from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..coref.filters import Filter
from ..formats.columns import Columns
from ..formats.inputs import iterate_inputs
from ..formats.meta_choice import MetaChoice
from ..formats.one_file import read_files
from ..formats.outputs import (
    Format,
    check_output,
    check_page,
    in_stories,
    unzip_results,
    write_each,
    write_page,
    write_parts,
)
from ..formats.undated import DateWatch
from ..pipeline.base_model import BASE_MODEL
from ..run.driver import Collection
from ..run.reading import read_on_workers
from ..run.work_folder import WorkFolder
from ..run.workers import open_workers
from ..store.connections import refuse_overwriting_store
from ..store.filling import check_fillable
from .options import (
    Code,
    DateColumn,
    Features,
    Html,
    IdColumn,
    Inputs,
    Meta,
    MinDocuments,
    Model,
    ModelSettings,
    OfParty,
    OfStatus,
    Order,
    Output,
    OutputFormat,
    Period,
    Pipeline,
    Place,
    Quiet,
    Seed,
    TextColumn,
    TitleColumn,
    Type,
    make_recipe,
    tell,
)
from .skipping import SkipBad, Skipping


def resolve(
    inputs: Inputs,
    output: Output = None,
    output_format: OutputFormat = None,
    html: Html = None,
    kind: Type = None,
    status: OfStatus = None,
    party: OfParty = None,
    place: Place = None,
    date: Period = None,
    min_documents: MinDocuments = None,
    model: Model = None,
    settings: ModelSettings = None,
    seed: Seed = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    title_column: TitleColumn = None,
    meta: Meta = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
    workers: Annotated[int, typer.Option(min=1, help="How many processes share the work.")] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://HOST:8786."),
    ] = None,
    work_dir: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep finished work here, and go on from it."),
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also fill this new store, for a stream to go on from."),
    ] = None,
    skip_bad: SkipBad = False,
    quiet: Quiet = False,
) -> None:
    """Say which mentions in a collection of documents are the same event."""
    columns = Columns(text_column, id_column, date_column, date_order, title_column)
    only = Filter(
        type=kind, status=status, party=party, place=place, date=date, min_documents=min_documents
    )
    is_by_document = check_output(output, output_format) is Format.JSONL and not only
    check_page(html, output)
    if store is not None:
        refuse_overwriting_store(store, output, html)
        check_fillable(store)
    recipe = make_recipe(pipeline, model, settings, seed, code, features)
    skipping, dates = Skipping(skip_bad), DateWatch(columns, tell)
    collection, choice = Collection(), MetaChoice(meta)
    folder = None if work_dir is None else WorkFolder(work_dir, tell)
    with open_workers(workers, scheduler, tell) as run_all:
        read = read_files if run_all is map else partial(read_on_workers, run_all)
        documents = iterate_inputs(
            inputs, columns, tell, (output, html), on_bad=skipping, dates=dates, read=read
        )
        collection.add(map(choice, documents))
    # Local workers start anew, so that they share the pipeline which is loaded by then.
    with open_workers(workers, scheduler, tell) as run_all:
        collection.resolve(
            recipe, run_all, progress=not quiet, on_bad=skipping, warn=tell, folder=folder
        )
        if is_by_document:
            write_parts(partial(collection.json_lines, run_all), output)
    if not is_by_document:
        write_each(
            collection, output, output_format, language=collection.language, warn=tell, only=only
        )
    if html is not None:
        write_page(*unzip_results(list(in_stories(collection, only))), html)
    # Last, so that a run that was killed before its end can be repeated.
    if store is not None:
        collection.fill_store(store, progress=not quiet)
    dates.report()
    choice.report(tell)
    skipping.finish()
