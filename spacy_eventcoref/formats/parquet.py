"""Parquet: documents in, one a row, and tables of results out."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from ..errors import EventCorefError
from ..io import limits
from ..io.messages import Warn, at
from .columns import Columns
from .entries import Entry
from .extras import require
from .fields import Found, build_documents

MAGIC = b"PAR1"
_ROWS_AT_ONCE = 64
# Any other column's type is that of its values, or a string if it has none.
_NUMBERS = {"start": "int64", "end": "int64", "n_documents": "int64", "n_mentions": "int64"}
_NUMBERS |= dict.fromkeys(("confidence", "latitude", "longitude", "killed", "injured"), "float64")
_LISTS = ("participants", "documents", "mentions", "parties", "quantities", "events")


def read_parquet(file: IO[bytes], source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Return each row's document. Only a few rows are held at a time."""
    require("pyarrow", source, "reading Parquet")
    rows = enumerate(_rows(file, source), start=1)
    return build_documents((Entry(f"{source}, row {n}", row) for n, row in rows), columns, warn)


def _rows(file: IO[bytes], source: str) -> Iterator[dict[str, Any]]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    with at(source):
        try:
            table = ParquetFile(file)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            limits.check_file_size(sum(group.total_byte_size for group in groups))
            size = 0
            for batch in table.iter_batches(_ROWS_AT_ONCE, use_threads=False):
                # A repeated value is stored once, so the stated size says too little.
                limits.check_file_size(size := size + batch.nbytes)
                yield from batch.to_pylist()
        except EventCorefError:
            raise
        except (ArithmeticError, ArrowException, OSError, ValueError) as error:
            cause = " ".join(str(error).split())[:100]
            raise EventCorefError(f"cannot read it as Parquet ({cause}). Write it anew.") from None


def format_parquet(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Return the table, with lists as lists and the same types whichever cells are empty."""
    import pyarrow
    from pyarrow.parquet import write_table

    def as_array(name: str, cells: Sequence[Any]) -> Any:
        if name in _LISTS:
            return pyarrow.array(cells, pyarrow.list_(pyarrow.string()))
        is_empty = all(cell is None for cell in cells)
        return pyarrow.array(cells, _NUMBERS.get(name, "string" if is_empty else None))

    cells = list(zip(*rows, strict=True)) or [()] * len(header)
    file = io.BytesIO()
    write_table(pyarrow.table(list(map(as_array, header, cells)), names=list(header)), file)
    return file.getvalue()
