"""JSON Lines, one document a line. docs/formats.md gives the fields."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from ..errors import EventCorefError
from ..io.arriving import arriving_lines
from ..io.messages import Warn, once_about, quote
from .columns import Columns
from .fields import DocumentBuilder, DocumentFields, Placed, PlacedFields


def read_jsonl(
    stream: IO[bytes], source: str, columns: Columns, warn: Warn, *, is_pipe: bool = False
) -> Iterator[Placed | EventCorefError]:
    """Yield each line's document, or its error, as soon as the line is complete.

    Only one line is held. An ambiguous date goes by all of a file's dates, and by the earlier
    ones of a pipe. The stream is left open.
    """
    warn = once_about(source, warn)
    builder = DocumentBuilder(columns, warn)
    can_look_ahead = not is_pipe
    for entry in _entries(stream, source, warn):
        if isinstance(entry, EventCorefError):
            yield entry
            continue
        if can_look_ahead and builder.needs_later_dates(entry[1]):
            builder.note_dates(_read_again(stream))
            can_look_ahead = False
        try:
            yield builder.build(*entry)
        except EventCorefError as error:
            yield EventCorefError(str(error))


def load_json(content: str) -> Any:
    """Parse JSON, allowing a raw tab in a string and refusing a repeated key."""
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


def _entries(
    stream: IO[bytes], source: str, warn: Warn
) -> Iterator[PlacedFields | EventCorefError]:
    """Yield the object or the error of each line that is not blank."""
    for number, line in enumerate(arriving_lines(stream, warn), start=1):
        place = f"{source}, line {number}"
        if isinstance(line, EventCorefError):
            yield EventCorefError(f"{place}: {line}")
        # Files that were joined with `cat` keep their byte order marks.
        elif (content := line.lstrip("\ufeff")).strip():
            try:
                yield place, _parse_object(content)
            except EventCorefError as error:
                yield EventCorefError(f"{place}: {error}")


def _read_again(file: IO[bytes]) -> Iterator[DocumentFields]:
    """Yield the file's objects from its start, and then go back to where it was being read."""
    position = file.tell()
    file.seek(0)
    entries = _entries(file, "", warn=lambda _: None)
    yield from (entry[1] for entry in entries if not isinstance(entry, EventCorefError))
    file.seek(position)


def _parse_object(line: str) -> DocumentFields:
    try:
        fields = load_json(line)
    except json.JSONDecodeError as error:
        raise EventCorefError(f"not JSON ({error.msg}). Write one JSON object a line.") from None
    if not isinstance(fields, dict):
        raise EventCorefError('expected an object with a string in "text", one object a line.')
    return fields
