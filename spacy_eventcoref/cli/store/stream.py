import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ...errors import EventCorefError
from ...formats.columns import Columns
from ...formats.fields import PassedOverError
from ...formats.inputs import read_arrivals
from ...formats.json_output import format_document
from ...formats.meta_choice import MetaChoice
from ...formats.undated import DateWatch
from ...io.files import STDIN
from ...pipeline.base_model import BASE_MODEL
from ...records import InputDocument
from ...run.stream import BadDocumentError, Ingestion
from ..options import (
    Code,
    DateColumn,
    Features,
    IdColumn,
    Meta,
    Model,
    ModelSettings,
    Order,
    Pipeline,
    Seed,
    TextColumn,
    TitleColumn,
    make_recipe,
    tell,
)
from .options import Timeout


def stream(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Files, folders or patterns to take in place of stdin, in order."),
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The SQLite file. By default the pipeline's, if any."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Stop at the first bad line.")] = False,
    memory_size: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Link only to so many of the latest documents. By default to the whole store, "
            "or without one to 5,000.",
        ),
    ] = None,
    memory_days: Annotated[
        int | None, typer.Option(min=0, help="Link only to documents dated within so many days.")
    ] = None,
    timeout: Timeout = None,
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
) -> None:
    """Answer each JSON line of stdin with its events, as soon as the document is stored."""
    recipe = make_recipe(pipeline, model, settings, seed, code, features)
    ingestion = Ingestion(recipe, store, memory_size, memory_days, timeout)
    columns = Columns(text_column, id_column, date_column, date_order, title_column)
    dates, choice = DateWatch(columns, tell), MetaChoice(meta)
    skipped = passed_over = answered = 0
    with closing(ingestion):
        for found in read_arrivals(inputs or [STDIN], columns, tell, dates):
            if isinstance(found, EventCorefError):
                error: EventCorefError | None = found
            else:
                error = _answer(ingestion, found[0], choice(found[1]))
            if error is None:
                answered += 1
                continue
            if strict:
                raise error
            tell(f"Skipped {error}")
            passed_over += isinstance(error, PassedOverError)
            skipped += not isinstance(error, PassedOverError)
    dates.report()
    choice.report(tell)
    if passed_over and not (answered or skipped):
        raise EventCorefError("no document had a text, so nothing was answered.")
    if skipped:
        raise EventCorefError(f"bad lines or files skipped: {skipped}. The rest was answered.")


def _answer(ingestion: Ingestion, place: str, document: InputDocument) -> EventCorefError | None:
    """Print the document's answer, or else return why it cannot be read."""
    try:
        resolved = ingestion.answer(document)
    except BadDocumentError as error:
        return EventCorefError(f"{place}: {error}")
    ingestion.warn_if_not_english(document, tell)
    # In one write, so that a consumer never sees half a line.
    sys.stdout.write(f"{format_document(document, resolved)}\n")
    sys.stdout.flush()
    return None
