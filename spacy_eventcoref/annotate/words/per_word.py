"""Compute something once for each distinct word, since looking at a Token from Python is slow."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from spacy.tokens import Doc, Token

T = TypeVar("T")
_USUAL = ("ORTH", "LEMMA", "POS", "TAG", "IS_STOP")
_MOST_WORDS = 20_000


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
        for i, key in enumerate(keys):
            if key not in known:
                known[key] = self._function(doc[i])
        return list(map(known.__getitem__, keys))
