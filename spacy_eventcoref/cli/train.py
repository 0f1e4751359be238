from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..errors import BadInputError
from ..formats.columns import Columns
from ..formats.corpora.reading import read_corpus
from ..io.writing import open_output, refuse_overwriting
from ..pipeline.base_model import BASE_MODEL
from ..run.job import Job
from ..store.connections import refuse_overwriting_store
from .options import DateColumn, IdColumn, Order, Pipeline, Quiet, TextColumn, tell


def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="The file for the weights.")],
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(help="Corpora that `evaluate` reads, such as gold JSON Lines."),
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Learn this store's corrections, on top of the corpora or the shipped weights.",
        ),
    ] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: Pipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Train the model `links` on corpora or corrections. Of ECB+ it takes the train split."""
    from ..coref.links.adapting import adapt
    from ..coref.links.boosting import import_lightgbm
    from ..coref.links.scorer import shipped_scorer
    from ..coref.links.training import fit
    from ..evaluation.annotation import prepare
    from ..store.lessons import read_lessons

    if not (corpora or store):
        raise BadInputError("Name a corpus to train on, or a store with corrections in --store.")
    import_lightgbm()
    for corpus in corpora or ():
        refuse_overwriting(corpus, output)
    if store:
        refuse_overwriting_store(store, output)
    lessons = list(read_lessons(store)) if store else []
    if store and not lessons:
        raise BadInputError(
            f"{store} has no correction of events. Make some with merge and detach."
        )
    columns = Columns(text_column, id_column, date_column, date_order)
    read = partial(read_corpus, default_split="train", columns=columns, warn=tell, output=output)
    golds = [read(corpus, None, None)[1] for corpus in corpora or ()]
    with open_output(output, binary=True) as file:
        if golds:
            job = Job(pipeline, model="links")
            views = [job.annotate_both(gold, progress=not quiet) for gold in golds]
            scorer = fit(prepare(golds, views))
        else:
            scorer = shipped_scorer()
        file.write((adapt(scorer, lessons) if lessons else scorer).to_bytes())
