"""A file that is one JSON value."""

import json
import re
from collections.abc import Iterator

from ..errors import EventCorefError
from ..io.messages import Warn, at
from .columns import Columns
from .fields import Found, build_documents
from .json_entries import arrays_in, entries_in
from .jsonl import load_json, load_json_values

# How the posts in an account's archive begin.
ASSIGNMENT = re.compile(r"\s*window\.YTD\.[\w.]{1,50} *=")


def parse_json(content: str, source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Return the documents that one JSON value holds."""
    if assignment := ASSIGNMENT.match(content):
        content = content[assignment.end() :].rstrip().removesuffix(";")
    try:
        with at(source):
            value = load_json_values(content)
    except json.JSONDecodeError as error:
        raise EventCorefError(
            f"{source}, line {error.lineno}, column {error.colno}: not JSON ({error.msg}). "
            "Write an array of objects, or one object a line."
        ) from None
    return build_documents(entries_in(value, source, columns), columns, warn)


def is_json_lines(content: str, columns: Columns) -> bool:
    """Return whether the first line is a whole object, and not a lone one around an array."""
    first, _, rest = content.strip().partition("\n")
    if not (first.startswith("{") and first.rstrip().endswith("}")):
        # The first line may be the one that is broken.
        second = rest.partition("\n")[0].rstrip()
        is_open = first.rstrip().endswith(("[", ":", ",")) or first.startswith("[")
        return not first or (second.startswith("{") and second.endswith("}") and not is_open)
    try:
        return bool(rest) or not arrays_in(load_json(first), columns)
    except ValueError:
        return True
