"""The lines of a file in which only a line feed, or a carriage return, ends a line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ..errors import EventCorefError
from .files import read_text
from .messages import quote

__all__ = ["is_utf8_text", "line_error", "numbered_lines", "quote", "split_lines", "utf8_pieces"]

# Not str.splitlines, which also cuts at characters that can be part of a token.
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r)|([^\r\n]+)")


def split_lines(content: str) -> Iterator[str]:
    return (match[1] or match[2] or "" for match in _LINE.finditer(content))


def utf8_pieces(file: IO[bytes]) -> Iterator[str]:
    """The file from its start, about a megabyte of whole lines at a time."""
    file.seek(0)
    while lines := file.readlines(2**20):
        yield b"".join(lines).decode()


def is_utf8_text(file: IO[bytes]) -> bool:
    try:
        return not any("\0" in piece for piece in utf8_pieces(file))
    except UnicodeDecodeError:
        return False


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    yield from enumerate(split_lines(read_text(path)), start=1)


def line_error(path: Path, number: int, problem: object) -> EventCorefError:
    return EventCorefError(f"{path}, line {number}: {problem}")
