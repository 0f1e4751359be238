"""Opening a file or a pipe, gzipped or not, within the limits."""

import gzip
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from ..errors import EventCorefError
from . import limits
from .decoding import DecodingError, decode
from .messages import Warn, at, once_about
from .writing import temporary_space

GZIP_MAGIC = b"\x1f\x8b"
STDIN = Path("-")
_DAMAGED = (gzip.BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


def without_gz(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def format_suffix(path: PurePath) -> str:
    """Return the suffix that names the format: ".jsonl" for "News.JSONL.gz"."""
    return PurePath(without_gz(path.name)).suffix.lower()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read or unpack in the block into an error that names the path."""
    try:
        yield
    except _DAMAGED as error:
        raise EventCorefError(f"{path}: cannot unpack it ({error}). Copy it again.") from None
    except OSError as error:
        raise EventCorefError(f"{path}: {error.strerror}. Check the path.") from None


def name_of(path: Path) -> str:
    """Return what messages call the input."""
    return "stdin" if path == STDIN else str(path)


def read_bytes(path: Path) -> bytes:
    """Return the file's content, unpacked if it is gzip, whatever its name."""
    with open_unpacked(path) as file:
        return file.read()


@contextmanager
def open_unpacked(path: Path) -> Iterator[Any]:
    """Return a seekable file with the input's unpacked bytes, so that a pipe can be read twice."""
    with reading(path), ExitStack() as stack:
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
            file = unpacked(file, path)
        yield file


def unpacked(file: Any, path: PurePath) -> Any:
    """Return the file, or a reader of its content if it is gzip."""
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
    has_lines = format_suffix(path) not in (".json", ".spacy", ".xml", ".tml", ".parquet")
    while chunk := file.read(2**20):
        size += len(chunk)
        unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
        limits.check_file_size(size)
        if has_lines:
            # No character takes more than four bytes.
            limits.check_line_length(unbroken // 4)
        yield chunk


def decode_file(data: bytes, source: str, warn: Warn | None) -> str:
    """Return the text with its line ends as they are, so that offsets refer to it."""
    try:
        return decode(data, warn)
    except DecodingError as error:
        raise EventCorefError(f"{source}, line {error.line}: {error}") from None


def read_text(path: Path, warn: Warn | None = None) -> str:
    """Return the file's text. Without `warn`, Windows-1252 is refused."""
    source = name_of(path)
    return decode_file(read_bytes(path), source, once_about(source, warn) if warn else None)
