"""The lines of a file in which only a line feed, or a carriage return, ends a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import EventCorefError
from .files import read_text
from .messages import quote

__all__ = ["line_error", "numbered_lines", "quote", "split_lines"]

# Not str.splitlines, which also cuts at characters that can be part of a token.
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r)|([^\r\n]+)")


def split_lines(content: str) -> Iterator[str]:
    """Return the lines without their ends."""
    return (match[1] or match[2] or "" for match in _LINE.finditer(content))


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the file's lines with their numbers, from 1."""
    yield from enumerate(split_lines(read_text(path)), start=1)


def line_error(path: Path, number: int, problem: object) -> EventCorefError:
    return EventCorefError(f"{path}, line {number}: {problem}")
