from typing import Annotated

import typer

from ...errors import EventCorefError
from ...pipeline.base_model import BASE_MODEL
from ...run.reannotation import reannotate_store
from ...wording import counted
from ..options import Code, Features, Model, ModelSettings, Pipeline, Quiet, make_recipe, tell
from .options import Store, Timeout


def reannotate(
    store: Store,
    keep_mentions: Annotated[
        bool, typer.Option("--keep-mentions", help="Detect none, and describe the stored ones.")
    ] = False,
    memory_size: Annotated[
        int | None, typer.Option(min=0, help="How many earlier documents a mention can link to.")
    ] = None,
    memory_days: Annotated[
        int | None, typer.Option(min=0, help="Link only to documents dated within so many days.")
    ] = None,
    model: Model = None,
    settings: ModelSettings = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
    timeout: Timeout = None,
    quiet: Quiet = False,
) -> None:
    """Read a store's texts again with today's pipeline. Every id stays valid."""
    tally = reannotate_store(
        store,
        make_recipe(pipeline, model, settings, None, code, features),
        memory_size=memory_size,
        memory_days=memory_days,
        keep_mentions=keep_mentions,
        timeout=timeout,
        warn=tell,
        progress=not quiet,
    )
    if not quiet:
        tell(f"Read {counted(tally.read, 'document')} again.")
    if tally.kept:
        tell(f"The stored mentions of {counted(tally.kept, 'document')} were kept, not detected.")
    if tally.skipped:
        raise EventCorefError(
            f"documents skipped: {tally.skipped}. They stay as they were, and the rest is done."
        )
