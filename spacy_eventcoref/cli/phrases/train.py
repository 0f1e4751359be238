from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ...phrases.formats.concordance import format_labels, read_concordance
from ...phrases.models.saving import MODEL_FILE, check_model_folder, write_model
from ...phrases.settings import MODELS, PENALTIES, SOLVERS, STARTS, PhraseSettings
from ..options import Quiet
from .options import open_data, protect, telling_warnings


def train(
    concordance: Annotated[Path, typer.Argument(help="From `phrases extract`, or from cdec.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model's folder.")],
    model: Annotated[str, typer.Option(help=f"One of {', '.join(MODELS)}.")] = PhraseSettings.model,
    tags: Annotated[int, typer.Option(help="The number of categories.")] = PhraseSettings.tags,
    sigma: Annotated[
        float | None, typer.Option(help="The sparsity penalty. By default 100 for pr, or else 0.")
    ] = None,
    penalty: Annotated[
        str, typer.Option(help=f"What is to have few tags: {', '.join(PENALTIES)}.")
    ] = PhraseSettings.penalty,
    solver: Annotated[
        str, typer.Option(help=f"For the penalty: {' or '.join(SOLVERS)}.")
    ] = PhraseSettings.solver,
    start: Annotated[
        str, typer.Option(help=f"What the first tags come from: {', '.join(STARTS)}.")
    ] = PhraseSettings.start,
    iterations: Annotated[
        int, typer.Option(help="Passes over the edges.")
    ] = PhraseSettings.iterations,
    seed: Annotated[
        int, typer.Option(help="The same seed gives the same model.")
    ] = PhraseSettings.seed,
    min_count: Annotated[
        int, typer.Option(help="Leave rarer phrases and words out of the saved model.")
    ] = PhraseSettings.min_count,
    threads: Annotated[int | None, typer.Option(min=1, help="By default one a core, to 8.")] = None,
    labels: Annotated[Path | None, typer.Option(help="Also write each edge's tag here.")] = None,
    quiet: Quiet = False,
) -> None:
    """Induce categories from a concordance."""
    # SciPy's heavier modules would slow down every command's start.
    from ...phrases.models.training import train_model

    with telling_warnings():
        settings = PhraseSettings(
            model=model,
            tags=tags,
            sigma=sigma,
            penalty=penalty,
            solver=solver,
            start=start,
            iterations=iterations,
            seed=seed,
            min_count=min_count,
        )
    protect([concordance], [output / MODEL_FILE, output, labels])
    check_model_folder(output)
    edges = read_concordance(concordance, tags)
    if labels and labels.resolve().parent == output.resolve():
        output.mkdir(parents=True, exist_ok=True)
    with open_data(labels) if labels else nullcontext() as file:
        trained = train_model(edges, settings, threads=threads, progress=not quiet)
        write_model(trained, output)
        if file:
            file.writelines(format_labels(edges, trained.label(edges)))
