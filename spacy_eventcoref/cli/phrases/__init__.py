"""The `eventcoref phrases` commands."""

import typer

from .evaluate import evaluate
from .expand import expand
from .extract import extract
from .grammar import grammar
from .label import label
from .parse import parse
from .show import show
from .train import train

app = typer.Typer(
    help="Grow lists of phrases, and put phrases into categories, by their contexts.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in (expand, extract, train, label, show, parse, evaluate, grammar):
    app.command()(command)
