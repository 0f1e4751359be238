"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..coref.registry import DEFAULT_MODEL, MODELS

Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file, not to stdout.")
]
Model = Annotated[
    str | None,
    typer.Option(
        help=f"One of {', '.join(MODELS)}. By default the pipeline's, or {DEFAULT_MODEL}."
    ),
]
Seed = Annotated[
    int | None, typer.Option(min=0, help="The sampler's seed. By default the pipeline's, or 0.")
]
Pipeline = Annotated[
    str, typer.Option(help="The name or folder of an English spaCy pipeline to start from.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]


def tell(message: str) -> None:
    typer.echo(message, err=True)
