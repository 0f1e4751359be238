"""Check the options that a program gives where a command has flags."""

import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

from ..errors import EventCorefError
from ..formats.columns import Columns
from ..text.dates import DateOrder
from .recipe import Recipe

# A flag, with the value that the message gives it.
_FLAG = re.compile(r"""--(\w+-column|date-order)( ""| dmy| mdy| '[^']*'$| \S*[^\s.]$)?""")


def recipe_for(
    pipeline: str | Path, model: str | None, settings: Mapping[str, Any] | None, seed: int | None
) -> Recipe:
    if not isinstance(pipeline, str | Path):
        raise EventCorefError("The pipeline is loaded where it runs. Give its name or its folder.")
    if not isinstance(seed, Integral | None):
        raise EventCorefError(f"The seed is {seed!r}. Give a whole number.")
    return Recipe(str(pipeline), model, settings, seed)


def columns_for(date_order: str | None, **names: str | None) -> Columns:
    """Return the choices of columns. `names` has a name or None for each field."""
    for field, name in names.items():
        if not isinstance(name, str | None):
            raise EventCorefError(f"{field}_column is {name!r}. Give the name of a key.")
    if date_order not in (None, *DateOrder):
        raise EventCorefError(f'date_order is {date_order!r}. Give "dmy" or "mdy".')
    return Columns(date_order=DateOrder(date_order) if date_order else None, **names)


def warn_program(message: str) -> None:
    warnings.warn(_with_arguments(message), stacklevel=1)


@contextmanager
def advising_programs() -> Iterator[None]:
    """Have errors in the block name the arguments that a program has in place of flags."""
    try:
        yield
    except EventCorefError as error:
        error.args = (_with_arguments(str(error)),)
        raise


def _with_arguments(message: str) -> str:
    def as_argument(flag: re.Match[str]) -> str:
        name, value = flag[1].replace("-", "_"), (flag[2] or "").strip("'\" ")
        return name if flag[2] is None else f'{name}="{value}"'

    return _FLAG.sub(as_argument, message)
