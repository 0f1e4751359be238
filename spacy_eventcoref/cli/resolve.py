from enum import Enum
from typing import Annotated

import typer

from ..base_model import BASE_MODEL
from ..formats.files import open_output
from ..formats.inputs import read_inputs
from ..formats.jsonl import format_document
from ..report.text import format_events, format_hierarchy
from .options import (
    Code,
    Features,
    Inputs,
    Model,
    Output,
    Pipeline,
    Quiet,
    Seed,
    Settings,
    start_job,
    tell,
)


class Format(str, Enum):
    JSONL = "jsonl"
    TEXT = "text"
    HIERARCHY = "hierarchy"


def resolve(
    inputs: Inputs,
    output: Output = None,
    model: Model = None,
    settings: Settings = None,
    seed: Seed = None,
    output_format: Annotated[
        Format, typer.Option("--format", help="jsonl for programs; text or hierarchy for people.")
    ] = Format.JSONL,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
    quiet: Quiet = False,
) -> None:
    """Say which mentions in a collection of documents are the same event."""
    documents = read_inputs(inputs, warn=tell, output=output)
    with open_output(output) as file:
        job = start_job(pipeline, model, settings, seed, code, features)
        records = job.annotate(documents, progress=not quiet)
        resolved, _ = job.resolver.resolve(records, progress=not quiet)
        if output_format is Format.TEXT:
            lines = format_events(documents, resolved)
        elif output_format is Format.HIERARCHY:
            lines = format_hierarchy(documents, resolved)
        else:
            lines = map(format_document, (document.id for document in documents), resolved)
        file.writelines(f"{line}\n" for line in lines)
