"""JSON Lines, one document a line. docs/formats.md gives the fields."""

import json
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from ..errors import EventCorefError
from ..io.limits import check_line_length
from ..io.lines import split_lines
from ..io.messages import Warn, at, quote
from ..records import InputDocument
from .columns import USUAL_COLUMNS, Columns
from .fields import Fields, Placed, build_document, build_each, with_date_order


def parse_jsonl(
    pieces: Callable[[], Iterable[str]], source: str, columns: Columns, warn: Warn
) -> Iterator[Placed]:
    """`pieces` gives the text anew each time, in runs of whole lines, so that it is never held."""

    def entries() -> Iterator[tuple[str, Fields]]:
        for number, line in enumerate(chain.from_iterable(map(split_lines, pieces())), start=1):
            if not is_blank(line):
                place = f"{source}, line {number}"
                with at(place):
                    fields = _parse_object(line)
                yield place, fields

    return build_each(entries(), with_date_order(entries(), columns), warn)


def parse_document(
    line: str, columns: Columns = USUAL_COLUMNS, *, warn: Warn = warnings.warn
) -> InputDocument:
    return build_document(_parse_object(line), columns, warn)


def is_blank(line: str) -> bool:
    return not line.removeprefix("\ufeff").strip()


def load_json(content: str) -> Any:
    """Allows a raw tab in a string, and refuses a repeated key, of which one would be lost."""
    try:
        return json.loads(content, strict=False, object_pairs_hook=_without_repeats)
    except (json.JSONDecodeError, EventCorefError):
        raise
    except (ValueError, RecursionError):
        raise EventCorefError("not JSON (too large or too deeply nested). Repair it.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise EventCorefError(f"an object has the key {quote(key)} twice. Remove one.")
    return fields


def _parse_object(line: str) -> Fields:
    check_line_length(len(line))
    try:
        # Files that were joined with `cat` keep their byte order marks.
        fields = load_json(line.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise EventCorefError(f"not JSON ({error.msg}). Write one JSON object a line.") from None
    if not isinstance(fields, dict):
        raise EventCorefError('expected an object with a string in "text", one object a line.')
    return fields
