from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..base_model import BASE_MODEL
from ..formats.files import open_output
from ..formats.inputs import read_inputs
from ..formats.jsonl import format_document
from ..job import Job
from ..report.text import format_events
from .options import Model, Output, Pipeline, Quiet, Seed, tell


class Format(str, Enum):
    JSONL = "jsonl"
    TEXT = "text"


def resolve(
    inputs: Annotated[
        list[Path], typer.Argument(help="Text files, JSON Lines files, folders, or - for stdin.")
    ],
    output: Output = None,
    model: Model = None,
    seed: Seed = None,
    output_format: Annotated[
        Format, typer.Option("--format", help="jsonl for programs, text for people.")
    ] = Format.JSONL,
    pipeline: Pipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Say which mentions in a collection of documents are the same event."""
    documents = read_inputs(inputs, warn=tell, output=output)
    with open_output(output) as file:
        job = Job(pipeline, model=model, seed=seed)
        records = job.annotate(documents, progress=not quiet)
        resolved, _ = job.resolver.resolve(records, progress=not quiet)
        if output_format is Format.TEXT:
            lines = format_events(documents, resolved)
        else:
            lines = map(format_document, (document.id for document in documents), resolved)
        file.writelines(f"{line}\n" for line in lines)
