"""The documents in a JSON value: itself, an array, a service's answer, or a table from pandas."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import EventCorefError
from ..io.messages import quote
from .columns import Columns, plain_name
from .entries import Entry, Values
from .usual_names import ASIDES, RESULT_KEYS

_DEEPEST = 6
_SAMPLED = 20
_NO_DOCUMENT = 'expected a string, or an object with a "text".'


def entries_in(
    value: object, place: str, columns: Columns, array: str = "", depth: int = 0
) -> Iterator[Entry | EventCorefError]:
    """Yield the value's documents, in the order written. `array` is the path that leads to it."""
    if isinstance(value, str) or value is None:
        yield Entry(place, {columns.text or "text": value})
    elif isinstance(value, list) and depth < _DEEPEST:
        # A page of results may come in a pair with the token of the next.
        has_pages = any(isinstance(each, list) for each in value)
        for number, each in enumerate(value, start=1):
            if not (has_pages and isinstance(each, str | None)):
                yield from entries_in(each, f"{place}, entry {number}", columns, array, depth + 1)
    elif isinstance(value, Mapping):
        fields = {str(key): field for key, field in value.items()}
        arrays = arrays_in(fields, columns) if depth < _DEEPEST and not array else {}
        if len(arrays) > 1:
            first, text = next(iter(arrays)), _text_name(next(iter(arrays.values())), columns)
            yield EventCorefError(
                f"{place}: {' and '.join(map(quote, arrays))} both hold documents. Give each "
                f"array its own file, or choose one: --text-column {first}.{text}"
            )
        elif arrays:
            ((path, values),) = arrays.items()
            yield from entries_in(values, place, columns, path, depth + 1)
        else:
            yield Entry(place, fields, array)
    else:
        yield EventCorefError(f"{place}: {_NO_DOCUMENT}")


def arrays_in(fields: dict[str, Any], columns: Columns) -> dict[str, list[Any]]:
    """Return the arrays of documents by their paths, in an object that is not itself a document."""
    if rows := _as_rows(fields, columns):
        return {"": rows}
    # An answer from a web service may have a "message" beside its documents.
    own = Values({k: v for k, v in fields.items() if not isinstance(v, dict)}, columns)
    if "mentions" in fields or any(map(own.words, set(own.names("text")) - {"message"})):
        return {}
    is_worded = bool(set(_worded_names(fields, columns)) - {"message"})
    for is_wanted in (_has_texts, _has_stand_ins, _is_empty_result):
        for level in _arrays_by_depth(fields, skip_asides=is_worded or is_wanted is not _has_texts):
            arrays = {p: a for p, a in level.items() if is_wanted(p, a, columns)}
            if is_worded and is_wanted is not _has_texts:
                arrays = {p: a for p, a in arrays.items() if a and _is_result(p)}
            if arrays:
                return arrays if is_wanted is not _is_empty_result else {"": []}
    return {}


def _worded_names(fields: dict[str, Any], columns: Columns, array: str = "") -> list[str]:
    return Values(fields, columns, array).names("text", "description", "title")


def _text_name(array: list[Any], columns: Columns) -> str:
    return next((name for each in _objects(array) for name in _worded_names(each, columns)), "text")


def _objects(array: list[Any]) -> Iterator[dict[str, Any]]:
    sample = (each for each in array[:_SAMPLED] if isinstance(each, dict))
    return ({str(key): value for key, value in each.items()} for each in sample)


def _has_texts(path: str, array: list[Any], columns: Columns) -> bool:
    return any(Values(each, columns, path).matches["text"] for each in _objects(array))


def _has_stand_ins(path: str, array: list[Any], columns: Columns) -> bool:
    """Return whether its objects have descriptions or titles, or its name says what they are."""
    return any(_is_result(path) or _worded_names(each, columns, path) for each in _objects(array))


def _is_empty_result(path: str, array: list[Any], columns: Columns) -> bool:
    return not array and _is_result(path)


def _is_result(path: str) -> bool:
    return plain_name(path.rpartition(".")[2]) in RESULT_KEYS


def _is_aside(key: str, value: object) -> bool:
    return plain_name(key) in ASIDES and not (isinstance(value, list) and _is_result(key))


def _arrays_by_depth(fields: dict[str, Any], skip_asides: bool) -> Iterator[dict[str, list[Any]]]:
    level: dict[str, Any] = {"": fields}
    for _ in range(_DEEPEST):
        level = {
            f"{path}{str(key)[:100]}.": value
            for path, outer in level.items()
            if isinstance(outer, dict)
            for key, value in outer.items()
            if isinstance(value, list | dict)
            and not ((skip_asides or path) and _is_aside(str(key), value))
        }
        yield {path[:-1]: value for path, value in level.items() if isinstance(value, list)}


def _as_rows(fields: dict[str, Any], columns: Columns) -> list[Any]:
    """Return the rows of a table as pandas writes it, or of an object with a document to a key."""
    names, rows = fields.get("columns"), fields.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(type(r) is list for r in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    values = list(fields.values())
    kinds = set(map(type, values))
    if kinds not in ({dict}, {list}):
        return []
    if kinds == {dict} and all(str(key).isdigit() for value in values for key in value):
        keys = values[0] if all(value.keys() == values[0].keys() for value in values) else ()
        return [{name: fields[name][key] for name in fields} for key in keys]
    matches = columns.match(list(fields))
    if not any(matches[field] for field in ("text", "description", "title")):
        is_keyed = kinds == {dict} and len(values) > 1 and values[0].keys() == values[1].keys()
        return values if is_keyed and _worded_names(next(_objects(values)), columns) else []
    if kinds != {list} or len(values) < 2 or len(set(map(len, values))) > 1:
        return []
    if any(isinstance(cell, dict) for value in values for cell in value[:1]):
        return []
    return [dict(zip(fields, row, strict=True)) for row in zip(*values, strict=True)]
