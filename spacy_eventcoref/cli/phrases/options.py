"""Options that several phrase commands share."""

import io
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from ...errors import EventCorefError
from ...formats.columns import Columns
from ...io.writing import open_output, refuse_overwriting
from ..options import tell

TextInputs = Annotated[
    list[Path] | None,
    typer.Argument(help="Text files, JSON Lines files, .spacy DocBins, folders, or - for stdin."),
]
SOURCE_HELP = "The source side: tokenised, a sentence a line."
SourceFile = Annotated[Path | None, typer.Option(help=SOURCE_HELP)]
TARGET_HELP = "The target side: tokenised, a sentence a line."
TargetFile = Annotated[Path, typer.Option(help=TARGET_HELP)]
ALIGNMENTS_HELP = "Pharaoh alignments, source-target: `0-2 1-0`."
Alignments = Annotated[Path | None, typer.Option(help=ALIGNMENTS_HELP)]
SuggesterName = Annotated[
    str | None,
    typer.Option(
        help="For text, which spans are phrases: auto (default), ngrams, noun-chunks, events "
        "(with their arguments) or spans:KEY."
    ),
]
TextPipeline = Annotated[
    str, typer.Option(help="A spaCy pipeline's name or folder, or blank:LANG for a tokeniser.")
]


def open_data(path: Path | None) -> AbstractContextManager[IO[Any]]:
    """Open an output that is UTF-8 on stdout too, where a locale could lose its characters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return open_output(path)


@contextmanager
def telling_warnings() -> Iterator[None]:
    """Print the block's warnings as plain messages, once it has succeeded."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default", UserWarning)
        yield
    for warning in caught:
        tell(str(warning.message))


def given_options(**values: object) -> list[str]:
    """Return the flags of the options that have a value."""
    return [f"--{name.replace('_', '-')}" for name, value in values.items() if value is not None]


def column_options(columns: Columns) -> list[str]:
    """Return the flags by which the user said how to read a table."""
    return given_options(
        text_column=columns.text,
        id_column=columns.id,
        date_column=columns.date,
        date_order=columns.date_order,
    )


def tell_ignored(flags: Iterable[str], reason: str) -> None:
    for flag in flags:
        tell(f"{flag} is ignored {reason}.")


def protect(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Raise an error if an output would replace an input, or another output."""
    files = [output for output in outputs if output and str(output) != "-"]
    for source in filter(None, inputs):
        for output in files:
            refuse_overwriting(source, output)
    if len({output.resolve() for output in files}) < len(files):
        raise EventCorefError(f"{files[-1]} is named for two outputs. Give each its own path.")
