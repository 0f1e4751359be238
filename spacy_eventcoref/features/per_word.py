"""Compute something once for each distinct word, since looking at a Token from Python is slow."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from spacy.tokens import Doc, Token

T = TypeVar("T")
_ATTRIBUTES: list[int | str] = ["ORTH", "LEMMA", "POS", "TAG", "IS_STOP"]
_MOST_WORDS = 20_000


class PerWord(Generic[T]):
    """Turns a function of a token's text, lemma, tags and stop flag into one of a whole Doc."""

    def __init__(self, function: Callable[[Token], T]) -> None:
        self._function = function
        self._known: dict[bytes, T] = {}

    def __call__(self, doc: Doc) -> list[T]:
        if len(self._known) > _MOST_WORDS:
            # Replaced and not cleared, as another thread may be reading it.
            self._known = {}
        known = self._known
        table: Any = doc.to_array(_ATTRIBUTES)
        keys = table.ravel().view(f"V{table.itemsize * len(_ATTRIBUTES)}").tolist()
        for i, key in enumerate(keys):
            if key not in known:
                known[key] = self._function(doc[i])
        return list(map(known.__getitem__, keys))
