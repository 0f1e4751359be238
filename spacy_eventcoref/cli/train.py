from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..formats.columns import Columns
from ..formats.corpora.reading import read_corpus
from ..io.writing import open_output, refuse_overwriting
from ..pipeline.base_model import BASE_MODEL
from ..run.job import Job
from .options import DateColumn, IdColumn, Order, Pipeline, Quiet, TextColumn, tell


def train(
    corpora: Annotated[
        list[Path], typer.Argument(help="Corpora that `evaluate` reads, such as gold JSON Lines.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file for the weights.")],
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: Pipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Train the model `links` on annotated documents. Of ECB+ it takes the train split."""
    from ..coref.links.boosting import import_lightgbm
    from ..coref.links.training import fit
    from ..evaluation.annotation import prepare

    import_lightgbm()
    for corpus in corpora:
        refuse_overwriting(corpus, output)
    columns = Columns(text_column, id_column, date_column, date_order)
    read = partial(read_corpus, default_split="train", columns=columns, warn=tell, output=output)
    golds = [read(corpus, None, None)[1] for corpus in corpora]
    with open_output(output, binary=True) as file:
        job = Job(pipeline, model="links")
        prepared = prepare(golds, [job.annotate_both(gold, progress=not quiet) for gold in golds])
        file.write(fit([each for corpus in prepared for each in corpus.collections]).to_bytes())
