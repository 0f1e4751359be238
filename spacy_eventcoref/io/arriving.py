"""The lines of a pipe or a file, each as soon as it is complete."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from ..errors import EventCorefError
from . import limits
from .decoding import decode, unicode_encoding
from .files import GZIP_MAGIC
from .messages import Warn

_AT_ONCE = 2**20
_NOT_UTF8_TEXT = re.compile("[\0\udc80-\udcff]")


def arriving_lines(stream: IO[bytes], warn: Warn) -> Iterator[str | EventCorefError]:
    """Yield each line without its end, or the error that spoils it. The stream is left open."""
    try:
        text = _open_text(stream)
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            try:
                yield _checked(line.removesuffix("\n"), text.encoding, warn)
            except EventCorefError as error:
                # A traceback would keep the line alive for as long as the caller keeps the error.
                yield EventCorefError(str(error))
                while line and not line.endswith("\n"):
                    line = text.readline(_AT_ONCE)
    except (EOFError, UnicodeDecodeError, gzip.BadGzipFile, zlib.error) as error:
        yield EventCorefError(f"the input breaks off ({error}). Send the rest again.")


def first_lines(file: IO[bytes]) -> str:
    """Return about a megabyte of whole lines, decoded leniently, and rewind the file."""
    source = _Unwaiting(file)
    text = io.TextIOWrapper(io.BufferedReader(source), unicode_encoding(source.head), "replace")
    lines = text.readlines(_AT_ONCE)
    file.seek(0)
    return "".join(lines).removeprefix("\ufeff")


def _checked(line: str, encoding: str, warn: Warn) -> str:
    limits.check_line_length(len(line))
    if encoding == "utf_8" and _NOT_UTF8_TEXT.search(line):
        return decode(line.encode("utf-8", "surrogateescape"), warn)
    return line


def _open_text(stream: IO[bytes]) -> io.TextIOWrapper:
    """Return the stream as text in which bad bytes pass, so that they spoil their line alone."""
    source = _Unwaiting(stream)
    if source.head.startswith(GZIP_MAGIC):
        source = _Unwaiting(gzip.GzipFile(fileobj=source))
    encoding = unicode_encoding(source.head)
    errors = "surrogateescape" if encoding == "utf_8" else "surrogatepass"
    return io.TextIOWrapper(io.BufferedReader(source), encoding, errors)


class _Unwaiting(io.RawIOBase):
    """Hands on what has arrived without waiting for more, and shows the first bytes beforehand."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.head = b""
        while len(self.head) < 4 and b"\n" not in self.head and (more := self._read(4)):
            self.head += more
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
