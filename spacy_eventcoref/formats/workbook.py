"""Workbooks of Excel and LibreOffice. Each sheet with a header is a table."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import EventCorefError
from ..io import limits
from ..io.messages import Warn, at, quote
from .columns import Columns
from .fields import Found
from .grid import HEADER_ROWS, KnownColumns, Row, read_rows

_CELL = re.compile(rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,4})(\d{1,10})["'][^<>/]{0,200}>""")
# The library holds the whole rectangle around a sheet's cells, at this many bytes each.
_CELL_BYTES = 32
_AT_ONCE = 2**22


def parse_workbook(data: bytes, source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Yield the documents of each visible sheet. A sheet without a text is reported."""
    with at(source):
        sheets = _read_sheets(data)
    tables = {}
    for name, numbered in sheets.items():
        sheet = f"{source}, sheet {quote(name)}" if len(sheets) > 1 else source
        rows: list[Row] = [(f"{sheet}, row {number}", cells) for number, cells in numbered]
        tables[name] = rows[_header_index(rows, columns) :], rows[0]
    known = [name for name, (rows, _) in tables.items() if any(_known(rows[0], columns))]
    # Beside a real table, a sheet of notes may have "Title" in a cell.
    known = [name for name in known if _known(tables[name][0][0], columns).is_header] or known
    for name, ((header, *body), first) in tables.items():
        if known and name not in known:
            warn(f"the sheet {quote(name)} has no column of texts, and is skipped.")
            continue
        if header is not first:
            warn(f"the header is in {header[0].rpartition(', ')[2]}, and what is above is skipped.")
        names = [cell.strip() for cell in header[1]]
        yield from read_rows((header[0], names), body, columns, warn)


def _known(row: Row, columns: Columns) -> KnownColumns:
    return KnownColumns.of([cell.strip() for cell in row[1]], columns)


def _header_index(rows: list[Row], columns: Columns) -> int:
    """Return the first row that is as full as any and names a field, or else the best named."""
    head = rows[:HEADER_ROWS]
    widths = [sum(map(bool, cells)) for _, cells in head]
    known = [_known(row, columns) for row in head]
    named = [i for i, each in enumerate(known) if each.is_header and widths[i] + 1 >= max(widths)]
    return named[0] if named else max(range(len(head)), key=lambda i: (known[i], widths[i], -i))


def _read_sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Return the rows that are not blank with their numbers, for each sheet that has any."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for about in workbook.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = workbook.get_sheet_by_name(about.name)
                rows = enumerate(sheet.to_python(), start=(sheet.start or (0, 0))[0] + 1)
                filled = ((n, row) for n, row in rows if row.count("") < len(row))
                sheets[about.name] = [(n, list(map(_as_written, row))) for n, row in filled]
    except EventCorefError:
        raise
    except BaseException as error:
        # The library's panics are no Exception, and have no name to import.
        if not isinstance(error, Exception | CalamineError) and "Panic" not in type(error).__name__:
            raise
        raise EventCorefError(
            "this office file or zip is no workbook that can be read. Save it anew, as CSV or text."
        ) from None
    return {name: rows for name, rows in sheets.items() if rows}


def _as_written(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_file_size(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            with archive.open(member) as file:
                _check_cells(file)


def _check_cells(file: IO[bytes]) -> None:
    """Refuse a sheet whose cells lie so far apart that their rectangle would fill the memory."""
    last_row, letters, rest = 0, {b"A"}, b""
    while chunk := file.read(_AT_ONCE):
        if b"<!ENTITY" in rest + chunk:
            raise EventCorefError("it declares XML entities. Save it anew.")
        cells = _CELL.findall(rest + chunk)
        letters.update(column.upper() for column, _ in cells)
        last_row = max(last_row, max((int(row) for _, row in cells), default=0))
        rest = chunk[-500:]
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(last)))
    if width * last_row * _CELL_BYTES > limits.FILE_BYTES:
        raise EventCorefError(
            f"a sheet reaches to {last.decode()}{last_row}, which is beyond the limit of "
            f"{limits.FILE_BYTES // _CELL_BYTES:,} cells. Delete the stray cells, or split it."
        )
