"""A document's metadata as lines of text."""

import json
from collections.abc import Iterator, Mapping
from typing import Any


def flat_fields(meta: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    """Yield each filled field's name, such as "source.name", and its values as text.

    As text, a long id keeps the digits that JavaScript would round away.
    """
    for name, value in meta.items():
        if isinstance(value, Mapping):
            yield from flat_fields(value, f"{prefix}{name}.")
            continue
        values = value if isinstance(value, list | tuple) else [value]
        if texts := [_as_text(each) for each in values if each not in (None, "")]:
            yield f"{prefix}{name}", texts


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
