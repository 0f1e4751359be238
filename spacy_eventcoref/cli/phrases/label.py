from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ...errors import EventCorefError
from ...formats.columns import Columns
from ...phrases.formats.concordance import format_labels, read_concordance
from ...phrases.models.saving import MODEL_FILE, read_model, shipped_model
from ...phrases.spans import label_spans
from ...phrases.suggesters import find_suggester, suggest
from ...pipeline.base_model import BASE_MODEL
from ...run.phrase_texts import format_phrases, load_pipeline, read_docs
from ..options import DateColumn, IdColumn, Order, Output, Quiet, TextColumn, tell
from .options import (
    SuggesterName,
    TextInputs,
    TextPipeline,
    column_options,
    given_options,
    open_data,
    protect,
)


def label(
    inputs: TextInputs = None,
    output: Output = None,
    concordance: Annotated[
        Path | None, typer.Option(help="Label this concordance's edges, not text.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="A model's folder. By default the shipped English model.")
    ] = None,
    suggester: SuggesterName = None,
    max_words: Annotated[int | None, typer.Option(min=1, help="The longest n-gram (3).")] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: TextPipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Label the phrases of a text as JSON Lines, or a concordance as a labels file."""
    if bool(inputs) == bool(concordance):
        raise EventCorefError("Give either text files or --concordance.")
    columns = Columns(text_column, id_column, date_column, date_order)
    chosen = None if pipeline == BASE_MODEL else pipeline
    for_text = given_options(suggester=suggester, max_words=max_words, pipeline=chosen)
    if concordance and (flags := for_text + column_options(columns)):
        raise EventCorefError(
            f"A concordance has its phrases already. Leave out {', '.join(flags)}, "
            "or give text files instead."
        )
    protect([concordance, model, model and model / MODEL_FILE], [output])
    trained = read_model(model) if model else shipped_model()
    with open_data(output) as file:
        if concordance:
            edges = read_concordance(concordance, trained.tags)
            trained.check_shape(edges.shape, str(concordance))
            file.writelines(format_labels(edges, trained.label(edges)))
            return
        spans = find_suggester(suggester or "auto", max_words)
        nlp = load_pipeline(pipeline, with_events=suggester == "events")
        if not model and nlp.lang != "en":
            raise EventCorefError(
                f"The shipped model is for English, not '{nlp.lang}'. Give your own in --model."
            )
        ids, docs = read_docs(inputs or [], nlp, columns, warn=tell, output=output)
        for doc_id, doc in zip(tqdm(ids, "Reading", unit="doc", disable=quiet), docs, strict=True):
            bounds = suggest(spans, doc)
            file.write(format_phrases(doc_id, doc, bounds, label_spans(doc, bounds, trained)))
