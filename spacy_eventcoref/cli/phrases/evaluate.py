import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from ...errors import EventCorefError
from ...io.writing import open_output
from ...phrases.evaluation.confusion import check_picture, draw_confusions
from ...phrases.evaluation.scoring import Gold, evaluate_phrases
from ...phrases.evaluation.summary import format_phrase_scores, summarise_phrases
from ...phrases.formats.concordance import read_labels
from ...phrases.formats.parallel import read_parallel, read_span_labels
from .options import SourceFile, TargetFile, protect, tell_ignored


def evaluate(
    target: TargetFile,
    gold: Annotated[Path, typer.Option(help="Supervised span labels, as from `phrases parse`.")],
    labels: Annotated[
        list[Path] | None, typer.Argument(help="Labels files. With none, the baselines alone.")
    ] = None,
    source: SourceFile = None,
    phrase: Annotated[
        list[str] | None, typer.Option(help="A phrase for the table of tags used. May be repeated.")
    ] = None,
    confusion: Annotated[
        Path | None, typer.Option(help="Draw the confusion matrices: .png, .svg or .pdf.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the figures here, as JSON.")
    ] = None,
) -> None:
    """Score labels files against supervised labels, beside the baselines."""
    labels = labels or []
    protect([*labels, source, target, gold], [output, confusion])
    if confusion:
        check_picture(confusion)
        if not labels:
            raise EventCorefError("A confusion matrix needs a labels file. Give one.")
    if phrase and not labels:
        tell_ignored(["--phrase"], "without a labels file")
    with ExitStack() as outputs:
        figures = output and outputs.enter_context(open_output(output))
        picture = confusion and outputs.enter_context(open_output(confusion, binary=True))
        pairs = read_parallel(source, target, None)
        spans = Gold(pairs, read_span_labels(gold, pairs, target))
        systems = {str(path): spans.tags_from(read_labels(path), str(path)) for path in labels}
        evaluation = evaluate_phrases(spans, systems, phrase or [])
        typer.echo("\n".join(format_phrase_scores(evaluation)))
        if figures:
            figures.write(json.dumps(summarise_phrases(evaluation), indent=2) + "\n")
        if picture and confusion:
            picture.write(draw_confusions(evaluation, confusion.suffix))
