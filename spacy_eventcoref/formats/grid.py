"""Rows of cells under a header, one document a row: what CSV and a workbook's sheet share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import EventCorefError
from ..io.messages import Warn, at
from .columns import Columns, only_name, plain_name
from .entries import Entry
from .fields import Found, build_documents
from .usual_names import POST_KEYS

HEADER_ROWS = 30
# The place that messages should name, and the cells.
Row = tuple[str, list[str]]


class KnownColumns(NamedTuple):
    """How many of our fields a row names: 0 without a text, or without a stand-in for one."""

    with_text: int
    with_stand_in: int

    @classmethod
    def of(cls, names: Sequence[str], columns: Columns) -> "KnownColumns":
        known = {field for field, groups in columns.match(names).items() if groups}
        return cls(
            len(known & {"text", "id", "date"}) if "text" in known else 0,
            len(known) if known & {"description", "title"} else 0,
        )

    @property
    def is_header(self) -> bool:
        return self.with_text > 0 or self.with_stand_in > 1


def read_rows(header: Row, rows: Sequence[Row], columns: Columns, warn: Warn) -> Iterator[Found]:
    """Yield each row's document, or its error."""
    place, names = header
    # Files that were joined with `cat` repeat their header.
    rows = [row for row in rows if [cell.strip("\ufeff ") for cell in row[1]] != names]
    with at(place):
        columns, text_position = _settle(names, rows, columns)
    keys = _keys(names, warn)
    entries = [_entry(row, keys, text_position, warn) for row in rows]
    for name in (name for group in columns.match(names)["id"] for name in group):
        _tidy_ids([entry for entry in entries if isinstance(entry, Entry)], name)
    for found in build_documents(entries, columns, warn):
        if not isinstance(found, EventCorefError) and not found[1].text.strip():
            warn("some rows have no text. They are kept, as documents without mentions.")
        yield found


def _settle(names: list[str], rows: Sequence[Row], columns: Columns) -> tuple[Columns, int]:
    """Return the choices with any tie decided, and the position of the text or its stand-in."""
    matches = columns.match(names)
    for field in ("text", "id", "date", "title"):
        if not matches[field] and columns.named(field):
            raise EventCorefError(columns.missing(field, names))
        if field != "title" and matches[field] and len(tied := matches[field][0]) > 1:
            chosen = only_name(field, _distinct(tied, names, rows))
            columns = replace(columns, **{field: chosen})  # type: ignore[arg-type]
    matches = columns.match(names)
    worded = matches["text"] or matches["description"] or matches["title"]
    if not worded or columns.text == "":
        raise EventCorefError(columns.missing("text", names))
    return columns, names.index(worded[0][0])


def _distinct(tied: list[str], names: list[str], rows: Sequence[Row]) -> list[str]:
    """Return the names of those columns that are neither empty nor a copy of another."""
    if len(set(tied)) < len(tied):
        return tied
    contents: dict[tuple[str, ...], str] = {}
    for name in tied:
        i = names.index(name)
        contents.setdefault(tuple("".join(cells[i : i + 1]).strip() for _, cells in rows), name)
    return [name for cells, name in contents.items() if any(cells)] or tied[:1]


def _keys(names: list[str], warn: Warn) -> list[str | None]:
    """Return a key of its own for each column, or None for one that is not read."""
    keys: dict[str, bool] = {}
    for number, name in enumerate(names, start=1):
        is_read = bool(name) and plain_name(name) != "mentions"
        if name and not is_read and POST_KEYS.isdisjoint(map(plain_name, names)):
            warn("the column of mentions is not read. Give mentions in JSON.")
        while name in keys:
            name = f"{name} (column {number})"
        keys[name] = is_read
    return [key if is_read else None for key, is_read in keys.items()]


def _entry(
    row: Row, keys: Sequence[str | None], text_position: int, warn: Warn
) -> Entry | EventCorefError:
    place, cells = row
    if len(cells) <= text_position or any(map(str.strip, cells[len(keys) :])):
        return EventCorefError(
            f"{place}: the row has {len(cells)} cells, and the header {len(keys)}. Put quotes "
            "around a text that holds the delimiter or a line break, and remove rows that are no "
            "document."
        )
    if len(cells) < len(keys):
        warn("some rows are shorter than the header. Check that texts with line breaks are quoted.")
    return Entry(place, {key: cell for key, cell in zip(keys, cells, strict=False) if key})


def _tidy_ids(entries: Sequence[Entry], name: str) -> None:
    """Strip the ids of spaces, and of the ".0" that pandas writes in a column with a gap."""
    ids = [entry.fields.get(name, "").strip() for entry in entries]
    suffix = ".0" if all(re.fullmatch(r"(?:\d+\.0)?", each) for each in ids) else ""
    for entry, each in zip(entries, ids, strict=True):
        entry.fields[name] = each.removesuffix(suffix)  # type: ignore[index]
