"""The documents of a stream, from stdin or from files, going on past those that are bad."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from ..errors import EventCorefError
from ..io.files import STDIN, format_suffix, name_of
from ..io.messages import Warn
from .columns import Columns
from .feed import read_feed
from .fields import Placed
from .inputs import documents_by_file


def read_arrivals(
    paths: Sequence[Path], columns: Columns, warn: Warn
) -> Iterator[Placed | EventCorefError]:
    """A pipe or a file of JSON Lines goes line by line, and any other file whole or not at all."""
    for file, documents in documents_by_file(paths, columns, warn):
        if file.name is None or format_suffix(file.path) in (".jsonl", ".ndjson"):
            yield from _read_lines(file.path, columns, warn)
            continue
        try:
            yield from list(documents)
        except EventCorefError as error:
            yield EventCorefError(f"{error} Nothing of this file was taken.")


def _read_lines(path: Path, columns: Columns, warn: Warn) -> Iterator[Placed | EventCorefError]:
    with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as lines:
        for number, found in read_feed(lines, columns, warn=warn):
            place = f"{name_of(path)}, line {number}"
            if isinstance(found, EventCorefError):
                yield EventCorefError(f"{place}: {found}")
            else:
                yield place, found
