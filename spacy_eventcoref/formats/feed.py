"""JSON Lines from a pipe, each line as soon as it is complete."""

import gzip
import io
import warnings
import zlib
from collections.abc import Iterator
from typing import IO, Any

from ..errors import EventCorefError
from ..io import limits
from ..io.decoding import decode, unicode_encoding
from ..io.files import GZIP_MAGIC
from ..io.messages import Warn, once_about
from ..records import InputDocument
from .columns import USUAL_COLUMNS, Columns
from .jsonl import is_blank, parse_document

_SKIPPED_AT_ONCE = 2**20


def read_feed(
    binary_stream: IO[bytes], columns: Columns = USUAL_COLUMNS, *, warn: Warn = warnings.warn
) -> Iterator[tuple[int, InputDocument | EventCorefError]]:
    """Each line's number, from 1, with its document or its error. Blank lines give nothing.

    An error does not name its line. The stream is left open.
    """
    warn = once_about("The input", warn)
    number = 0
    try:
        text = _open_text(binary_stream)
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            number += 1
            try:
                document = _parse_line(line.removesuffix("\n"), text.encoding, columns, warn)
            except EventCorefError as error:
                # A traceback would keep the line alive for as long as the caller keeps the error.
                yield number, EventCorefError(str(error))
                while line and not line.endswith("\n"):
                    line = text.readline(_SKIPPED_AT_ONCE)
            else:
                if document:
                    yield number, document
    except (EOFError, UnicodeDecodeError, gzip.BadGzipFile, zlib.error) as error:
        yield number + 1, EventCorefError(f"the input breaks off ({error}). Send the rest again.")


def _parse_line(line: str, encoding: str, columns: Columns, warn: Warn) -> InputDocument | None:
    limits.check_line_length(len(line))
    if encoding == "utf-8":
        line = decode(line.encode("utf-8", "surrogateescape"), warn)
    return None if is_blank(line) else parse_document(line, columns, warn=warn)


def _open_text(stream: IO[bytes]) -> io.TextIOWrapper:
    """Bad bytes pass through, so that they spoil their own line alone."""
    source = _Arrivals(stream)
    if source.head.startswith(GZIP_MAGIC):
        source = _Arrivals(gzip.GzipFile(fileobj=source))
    encoding = unicode_encoding(source.head).removesuffix("-sig")
    errors = "surrogateescape" if encoding == "utf-8" else "surrogatepass"
    return io.TextIOWrapper(io.BufferedReader(source), encoding, errors)


class _Arrivals(io.RawIOBase):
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
