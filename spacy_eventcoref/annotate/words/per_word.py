"""Compute something once for each distinct word, since looking at a Token from Python is slow."""

from collections.abc import Callable, Sequence
from itertools import compress, count, repeat
from operator import is_
from typing import Any, Generic, TypeVar

from spacy.tokens import Doc, Token

T = TypeVar("T")
_USUAL = ("ORTH", "LEMMA", "POS", "TAG", "IS_STOP")
_MOST_WORDS = 20_000
_NEW = object()


class PerWord(Generic[T]):
    """Turns a function that reads only these attributes of a token into one of a whole Doc."""

    def __init__(self, function: Callable[[Token], T], attributes: Sequence[str] = _USUAL) -> None:
        self._function = function
        self._attributes: list[int | str] = list(attributes)
        self._known: dict[bytes, T] = {}

    def __call__(self, doc: Doc) -> list[T]:
        if len(self._known) > _MOST_WORDS:
            # Replaced and not cleared, as another thread may be reading it.
            self._known = {}
        known = self._known
        table: Any = doc.to_array(self._attributes)
        keys = table.ravel().view(f"V{table.itemsize * len(self._attributes)}").tolist()
        found: list[Any] = list(map(known.get, keys, repeat(_NEW)))
        for i in compress(count(), map(is_, found, repeat(_NEW))):
            if keys[i] not in known:
                known[keys[i]] = self._function(doc[i])
            found[i] = known[keys[i]]
        return found
