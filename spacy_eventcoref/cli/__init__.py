"""The `eventcoref` command. Each subcommand's module only parses arguments and calls out."""

import gc
import io
import sys
import warnings

import typer

from ..errors import EventCorefError
from ..io.closed import Closed
from ..text.language import NotEnglishWarning
from . import phrases, store
from .download import download
from .evaluate import evaluate
from .explain import explain
from .read import read
from .resolve import resolve
from .train import train

app = typer.Typer(
    help="Find the events in text, and which mentions are the same event.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (resolve, read, *store.COMMANDS, explain, evaluate, train, download):
    app.command()(command)
app.add_typer(phrases.app, name="phrases")


def main() -> None:
    # Python has None for one that the shell closed. A command that does not use it still works.
    sys.stdin, sys.stdout = sys.stdin or Closed("stdin"), sys.stdout or Closed("stdout")
    # Users' text must not fail to print on a terminal that lacks its characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # The commands say this themselves, without Python's file names.
    warnings.simplefilter("ignore", NotEnglishWarning)
    # Records are many small objects without cycles, which the collector need not visit so often.
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        app(prog_name="eventcoref")
    except (EventCorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.set_threshold(*usual)
