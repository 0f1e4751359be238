import json
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ...errors import EventCorefError
from ...formats.columns import Columns
from ...phrases.evaluation.summary import format_similar
from ...phrases.settings import LIST_MAX_WORDS, LIST_MIN_COUNT
from ...pipeline.base_model import BASE_MODEL
from ...pipeline.phrase_labeler import index_phrases
from ...run.phrase_texts import load_pipeline, read_docs
from ..options import DateColumn, IdColumn, Order, Quiet, TextColumn, tell
from .options import TextInputs, TextPipeline, open_data, tell_ignored, telling_warnings

_LABEL = "PHRASE"


def expand(
    inputs: TextInputs = None,
    like: Annotated[
        list[str] | None, typer.Option(help="A phrase of the kind wanted. May be repeated.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="A phrase to leave out. May be repeated.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most phrases to find.")] = 20,
    patterns: Annotated[
        Path | None, typer.Option(help="Also write the list here, as SpanRuler patterns.")
    ] = None,
    label: Annotated[str, typer.Option(help="The patterns' label.")] = _LABEL,
    max_words: Annotated[int, typer.Option(min=1, help="The longest phrase.")] = LIST_MAX_WORDS,
    min_count: Annotated[
        int, typer.Option(min=1, help="Leave out rarer phrases.")
    ] = LIST_MIN_COUNT,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: TextPipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Grow a list: find the phrases of your text that are used like the given ones."""
    if not (inputs and like and all(map(str.strip, [*like, *(exclude or []), label]))):
        raise EventCorefError(
            "Give text files and a few phrases, none empty: news/ --like killed --like wounded."
        )
    if label != _LABEL and not patterns:
        tell_ignored(["--label"], "without --patterns")
    with open_data(patterns) if patterns else nullcontext() as file, telling_warnings():
        nlp = load_pipeline(pipeline)
        columns = Columns(text_column, id_column, date_column, date_order)
        ids, docs = read_docs(inputs, nlp, columns, warn=tell, output=patterns)
        shown = tqdm(docs, desc="Reading", total=len(ids), unit="doc", disable=quiet)
        index = index_phrases(shown, nlp, max_words=max_words, min_count=min_count)
        found = index.similar(like, limit, exclude=exclude or ())
        if file:
            file.writelines(f"{json.dumps(p)}\n" for p in index.patterns(label, [*like, *found]))
    if not found:
        tell("No other phrase shares their contexts. Give more text, or a lower --min-count.")
    elif str(patterns) != "-":
        with open_data(None) as table:
            table.writelines(f"{line}\n" for line in format_similar(found))
