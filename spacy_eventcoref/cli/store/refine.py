from collections import Counter
from typing import Annotated

import typer

from ...pipeline.base_model import BASE_MODEL
from ...store.store import EventStore, open_with_resolver
from ..options import Code, Model, ModelSettings, Pipeline, Quiet, make_recipe, tell
from .options import Store, Timeout


def refine(
    store: Store,
    last: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the last N documents.")
    ] = None,
    model: Model = None,
    settings: ModelSettings = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    timeout: Timeout = None,
    quiet: Quiet = False,
) -> None:
    """Re-cluster a store with hindsight, keeping ids wherever it can. It knows its own model."""
    if model or settings or pipeline != BASE_MODEL:
        job = make_recipe(pipeline, model, settings, None, code, None).start()
        opened = open_with_resolver(store, job.resolver, timeout)
    else:
        opened = EventStore(store, timeout=timeout)
    with opened:
        kinds = Counter(change.kind for change in opened.refine(last=last, progress=not quiet))
    if not quiet:
        tell(f"Events merged: {kinds['merged']}, split: {kinds['split']}, new: {kinds['new']}.")
