"""The files in a folder or an archive."""

import io
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

from . import limits
from .files import read_bytes, reading, unpacked, without_gz
from .messages import at

_HIDDEN = re.compile(r"\.|~\$|(?:__MACOSX|Thumbs\.db|desktop\.ini|Icon\r)$", re.IGNORECASE)


def is_hidden(path: PurePath) -> bool:
    """Return whether it is a dot file, or one that file managers and office programs leave."""
    return any(part != ".." and _HIDDEN.match(part) for part in path.parts)


def folder_files(folder: Path) -> list[Path]:
    """Return every file under a folder in a fixed order, hidden ones aside."""
    return sorted(_walk(folder, ancestors=()))


def _walk(folder: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
    """Yield the files. rglob would pass over linked and unreadable folders in silence."""
    real = folder.resolve()
    if real not in ancestors:
        with reading(folder):
            paths = [path for path in folder.iterdir() if not is_hidden(PurePath(path.name))]
        for path in paths:
            if not path.is_dir():
                yield path
            elif not belongs_to_page(path):
                yield from _walk(path, (*ancestors, real))


def belongs_to_page(path: Path) -> bool:
    """Return whether it is the folder in which a browser saves a page's pictures and frames."""
    page = path.name.removesuffix("_files")
    pages = (path.with_name(page + suffix) for suffix in (".html", ".htm"))
    return page != path.name and any(map(Path.is_file, pages))


def corpus_files(path: Path, suffix: str) -> dict[str, bytes]:
    """Return the files with this suffix in a folder, zip or tar archive, by their inner path.

    Each may be gzipped, and then loses the .gz of its name.
    """

    def wanted(name: str) -> bool:
        return without_gz(name).lower().endswith(suffix) and not is_hidden(PurePath(name))

    files, size = {}, 0
    with reading(path):
        for name, data in _members(path, wanted):
            with at(f"{path}: {name}"):
                content = unpacked(io.BytesIO(data), PurePath(name)).read()
            files[without_gz(name)] = content
            size += len(content)
            with at(path):
                limits.check_file_size(size)
    return dict(sorted(files.items()))


def _members(path: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        names = {file.relative_to(path).as_posix(): file for file in folder_files(path)}
        yield from ((name, read_bytes(file)) for name, file in names.items() if wanted(name))
    elif wanted(path.name):
        yield path.name, read_bytes(path)
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive, at(path):
            entries = [entry for entry in archive.infolist() if wanted(entry.filename)]
            limits.check_file_size(sum(entry.file_size for entry in entries))
            yield from ((entry.filename, archive.read(entry)) for entry in entries)
    elif tarfile.is_tarfile(path):
        with tarfile.open(path) as tar, at(path):
            for member in tar:
                limits.check_file_size(member.offset_data + member.size)
                if member.isfile() and wanted(member.name) and (file := tar.extractfile(member)):
                    yield member.name, file.read()
