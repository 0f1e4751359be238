"""What the steps of the `translate` workflow share: the systems, their files and their errors."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import typer

from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.io.lines import numbered_lines
from spacy_eventcoref.io.writing import open_output

ONE_TAG, POS, SUPERVISED = "1-tag", "1-tag-pos", "supervised"
# In the slides' order. The others are named after their phrase models.
TITLES = {
    ONE_TAG: "1 tag",
    POS: "1 tag + POS",
    SUPERVISED: "Supervised",
    "em": "EM",
    "pr": "PR, σ = 100",  # noqa: RUF001
    "agree-language": "Agree-language",
    "agree-direction": "Agree-direction",
    "pyp": "Non-parametric",
}
MODELS = [name for name in TITLES if name not in (ONE_TAG, POS, SUPERVISED)]


def labels_file(folder: Path, system: str) -> Path:
    return folder / f"{system}.txt.gz"


def reference_files(corpus: Path, split: str) -> list[Path]:
    return sorted(corpus.glob(f"{split}.reference.*"))


def read_lines(path: Path) -> list[str]:
    return [line for _, line in numbered_lines(path)]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as file:
        file.writelines(f"{line}\n" for line in lines)


def run_step(main: Callable[..., None]) -> None:
    """Run a function as a command that ends with one message if the user made a mistake."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
        app()
    except (EventCorefError, OSError) as error:
        sys.exit(f"Error: {error}")
