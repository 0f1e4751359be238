"""Which of the documents' other fields are kept as their `meta`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..errors import BadInputError
from ..io.messages import Warn, quote
from ..records import InputDocument


class MetaChoice:
    """Keeps the fields with some names or dotted paths. With None it keeps all."""

    def __init__(self, names: Iterable[str] | None) -> None:
        listed = [names] if isinstance(names, str) or not isinstance(names, Iterable) else [*names]
        if names is not None and not all(isinstance(name, str) for name in listed):
            raise BadInputError(f"meta is {names!r}. Give the names of the fields to keep.")
        self._names = None if names is None else list(filter(None, listed))
        self._unseen = dict.fromkeys(self._names or ())

    def __call__(self, document: InputDocument) -> InputDocument:
        if self._names is None:
            return document
        kept: dict[str, Any] = {}
        for name in self._names:
            if _copy(document.meta or {}, name, kept):
                self._unseen.pop(name, None)
        return replace(document, meta=kept)

    def report(self, warn: Warn) -> None:
        """Name the chosen fields that no document had."""
        if self._unseen:
            warn(f"no document has {', '.join(map(quote, self._unseen))} among its other fields.")


def _copy(source: Mapping[str, Any], path: str, target: dict[str, Any]) -> bool:
    """Copy the value at a path, and return whether there is one."""
    if path in source:
        target[path] = source[path]
        return True
    key, _, rest = path.partition(".")
    if not isinstance(source.get(key), Mapping):
        return False
    inner = dict(target.get(key, {}))
    if is_found := _copy(source[key], rest, inner):
        target[key] = inner
    return is_found
