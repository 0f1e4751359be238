"""One JSON value: an array of documents, an object around such an array, or a single document."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..errors import EventCorefError
from ..io.messages import Warn, at, quote
from .columns import Columns
from .fields import Placed, PlacedFields, build_documents
from .jsonl import load_json


def parse_json(content: str, source: str, columns: Columns, warn: Warn) -> Iterator[Placed]:
    """Return the documents that one JSON value holds."""
    try:
        with at(source):
            values = _documents_in(load_json(content), columns)
    except json.JSONDecodeError as error:
        raise EventCorefError(
            f"{source}, line {error.lineno}, column {error.colno}: not JSON ({error.msg}). "
            "Write an array of objects, or one object a line."
        ) from None
    return build_documents(as_entries(values, source), columns, warn)


def as_entries(values: Iterable[object], source: str) -> Iterator[PlacedFields]:
    """Yield each string or mapping as the fields of a document."""
    for number, value in enumerate(values, start=1):
        place = f"{source}, entry {number}"
        if not isinstance(value, Mapping | str):
            raise EventCorefError(f'{place}: expected a string, or an object with a "text".')
        fields = {"text": value} if isinstance(value, str) else value
        yield place, {str(key): field for key, field in fields.items()}


def is_json_lines(content: str, columns: Columns) -> bool:
    """Return whether the first line is a whole object, and not a lone one around an array."""
    first, _, rest = content.strip().partition("\n")
    if not (first.startswith("{") and first.rstrip().endswith("}")):
        return not first
    try:
        return bool(rest) or not _arrays_in(load_json(first), columns)
    except ValueError:
        return True


def _documents_in(value: Any, columns: Columns) -> list[Any]:
    arrays = _arrays_in(value, columns) if isinstance(value, dict) else []
    if len(arrays) > 1:
        listed = " and ".join(map(quote, arrays))
        raise EventCorefError(f"{listed} both hold documents. Give each array its own file.")
    value = value[arrays[0]] if arrays else value
    return value if isinstance(value, list) else [value]


def _arrays_in(fields: dict[str, Any], columns: Columns) -> list[str]:
    """Return the keys that hold documents, in an object that is not itself one."""
    # An answer from a web service may have a "message" beside its documents.
    texts = columns.candidates("text", [name for name in fields if name != "message"])
    if "mentions" in fields or any(isinstance(fields[name], str) for name in texts):
        return []
    return [key for key, value in fields.items() if _holds_documents(value, columns)]


def _holds_documents(value: Any, columns: Columns) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and bool(columns.candidates("text", list(first)))
