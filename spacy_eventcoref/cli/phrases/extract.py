from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ...errors import EventCorefError
from ...formats.columns import Columns
from ...phrases.aligned import MAX_WORDS, find_sides
from ...phrases.concordance import CONTEXT_WORDS, MOST_CONTEXT_WORDS, collect_edges
from ...phrases.extraction import aligned_edges
from ...phrases.formats.concordance import format_concordance
from ...phrases.formats.parallel import read_parallel
from ...phrases.spans import doc_edges
from ...phrases.suggesters import find_suggester
from ...pipeline.base_model import BASE_MODEL
from ...run.phrase_texts import load_pipeline, read_docs
from ..options import DateColumn, IdColumn, Order, Output, Quiet, TextColumn, tell
from .options import (
    TARGET_HELP,
    Alignments,
    SourceFile,
    SuggesterName,
    TextInputs,
    TextPipeline,
    column_options,
    open_data,
    protect,
    tell_ignored,
)


def extract(
    inputs: TextInputs = None,
    output: Output = None,
    source: SourceFile = None,
    target: Annotated[Path | None, typer.Option(help=TARGET_HELP)] = None,
    alignments: Alignments = None,
    side: Annotated[
        str | None,
        typer.Option(help="For a parallel corpus, the phrases': target (default), source or both."),
    ] = None,
    context_side: Annotated[
        str | None, typer.Option(help="Likewise the contexts'. By default the phrases'.")
    ] = None,
    suggester: SuggesterName = None,
    max_words: Annotated[
        int | None,
        typer.Option(min=1, help=f"The longest aligned span ({MAX_WORDS}) or n-gram (3)."),
    ] = None,
    context_words: Annotated[
        int, typer.Option(min=1, max=MOST_CONTEXT_WORDS, help="On each side.")
    ] = CONTEXT_WORDS,
    lowercase: Annotated[
        bool | None,
        typer.Option(
            "--lowercase/--keep-case", help="By default text is lowercased, a parallel corpus not."
        ),
    ] = None,
    clamp_pos: Annotated[
        bool, typer.Option("--clamp-pos", help="Clamp single words to their parts of speech.")
    ] = False,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: TextPipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Write a concordance: the phrases of a text or a parallel corpus, with their contexts."""
    protect((source, target, alignments), [output])
    columns = Columns(text_column, id_column, date_column, date_order)
    with open_data(output) as file:
        if inputs and not (source or target or alignments or side or context_side):
            spans = find_suggester(suggester or "auto", max_words)
            nlp = load_pipeline(pipeline, with_events=suggester == "events")
            ids, docs = read_docs(inputs, nlp, columns, warn=tell, output=output)
            edges = doc_edges(
                tqdm(docs, desc="Reading", total=len(ids), unit="doc", disable=quiet),
                spans,
                context_words=context_words,
                lowercase=lowercase is not False,
                clamp_pos=clamp_pos,
            )
        elif source and target and alignments and not (inputs or suggester):
            tell_ignored(column_options(columns), "for a parallel corpus")
            if pipeline != BASE_MODEL and not clamp_pos:
                tell_ignored(["--pipeline"], "for a parallel corpus without --clamp-pos")
            found = aligned_edges(
                phrase_sides=find_sides(side or "target"),
                context_sides=find_sides(context_side or side or "target"),
                pairs=read_parallel(source, target, alignments),
                max_words=max_words or MAX_WORDS,
                context_words=context_words,
                lowercase=bool(lowercase),
                tagger=load_pipeline(pipeline) if clamp_pos else None,
            )
            edges = tqdm(found, desc="Extracting", unit=" spans", disable=quiet)
        else:
            raise EventCorefError(
                "Give either text files (with --suggester), or a parallel corpus in --source, "
                "--target and --alignments (with --side and --context-side)."
            )
        concordance = collect_edges(edges)
        if not len(concordance):
            raise EventCorefError("The input has no phrase. Check the files and the options.")
        file.writelines(format_concordance(concordance))
    if not quiet:
        tell(f"Wrote {len(concordance):,} edges of {len(concordance.phrases):,} phrases.")
