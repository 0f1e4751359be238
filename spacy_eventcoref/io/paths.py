"""The files behind the paths that a user names: files, folders, patterns and stdin."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import EventCorefError
from .files import STDIN, without_gz
from .folders import belongs_to_page, folder_files, is_hidden
from .messages import Warn

HINT = (
    "Give files of text, JSON, CSV, TSV, Parquet, RSS, Atom or HTML, workbooks, .docx, .spacy, "
    ".conll, .xml or .tml files, or folders of them."
)


class InputFile(NamedTuple):
    """`name` is the id of a file that is one document. A pipe has none."""

    path: Path
    name: str | None
    is_named_alone: bool


def find_files(
    paths: Sequence[Path], can_read: Callable[[Path], bool], warn: Warn, *, as_typed: bool = False
) -> Iterator[InputFile]:
    """Yield the readable files. A sole input's folder is left out of names, unless `as_typed`."""
    for path in paths:
        if len(paths) > 1 and belongs_to_page(path):
            continue
        if path == STDIN or (path.exists() and not (path.is_file() or path.is_dir())):
            yield InputFile(path, None, True)
        elif path.is_file() and len(paths) == 1:
            if not can_read(path):
                raise EventCorefError(f"{path}: cannot read this kind of file. {HINT}")
            yield InputFile(path, _name(path if as_typed else Path(path.name)), True)
        else:
            files = _expand(path)
            readable = {f for f in files if f.is_file() and can_read(f)}
            if not readable and not path.is_file():
                raise EventCorefError(f"{path}: found nothing to read there. {HINT}")
            for file in files:
                if file not in readable:
                    warn(f"Skipped {file}: cannot read this kind of file.")
                else:
                    is_sole_folder = len(paths) == 1 and path.is_dir() and not as_typed
                    name = _name(file.relative_to(path) if is_sole_folder else file)
                    yield InputFile(file, name, False)


def _expand(path: Path) -> list[Path]:
    if path.exists():
        return folder_files(path) if path.is_dir() else [path]
    matches = sorted(map(Path, glob.glob(str(path), recursive=True)))
    if not matches:
        raise EventCorefError(f"{path}: no such file or folder. Check the path.")
    # `**` matches a folder and its files alike.
    files = dict.fromkeys(
        file
        for match in matches
        if match.exists() and not is_hidden(Path(match.name))
        if not any(map(belongs_to_page, (match, *match.parents)))
        for file in _expand(match)
    )
    return list(files)


def _name(path: Path) -> str:
    """Return the path as an id, which must be valid Unicode though a file's name need not."""
    return os.fsencode(without_gz(path.as_posix())).decode("utf-8", "backslashreplace")
