from typing import Annotated

import typer
from tqdm import tqdm

from ...errors import EventCorefError
from ...phrases.aligned import MAX_WORDS
from ...phrases.extraction import aligned_to_itself, parsed_spans
from ...phrases.formats.parallel import format_span_labels, read_parallel
from ...pipeline.base_model import BASE_MODEL
from ...run.phrase_texts import load_pipeline
from ..options import Output, Quiet
from .options import Alignments, SourceFile, TargetFile, TextPipeline, open_data, protect


def parse(
    target: TargetFile,
    source: SourceFile = None,
    alignments: Alignments = None,
    output: Output = None,
    max_words: Annotated[int, typer.Option(min=1, help="The longest span.")] = MAX_WORDS,
    pipeline: TextPipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Derive supervised labels for the aligned spans from a parse of the target side."""
    if bool(source) != bool(alignments):
        raise EventCorefError("Give both --source and --alignments, or neither for all n-grams.")
    protect((source, target, alignments), [output])
    pairs = read_parallel(source, target, alignments)
    if not alignments:
        pairs = list(map(aligned_to_itself, pairs))
    with open_data(output) as file:
        sentences = parsed_spans(pairs, load_pipeline(pipeline), max_words)
        shown = tqdm(sentences, "Parsing", len(pairs), unit=" sentences", disable=quiet)
        file.writelines(map(format_span_labels, shown))
