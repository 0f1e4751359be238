"""The lines of a file in which only a line feed, or a carriage return, ends a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import EventCorefError
from .files import read_text
from .messages import quote

__all__ = ["line_error", "numbered_lines", "quote"]

# Not str.splitlines, which also cuts at characters that can be part of a token.
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r)|([^\r\n]+)")


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, match in enumerate(_LINE.finditer(read_text(path)), start=1):
        yield number, match[1] or match[2] or ""


def line_error(path: Path, number: int, problem: object) -> EventCorefError:
    return EventCorefError(f"{path}, line {number}: {problem}")
