"""Workers read the input's files, where they see the same files as the driver."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .. import __version__
from ..errors import EventCorefError
from ..formats.columns import Columns
from ..formats.fields import Found
from ..formats.one_file import read_file, read_files
from ..io.batches import in_batches
from ..io.messages import Warn
from ..io.paths import InputFile
from .workers import Map

_TASK_BYTES = 250_000
# A worker holds a file's documents whole, and the driver takes them one by one from a larger file.
_MOST_BYTES, _MOST_CHARACTERS = 16_000_000, 100_000_000
# What a file holds, with the warnings in their places.
_Content = list[Found | str]


class _Stamp(NamedTuple):
    """Where a file is, and what tells it from another at that path on another machine."""

    path: Path
    size: int
    changed: int


_Order = tuple[InputFile, _Stamp | None]


def read_on_workers(
    run_all: Map, files: Iterable[InputFile], columns: Columns, warn: Warn
) -> Iterator[tuple[InputFile, Iterator[Found]]]:
    """Yield each file with what `read_file` finds in it. What no worker has read is read here."""
    orders = ((file, _stamp(file.path) if file.name else None) for file in files)
    tasks = list(in_batches(orders, lambda order: order[1].size if order[1] else 0, _TASK_BYTES))
    # The driver is done with one task before a worker has started.
    if len(tasks) == 1:
        yield from read_files((file for file, _ in tasks[0]), columns, warn)
        return
    results = run_all(partial(_read_all, columns, __version__), tasks)
    for task, contents in zip(tasks, results, strict=True):
        for (file, _), content in zip(task, contents, strict=True):
            yield file, read_file(file, columns, warn) if content is None else _told(content, warn)


def _stamp(path: Path) -> _Stamp | None:
    """Return the stamp of a file that is there, and small enough."""
    try:
        status = path.stat()
    except OSError:
        return None
    stamp = _Stamp(path.absolute(), status.st_size, status.st_mtime_ns)
    return stamp if stamp.size <= _MOST_BYTES else None


def _told(content: _Content, warn: Warn) -> Iterator[Found]:
    for each in content:
        if isinstance(each, str):
            warn(each)
        else:
            yield each


def _read_all(columns: Columns, version: str, orders: Sequence[_Order]) -> list[_Content | None]:
    """Return each file's content, or None for one that is left to the driver."""
    return [
        _read(file, stamp.path, columns)
        if stamp and stamp == _stamp(stamp.path) and version == __version__
        else None
        for file, stamp in orders
    ]


def _read(file: InputFile, path: Path, columns: Columns) -> _Content | None:
    content: _Content = []
    found, characters = None, 0
    for found in read_file(file, columns, content.append, at=path):
        if isinstance(found, EventCorefError):
            # Without its cause, which pickle may be unable to carry.
            content.append(type(found)(str(found)))
            continue
        content.append(found)
        if (characters := characters + len(found[1].text)) > _MOST_CHARACTERS:
            return None
    # An error that ends the reading may be this machine's alone, such as a missing library.
    return None if isinstance(found, EventCorefError) else content
