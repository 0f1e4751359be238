"""Bytes in and out: gzip, archives, and output that appears whole or not at all."""

import gzip
import io
import os
import re
import secrets
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Any

from ..errors import EventCorefError
from . import limits
from .decoding import DecodingError, decode
from .messages import Warn, at, once_about

GZIP_MAGIC = b"\x1f\x8b"
STDIN = Path("-")
# Under a redirect these lead to a plain file, which is not ours to replace.
_STDOUT_NAMES = (Path("-"), Path("/dev/stdout"), Path("/dev/fd/1"))
_HIDDEN = re.compile(r"\.|~\$|(?:__MACOSX|Thumbs\.db|desktop\.ini|Icon\r)$", re.IGNORECASE)
_DAMAGED = (gzip.BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


def without_gz(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def format_suffix(path: PurePath) -> str:
    """The suffix that names the format: ".jsonl" for "News.JSONL.gz"."""
    return PurePath(without_gz(path.name)).suffix.lower()


def is_hidden(path: PurePath) -> bool:
    """Dot files, and what file managers and office programs leave in folders."""
    return any(part != ".." and _HIDDEN.match(part) for part in path.parts)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGED as error:
        raise EventCorefError(f"{path}: cannot unpack it ({error}). Copy it again.") from None
    except OSError as error:
        raise EventCorefError(f"{path}: {error.strerror}. Check the path.") from None


@contextmanager
def temporary_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise EventCorefError(
            f"Cannot write a temporary file in {gettempdir()} ({error.strerror}). "
            "Make room there, or name another folder in TMPDIR."
        ) from None


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if it is gzip, whatever its name."""
    with open_unpacked(path) as file:
        return file.read()


@contextmanager
def open_unpacked(path: Path) -> Iterator[Any]:
    """The same as a file that can be read again and again. A pipe waits in a temporary one."""
    with _reading(path), ExitStack() as stack:
        with at(name_of(path)):
            file: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            if path != STDIN and path.is_file():
                limits.check_file_size(path.stat().st_size)
            else:
                pipe, file = file, stack.enter_context(SpooledTemporaryFile(2**24))
                for chunk in _chunks(pipe, path):
                    with temporary_space():
                        file.write(chunk)
                        file.flush()
                file.seek(0)
            file = _unpacked(file, path)
        yield file


def _unpacked(file: Any, path: PurePath) -> Any:
    is_packed = file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    file.seek(0)
    if is_packed:
        file = gzip.GzipFile(fileobj=file, mode="rb")
        # Measured first, so that a file beyond the limits never fills the memory.
        sum(map(len, _chunks(file, path)))
        file.seek(0)
    return file


def _chunks(file: IO[bytes] | gzip.GzipFile, path: PurePath) -> Iterator[bytes]:
    size = unbroken = 0
    has_lines = format_suffix(path) not in (".json", ".spacy", ".xml", ".tml")
    while chunk := file.read(2**20):
        size += len(chunk)
        unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
        limits.check_file_size(size)
        if has_lines:
            # No character takes more than four bytes.
            limits.check_line_length(unbroken // 4)
        yield chunk


def decode_file(data: bytes, source: str, warn: Warn | None) -> str:
    """The text with its line ends as they are, so that offsets refer to it."""
    try:
        return decode(data, warn)
    except DecodingError as error:
        raise EventCorefError(f"{source}, line {error.line}: {error}") from None


def read_text(path: Path, warn: Warn | None = None) -> str:
    source = name_of(path)
    return decode_file(read_bytes(path), source, once_about(source, warn) if warn else None)


def folder_files(folder: Path) -> list[Path]:
    """Every file under a folder in a fixed order, hidden ones aside."""
    return sorted(_walk(folder, ancestors=()))


def _walk(folder: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
    """Not rglob, which passes over linked and unreadable folders in silence."""
    real = folder.resolve()
    if real not in ancestors:
        with _reading(folder):
            paths = [path for path in folder.iterdir() if not is_hidden(PurePath(path.name))]
        for path in paths:
            yield from _walk(path, (*ancestors, real)) if path.is_dir() else [path]


def corpus_files(path: Path, suffix: str) -> dict[str, bytes]:
    """The files with this suffix in a folder, zip or tar archive, by their path inside it.

    Each may be gzipped, and then loses the .gz of its name.
    """

    def wanted(name: str) -> bool:
        return without_gz(name).lower().endswith(suffix) and not is_hidden(PurePath(name))

    files, size = {}, 0
    with _reading(path):
        for name, data in _members(path, wanted):
            with at(f"{path}: {name}"):
                content = _unpacked(io.BytesIO(data), PurePath(name)).read()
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


def refuse_overwriting(source: Path, output: Path | None) -> None:
    if output is not None and output.is_file() and source.is_file() and output.samefile(source):
        raise EventCorefError(f"{source} is both input and output. Write the output elsewhere.")


def is_stdout(path: Path | None) -> bool:
    return path is None or path in _STDOUT_NAMES


def check_writable(path: Path | None) -> None:
    """For finding out before the work, not after it."""
    if path is not None and not is_stdout(path) and not _is_device(path):
        _new_draft(path).unlink()


@contextmanager
def open_output(path: Path | None, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Write to stdout, or to a file that replaces `path` only when the block succeeds.

    Text is compressed if the name ends in .gz, and bytes are written as they are.
    """
    if path is None or is_stdout(path):
        yield sys.stdout.buffer if binary else sys.stdout
        return
    with ExitStack() as stack:
        file: Any = stack.enter_context(path.open("wb") if _is_device(path) else _replacing(path))
        if not binary:
            if path.suffix.lower() == ".gz":
                file = stack.enter_context(compressing(file))
            file = stack.enter_context(io.TextIOWrapper(file, "utf-8", newline="\n"))
        yield file


def compressing(file: IO[bytes]) -> gzip.GzipFile:
    """Without a name or a time, so that equal content gives equal bytes."""
    return gzip.GzipFile(filename="", mode="wb", fileobj=file, mtime=0)


def _is_device(path: Path) -> bool:
    """A device or a pipe must be written to, not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _new_draft(path: Path) -> Path:
    if path.is_dir():
        raise EventCorefError(f"{path} is a folder. Name a file to write.")
    draft = path.resolve().with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.touch()
    except OSError as error:
        raise EventCorefError(f"{path}: cannot write there ({error.strerror}).") from None
    return draft


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    target, draft = path.resolve(), _new_draft(path)
    try:
        with draft.open("wb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
