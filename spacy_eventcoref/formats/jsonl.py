"""JSON Lines, one document a line. docs/formats.md gives the fields."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import IO, Any

from ..errors import EventCorefError
from ..io.arriving import arriving_lines
from ..io.messages import Warn, once_about, quote
from .columns import Columns
from .entries import DocumentFields, Entry
from .fields import DocumentBuilder, Found
from .json_entries import entries_in

_NEXT_VALUE = re.compile(r"\S")


def read_jsonl(
    stream: IO[bytes], source: str, columns: Columns, warn: Warn, *, is_pipe: bool = False
) -> Iterator[Found]:
    """Yield each line's document, or its error, as soon as the line is complete.

    Only one line is held. An ambiguous date goes by all of a file's dates, and by the earlier
    ones of a pipe. The stream is left open.
    """
    warn = once_about(source, warn)
    builder = DocumentBuilder(columns, warn)
    can_look_ahead = not is_pipe
    for entry in _entries(stream, source, columns, warn):
        if can_look_ahead and builder.needs_later_dates(entry):
            builder.note_dates(_read_again(stream, columns))
            can_look_ahead = False
        yield builder.try_to_build(entry)


def load_json(content: str) -> Any:
    """Parse JSON, allowing a raw tab in a string and refusing a repeated key."""
    with _within_limits():
        return json.loads(content, strict=False, object_pairs_hook=_without_repeats)


def load_json_values(content: str) -> Any:
    """Parse JSON. Values that follow each other, as `jq` and `cat` leave them, come as a list."""
    ends, decoder = [0], json.JSONDecoder(strict=False)
    try:
        return load_json(content)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    with _within_limits():
        while start := _NEXT_VALUE.search(content, ends[-1]):
            if start[0] not in "[{":
                raise json.JSONDecodeError("Extra data", content, start.start())
            ends.append(decoder.raw_decode(content, start.start())[1])
    return [load_json(content[start:end]) for start, end in pairwise(ends)]


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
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


def _entries(
    stream: IO[bytes], source: str, columns: Columns, warn: Warn
) -> Iterator[Entry | EventCorefError]:
    """Yield the entries or the error of each line. A line may be a page of a service's results."""
    for number, line in enumerate(arriving_lines(stream, warn), start=1):
        place = f"{source}, line {number}"
        if isinstance(line, EventCorefError):
            yield EventCorefError(f"{place}: {line}")
        # Files that were joined with `cat` keep their byte order marks.
        elif (content := line.lstrip("\ufeff")).strip():
            try:
                yield from entries_in(_parse_object(content), place, columns)
            except EventCorefError as error:
                yield EventCorefError(f"{place}: {error}")


def _read_again(file: IO[bytes], columns: Columns) -> Iterator[Entry | EventCorefError]:
    """Yield the file's objects from its start, and then go back to where it was being read."""
    position = file.tell()
    file.seek(0)
    yield from _entries(file, "", columns, warn=lambda _: None)
    file.seek(position)


def _parse_object(line: str) -> DocumentFields:
    try:
        fields = load_json(line)
    except json.JSONDecodeError as error:
        raise EventCorefError(f"not JSON ({error.msg}). Write one JSON object a line.") from None
    if not isinstance(fields, dict):
        raise EventCorefError('expected an object with a string in "text", one object a line.')
    return fields
