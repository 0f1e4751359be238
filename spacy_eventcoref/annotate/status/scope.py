"""The statuses of a Doc's words, each worked out once from its governor's."""

from collections.abc import Callable, Mapping

from spacy.tokens import Doc

from ...facts import Status
from .effects import Effect
from .syntax import Syntax

# No sentence nests so deep. It keeps a circular or endless parse from exhausting the stack.
_LONGEST_CHAIN = 40


class Scope(Syntax):
    """A parse that knows each word's status. `read` gives None where the sentence does not say."""

    def __init__(self, doc: Doc, read: "Callable[[Scope, int], Status | None]") -> None:
        super().__init__(doc)
        self._read = read
        self._known: dict[int, Status | None] = {}
        self._depth = 0

    def stated(self, i: int) -> Status | None:
        """Return the status that a word's sentence gives it, or None if it takes it for granted."""
        if i not in self._known:
            if self._depth == _LONGEST_CHAIN:
                return "possible"
            self._known[i] = None
            self._depth += 1
            self._known[i] = self._read(self, i)
            self._depth -= 1
        return self._known[i]

    def status(self, i: int) -> Status:
        return self.stated(i) or "happened"

    def effect(self, i: int, table: Mapping[str, Effect]) -> Effect | None:
        """Return what a table says of a word, with its particle if it has one."""
        phrase, lemma, text = self.names(i)
        return table.get(phrase) or table.get(lemma) or table.get(text)
