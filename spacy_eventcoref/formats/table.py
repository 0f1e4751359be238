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
from .fields import Found
from .grid import HEADER_ROWS, KnownColumns, read_rows

_DELIMITERS = ",;\t|"
# A table of one column has no delimiter, and its commas need no quotes.
_NO_DELIMITER = "\x1f"
_SNIFFED = 10_000
_LONGEST_NAME = 60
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


def looks_like_table(content: str, columns: Columns) -> bool:
    """Return whether the content has a header. Prose may begin with "Text, photos and video"."""
    lines = _lines(content[:100_000])
    header = _find_header(lines, columns)
    if header is None or not (known := KnownColumns.of(header.names, columns)).is_header:
        return False
    if not known.with_text:
        return header.is_regular and header.line == 1
    if known.with_text > 1:
        return header.is_regular or header.line == 1
    is_plain = header.is_regular and f"{header.delimiter} " not in lines[0]
    return header.line == 1 and (is_plain or columns.text is not None)


def parse_table(content: str, source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Return the documents of the rows under the header."""
    lines = _lines(content)
    for number, line in enumerate(lines, start=1):
        if len(line) > limits.LINE_CHARACTERS:
            with at(f"{source}, line {number}"):
                limits.check_line_length(len(line))
    header = _find_header(lines, columns)
    if header is None:
        return iter(())
    if any(line.strip(f'{_DELIMITERS}" \r\n') for line in lines[: header.line - 1]):
        warn(f"the header is on line {header.line}, and what is above it is skipped.")
    rows = [(f"{source}, line {n}", cells) for n, cells in _read_body(lines, header, source)]
    return read_rows((f"{source}, line {header.line}", header.names), rows, columns, warn)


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
    numbers = islice(filled, HEADER_ROWS)
    for number, delimiter in ((n, d) for n in numbers for d in _delimiters(lines[n - 1])):
        with suppress(EventCorefError):
            rows = _rows(lines, number, 2, delimiter=delimiter, skipinitialspace=True)
            if rows and rows[0][0] == number:
                names = [cell.strip() for cell in rows[0][1]]
                header = _Header(number, delimiter, names, len(rows[-1][1]))
                # Under a header, a row of its shape is data, even with "article" or "published".
                is_header = KnownColumns.of(names, columns).is_header
                headers.setdefault((delimiter, len(names), is_header), header)

    def merit(header: _Header) -> tuple[int, ...]:
        with_text, with_stand_in = KnownColumns.of(header.names, columns)
        return with_text, header.is_regular, with_stand_in, -header.line, len(header.names)

    return max(headers.values(), key=merit, default=None)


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
