"""Check the options that a program gives where a command has flags."""

from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from ..errors import EventCorefError
from ..formats.columns import Columns
from ..text.dates import DateOrder
from .recipe import Recipe


def recipe_for(
    pipeline: str | Path, model: str | None, settings: Mapping[str, Any] | None, seed: int | None
) -> Recipe:
    if not isinstance(pipeline, str | Path):
        raise EventCorefError("The pipeline is loaded where it runs. Give its name or its folder.")
    if not isinstance(seed, Integral | None):
        raise EventCorefError(f"The seed is {seed!r}. Give a whole number.")
    return Recipe(str(pipeline), model, settings, seed)


def columns_for(date_order: str | None) -> Columns:
    if date_order not in (None, *DateOrder):
        raise EventCorefError(f'date_order is {date_order!r}. Give "dmy" or "mdy".')
    return Columns(date_order=DateOrder(date_order) if date_order else None)
