import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import EventCorefError
from ..evaluation import protocol
from ..evaluation.feeds import evaluate_feed
from ..evaluation.summary import format_summary, summarise
from ..formats.columns import Columns
from ..formats.corpora.feeds import read_labelled_feed
from ..formats.corpora.reading import read_corpus
from ..io.writing import check_writable, open_output, refuse_overwriting
from ..pipeline.base_model import BASE_MODEL
from .options import (
    Code,
    DateColumn,
    Features,
    IdColumn,
    Model,
    ModelSettings,
    Order,
    Pipeline,
    Quiet,
    Seed,
    TextColumn,
    make_recipe,
    tell,
)


class Mentions(str, Enum):
    GOLD = "gold"
    PREDICTED = "predicted"


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(help="ECB+, GVC, WEC-Eng, MEANTIME, TempEval-3, a feed, or your own.")
    ],
    split: Annotated[
        str | None, typer.Option(help="train, dev, test or all. By default test.")
    ] = None,
    mentions: Annotated[
        Mentions | None,
        typer.Option(
            help="Resolve the corpus's mentions (the default), or the detector's (that of feeds)."
        ),
    ] = None,
    model: Model = None,
    settings: ModelSettings = None,
    seed: Seed = None,
    sentences: Annotated[
        Path | None, typer.Option(help="ECB+'s list of annotated sentences, if not beside it.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the figures here, as JSON.")
    ] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
    quiet: Quiet = False,
) -> None:
    """Score a model on an annotated corpus, and print the protocol with the figures."""
    for source in filter(None, (corpus, sentences)):
        refuse_overwriting(source, output)
    columns = Columns(text_column, id_column, date_column, date_order)
    recipe = make_recipe(pipeline, model, settings, seed, code, features)
    check_writable(output)
    if feed := read_labelled_feed(corpus, columns, tell):
        if split not in (None, "all"):
            raise EventCorefError(f"{corpus}: this corpus has no splits. Leave out --split.")
        given = mentions is Mentions.GOLD
        summary = evaluate_feed(
            recipe.start(), str(corpus), feed, gold_mentions=given, progress=not quiet
        )
    else:
        name, gold = read_corpus(
            corpus, split, sentences, columns=columns, warn=tell, output=output
        )
        given = mentions is not Mentions.PREDICTED
        summary = summarise(
            protocol.evaluate(recipe.start(), name, gold, gold_mentions=given, progress=not quiet)
        )
    typer.echo("\n".join(format_summary(summary)))
    if output is not None:
        with open_output(output) as file:
            file.write(json.dumps(summary, indent=2) + "\n")
