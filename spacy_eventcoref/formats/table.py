"""CSV and TSV with a header, one document a row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..errors import EventCorefError
from ..io import limits
from ..io.messages import Warn, at
from .columns import Columns
from .fields import Placed, build_documents

_DELIMITERS = ",;\t|"
# A table of one column has no delimiter, and its commas need no quotes.
_NO_DELIMITER = "\x1f"
_HEADER_LINES = 30
_SNIFFED = 10_000
_LONGEST_NAME = 60
_FIELDS = ("text", "id", "date")
# The line on which a row begins, and its cells.
NumberedRow = tuple[int, list[str]]


class _Header(NamedTuple):
    """A line that may be the header, and the number of cells in the row after it."""

    line: int
    delimiter: str
    names: list[str]
    next_width: int

    @property
    def is_regular(self) -> bool:
        has_names = all(len(name) <= _LONGEST_NAME for name in self.names)
        return has_names and 1 < len(self.names) == self.next_width

    def count_known(self, columns: Columns) -> int:
        """Return how many of the text, the id and the date it names, or 0 without the text."""
        known = [bool(columns.candidates(field, self.names)) for field in _FIELDS]
        return sum(known) * known[0]


def looks_like_table(content: str, columns: Columns) -> bool:
    """Return whether the content has a header. Prose may begin with "Text, photos and video"."""
    lines = _lines(content[:100_000])
    header = _find_header(lines, columns)
    if header is None or not (known := header.count_known(columns)):
        return False
    if known > 1:
        return header.is_regular or header.line == 1
    is_plain = header.is_regular and f"{header.delimiter} " not in lines[0]
    return header.line == 1 and (is_plain or columns.text is not None)


def parse_table(content: str, source: str, columns: Columns, warn: Warn) -> Iterator[Placed]:
    """Return the documents of the rows under the header."""
    lines = _lines(content)
    for number, line in enumerate(lines, start=1):
        if len(line) > limits.LINE_CHARACTERS:
            with at(f"{source}, line {number}"):
                limits.check_line_length(len(line))
    header = _find_header(lines, columns)
    if header is None:
        return iter(())
    with at(f"{source}, line {header.line}"):
        positions = _find_columns(header.names, columns, warn)
    if any(line.strip(f'{_DELIMITERS}" \r\n') for line in lines[: header.line - 1]):
        warn(f"the header is on line {header.line}, and what is above it is skipped.")
    entries = []
    for number, cells in _read_body(lines, header, source):
        # Files that were joined with `cat` repeat their header.
        if [cell.strip("\ufeff ") for cell in cells] == header.names:
            continue
        place = f"{source}, line {number}"
        with at(place):
            _check_width(cells, len(header.names), positions["text"], warn)
        fields = {field: cells[i] for field, i in positions.items() if i < len(cells)}
        if not fields["text"].strip():
            warn("some rows have no text. They are kept, as documents without mentions.")
        entries.append((place, fields | {"id": fields.get("id", "").strip()}))
    # pandas writes whole numbers so in a column with a gap.
    if all(re.fullmatch(r"(?:\d+\.0)?", fields["id"]) for _, fields in entries):
        entries = [(place, f | {"id": f["id"].removesuffix(".0")}) for place, f in entries]
    return build_documents(entries, Columns(date_order=columns.date_order), warn)


def _lines(content: str) -> list[str]:
    return io.StringIO(content, newline="").readlines()


def _rows(
    lines: Sequence[str], first_line: int, most: int | None = None, **dialect: Any
) -> list[NumberedRow]:
    """Return the rows that are not blank. An error says on which line its row begins."""
    reader = csv.reader(islice(lines, first_line - 1, None), **dialect)
    rows: list[NumberedRow] = []
    number = first_line
    # The limit is the whole process's.
    usual_limit = csv.field_size_limit(limits.LINE_CHARACTERS)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append((number, cells))
            if len(rows) == most:
                break
            number = first_line + reader.line_num
    except csv.Error as error:
        raise EventCorefError(
            f"line {number}: cannot read this row ({error}). Close the quotes around each cell, "
            "and double those inside it."
        ) from None
    finally:
        csv.field_size_limit(usual_limit)
    return rows


def _find_header(lines: Sequence[str], columns: Columns) -> _Header | None:
    """Return the first line that names the most of our columns, with its delimiter."""
    filled = (number for number, line in enumerate(lines, start=1) if line.strip())
    headers: dict[tuple[str, int, bool], _Header] = {}
    numbers = islice(filled, _HEADER_LINES)
    for number, delimiter in ((n, d) for n in numbers for d in _delimiters(lines[n - 1])):
        with suppress(EventCorefError):
            rows = _rows(lines, number, 2, delimiter=delimiter, skipinitialspace=True)
            if rows and rows[0][0] == number:
                names = [cell.strip() for cell in rows[0][1]]
                header = _Header(number, delimiter, names, len(rows[-1][1]))
                # Under a header, a row of its shape is data, even with "article" or "published".
                headers.setdefault((delimiter, len(names), header.count_known(columns) > 0), header)
    return max(
        headers.values(),
        key=lambda h: (h.count_known(columns), h.is_regular, -h.line, len(h.names)),
        default=None,
    )


def _delimiters(line: str) -> Iterator[str]:
    """Yield the comma, and each other delimiter that the line shows, since a name may hold one."""
    yield ","
    # The sniffer takes apostrophes for quotes, and is very slow in runs of quotes.
    sample, others = re.sub("[\"']", "", line[:_SNIFFED]), _DELIMITERS.replace(",", "")
    with suppress(csv.Error):
        while True:
            delimiter = csv.Sniffer().sniff(sample, others).delimiter
            yield delimiter
            others = others.replace(delimiter, "")


def _find_columns(names: list[str], columns: Columns, warn: Warn) -> dict[str, int]:
    positions = {}
    for field in _FIELDS:
        if (name := columns.find(field, names)) is not None:
            positions[field] = names.index(name)
        elif field == "text" or columns.named(field):
            raise EventCorefError(columns.missing(field, names))
    if columns.candidates("mentions", names):
        warn("the column of mentions is not read. Give mentions in JSON.")
    return positions


def _read_body(lines: Sequence[str], header: _Header, source: str) -> list[NumberedRow]:
    delimiter = header.delimiter if len(header.names) > 1 else _NO_DELIMITER
    literal = []
    # Many programs write TSV without quoting, so a quote at the start of a text is just a quote.
    if delimiter == "\t":
        literal = _rows(lines, header.line, delimiter=delimiter, quoting=csv.QUOTE_NONE)
        if any(len(cells) != len(header.names) for _, cells in literal):
            literal = []
    # A space after a delimiter is part of the text, unless the header and the first row have it.
    head = _rows(lines, header.line, 2, delimiter=delimiter)
    is_padded = all(len(cells) > 1 and cells[1].startswith(" ") for _, cells in head)
    try:
        rows = _rows(
            lines, header.line, delimiter=delimiter, skipinitialspace=is_padded, strict=True
        )
    except EventCorefError as error:
        if not literal:
            raise EventCorefError(f"{source}, {error}") from None
        rows = []
    return max(rows, literal, key=len)[1:]


def _check_width(cells: list[str], width: int, text_position: int, warn: Warn) -> None:
    if len(cells) <= text_position or any(map(str.strip, cells[width:])):
        raise EventCorefError(
            f"the row has {len(cells)} cells, and the header {width}. Put quotes around a text "
            "that holds the delimiter or a line break, and remove rows that are no document."
        )
    if len(cells) < width:
        warn("some rows are shorter than the header. Check that texts with line breaks are quoted.")
