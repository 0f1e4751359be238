"""The `eventcoref phrases` commands."""

import typer

from .evaluate import evaluate
from .extract import extract
from .grammar import grammar
from .label import label
from .parse import parse
from .show import show
from .train import train

app = typer.Typer(
    help="Put phrases into categories by their contexts, without supervision.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in (extract, train, label, show, parse, evaluate, grammar):
    app.command()(command)
