from pathlib import Path
from typing import Annotated

import typer

from ...phrases.evaluation.summary import format_categories
from ...phrases.models.categories import EXAMPLES
from ...phrases.models.saving import read_model, shipped_model


def show(
    model: Annotated[
        Path | None, typer.Argument(help="A model's folder. By default the shipped English model.")
    ] = None,
    examples: Annotated[int, typer.Option(min=1, max=EXAMPLES, help="Of each kind.")] = 8,
) -> None:
    """Show each category's typical phrases and contexts."""
    trained = read_model(model) if model else shipped_model()
    typer.echo("\n".join(format_categories(trained, examples)))
