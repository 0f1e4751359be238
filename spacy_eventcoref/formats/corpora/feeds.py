"""Real feeds with labels: JSON Lines whose documents have their answers under `gold`."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...errors import EventCorefError
from ...facts import Status
from ...io.files import format_suffix, read_text
from ...io.lines import split_lines
from ...io.messages import Warn
from ...records import InputDocument
from ..columns import Columns
from ..fields import DocumentBuilder


@dataclass(frozen=True)
class LabelledEvent:
    """A mention, its gold chain, its main named actor, and whether its article is about it."""

    start: int
    end: int
    chain: str
    status: Status
    actor: str | None = None
    main: bool = False
    label: str = ""


@dataclass(frozen=True)
class Incident:
    """The row that an archive of incidents has for what an article reports."""

    incident: str
    day: str
    state: str
    city: str
    killed: int
    injured: int


class LabelledArticle(NamedTuple):
    document: InputDocument
    gold: tuple[LabelledEvent, ...] | Incident


def read_labelled_feed(path: Path, columns: Columns, warn: Warn) -> list[LabelledArticle] | None:
    """Return the articles with their labels, or None if the file is no such feed."""
    if not (path.is_file() and format_suffix(path) == ".jsonl"):
        return None
    builder = DocumentBuilder(columns, warn)
    articles: list[LabelledArticle] = []
    for number, line in enumerate(split_lines(read_text(path, lambda _: None)), start=1):
        place = f"{path}, line {number}"
        if line.strip():
            try:
                fields = msgspec.json.decode(line, type=dict)
                gold = msgspec.convert(fields.get("gold"), tuple[LabelledEvent, ...] | Incident)
            except msgspec.DecodeError as error:
                if not articles:
                    return None
                raise EventCorefError(f"{place}: {error}. Write it as the lines before.") from None
            articles.append(LabelledArticle(builder.build(place, fields)[1], gold))
    if len({type(article.gold) for article in articles}) > 1:
        raise EventCorefError(f"{path}: it has labels of two kinds. Give each kind its own file.")
    return articles or None
