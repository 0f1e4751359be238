import sys
from pathlib import Path
from typing import Annotated

import typer

from ...coref.online.memory import Arrival, Memory, ProcessMemory
from ...coref.online.window import Limits
from ...coref.registry import DEFAULT_MEMORY_SIZE
from ...errors import EventCorefError
from ...formats.columns import Columns
from ...formats.inputs import read_arrivals
from ...formats.json_output import format_document
from ...io.files import STDIN
from ...io.messages import at
from ...pipeline.base_model import BASE_MODEL
from ...store.store import recorded_resolver
from ...store.stream import StoreMemory
from ..options import (
    Code,
    DateColumn,
    Features,
    IdColumn,
    Model,
    Order,
    Pipeline,
    Seed,
    Settings,
    TextColumn,
    make_recipe,
    tell,
)


def stream(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Files, folders or patterns to take in place of stdin, in order."),
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The store's SQLite file. Without it, nothing is kept."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Stop at the first bad line.")] = False,
    memory_size: Annotated[
        int, typer.Option(min=0, help="How many recent documents a new one can link to.")
    ] = DEFAULT_MEMORY_SIZE,
    memory_days: Annotated[
        int | None, typer.Option(min=0, help="Link only to documents dated within so many days.")
    ] = None,
    model: Model = None,
    settings: Settings = None,
    seed: Seed = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
) -> None:
    """Answer each JSON line of stdin with its events, as soon as the document is stored."""
    recorded = None
    if store is not None and model is None and pipeline == BASE_MODEL:
        recorded = recorded_resolver(store, seed)
    job = make_recipe(pipeline, model, settings, seed, code, features).start()
    resolver, limits = recorded or job.resolver, Limits(memory_size, memory_days)
    job.require_features(getattr(resolver.model, "features", ()))
    memory: Memory = (
        ProcessMemory(resolver, limits) if store is None else StoreMemory(store, resolver, limits)
    )
    columns, skipped = Columns(text_column, id_column, date_column, date_order), 0
    for found in read_arrivals(inputs or [STDIN], columns, tell):
        try:
            if isinstance(found, EventCorefError):
                raise found
            place, document = found
            with at(place):
                record = job.annotate_and_forget(document)
        except EventCorefError as error:
            if strict:
                raise
            tell(f"Skipped {error}")
            skipped += 1
        else:
            resolved = memory.link(Arrival(document.id, document.text, record))
            # In one write, so that a consumer never sees half a line.
            sys.stdout.write(f"{format_document(document.id, resolved)}\n")
            sys.stdout.flush()
    if skipped:
        raise EventCorefError(f"bad lines or files skipped: {skipped}. The rest was answered.")
