"""Options that several commands share."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ..coref.registry import MODELS
from ..errors import EventCorefError
from ..formats.outputs import Format
from ..pipeline.factories import DEFAULT_MODEL
from ..run.recipe import Recipe
from ..text.dates import DateOrder

Inputs = Annotated[
    list[Path],
    typer.Argument(
        help="Files of text, JSON, CSV, Parquet, DocBin, CoNLL or XML; workbooks, feeds, web "
        "pages and Word documents; folders; patterns; - for stdin."
    ),
]
# These five are the fields of formats.columns.Columns, in its order.
TextColumn = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The column, key or dotted path of the text, if it has no usual name.",
    ),
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help='Likewise of the id. "" reads none.')
]
DateColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help='Likewise of the date. "" reads none.')
]
Order = Annotated[
    DateOrder | None,
    typer.Option("--date-order", help="Whether 03/04/2024 has the day or the month first."),
]
TitleColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help='The column of the title. "" reads none.')
]
Meta = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help='Keep only this one of the documents\' other fields. Repeatable. "" keeps none.',
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file, not to stdout.")
]
OutputFormat = Annotated[
    Format | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help=f"One of {', '.join(each.value for each in Format)}. By default the one that the "
        "suffix of -o names, or jsonl.",
    ),
]
Html = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write the result as one web page.")
]
# These six are the fields of coref.filters.Filter.
Type = Annotated[
    str | None,
    typer.Option("--type", metavar="TYPES", help="Only these types, such as attack,shooting."),
]
OfStatus = Annotated[
    str | None,
    typer.Option("--status", help="Only these of happened, planned, possible and negated."),
]
OfParty = Annotated[
    str | None,
    typer.Option("--party", metavar="NAME", help="Only with this party: its name or its id."),
]
Place = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only in this town, region or country.")
]
Period = Annotated[
    str | None,
    typer.Option(
        "--date",
        metavar="PERIOD",
        help="Only what is dated or reported in 2024-05-01, 2024-05, or FIRST/LAST.",
    ),
]
MinDocuments = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only what at least N documents report.")
]
Model = Annotated[
    str | None,
    typer.Option(
        help=f"One of {', '.join(MODELS)}. By default the pipeline's, or {DEFAULT_MODEL} "
        "(hdp-1f without an English parse)."
    ),
]
ModelSettings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="A setting of --model, such as scheme=uniform or sampler.chains=2. Repeatable.",
    ),
]
Code = Annotated[
    Path | None,
    typer.Option(
        exists=True, dir_okay=False, help="A Python file that registers your features or models."
    ),
]
Features = Annotated[
    list[str] | None,
    typer.Option(
        "--feature",
        metavar="TYPE=NAME",
        help="Add a feature type, by the name that --code registers it under. Repeatable.",
    ),
]
Seed = Annotated[
    int | None, typer.Option(min=0, help="The sampler's seed. By default the pipeline's, or 0.")
]
Pipeline = Annotated[
    str, typer.Option(help="A spaCy pipeline's name or folder, or blank:LANG for a tokeniser.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]


def tell(message: str) -> None:
    typer.echo(message, err=True)


def make_recipe(
    pipeline: str,
    model: str | None,
    settings: list[str] | None,
    seed: int | None,
    code: Path | None,
    features: list[str] | None,
) -> Recipe:
    if settings and model is None:
        raise EventCorefError("--set changes the settings of a model. Name one with --model.")
    return Recipe(pipeline, model, _parse_settings(settings or []), seed, code, features or ())


def _parse_settings(assignments: list[str]) -> dict[str, Any]:
    """Return the settings. A value is JSON or a string, and a dot reaches into a table."""
    settings: dict[str, Any] = {}
    for assignment in assignments:
        name, equals, text = (part.strip() for part in assignment.partition("="))
        outer, dot, inner = name.partition(".")
        table = settings.setdefault(outer, {}) if dot else settings
        if not (equals and outer and isinstance(table, dict)) or (inner or outer) in table:
            raise EventCorefError(f"--set {assignment}: give each setting once, as NAME=VALUE.")
        table[inner or outer] = _parse_value(text)
    return settings


def _parse_value(text: str) -> Any:
    # ".5" is a number to people, and not to JSON.
    for parse in (json.loads, float):
        with suppress(ValueError):
            return parse(text)
    return text
