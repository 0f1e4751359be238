"""The values in nested objects under dotted paths, and what is left of them as metadata."""

import math
from collections.abc import Container, Iterator, Mapping
from datetime import date, time
from numbers import Integral, Real
from typing import Any

import numpy as np

_DEEPEST_PATH = 6
_DEEPEST_META = 20
_LONGEST_PATH = 200


def flatten(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return all values but objects by their paths. An array's first object lies under "0"."""
    # At the top, a key with dots in it wins over the path that is spelt alike.
    return dict(_paths(fields, "", 0)) | {k: v for k, v in fields.items() if not _is_object(v)}


def _is_object(value: object) -> bool:
    return isinstance(value, dict) and bool(value)


def _paths(fields: Mapping[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        path = f"{prefix}{key}"
        if not _is_object(value):
            yield path, value
        if depth < _DEEPEST_PATH and len(path) < _LONGEST_PATH:
            if _is_object(value):
                yield from _paths(value, f"{path}.", depth + 1)
            elif isinstance(value, list) and value and _is_object(value[0]):
                yield from _paths(value[0], f"{path}.0.", depth + 1)


def other_fields(fields: Mapping[str, Any], read: Container[str | None]) -> dict[str, Any] | None:
    """Return the fields without the paths in `read`, as data that JSON and MessagePack can hold."""
    others = _without(fields, read, "", 0)
    # What `eventcoref read` wrote is read as it was.
    if list(others) == ["meta"] and isinstance(others["meta"], dict | None):
        return others["meta"] or None
    return others or None


def _without(
    fields: Mapping[Any, Any], read: Container[str | None], prefix: str, depth: int
) -> dict[str, Any]:
    others = {}
    for key, value in fields.items():
        path = f"{prefix}{key}"
        if path in read:
            continue
        if not (_is_object(value) and depth < _DEEPEST_PATH and len(path) < _LONGEST_PATH):
            others[whole_characters(str(key))] = plain_value(value, depth)
        elif inner := _without(value, read, f"{path}.", depth + 1):
            others[whole_characters(str(key))] = inner
    return others


def plain_value(value: object, depth: int = 0) -> Any:
    """Return a value as data that JSON and MessagePack can hold."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, bool):
        return value
    if is_gap(value) or depth > _DEEPEST_META:
        return None
    if isinstance(value, Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, Real) and not isinstance(value, Integral):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {whole_characters(str(k)): plain_value(v, depth + 1) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(each, depth + 1) for each in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    return value.isoformat() if isinstance(value, date | time) else whole_characters(str(value))


def is_gap(value: object) -> bool:
    """Return whether the value is None, or one of the ways in which pandas marks a gap."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def whole_characters(text: str) -> str:
    """Return the text with a question mark for each half of a character."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
