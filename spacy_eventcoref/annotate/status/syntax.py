"""A Doc's parse as plain lists, since looking at Tokens from Python is slow."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..words.head import lemma_of
from ..words.per_word import PerWord

_CONTRACTIONS = {"n't": "not", "wo": "will", "'ll": "will", "ca": "can", "'d": "would"}
_CLOSERS = frozenset("\"')]\u201d\u2019")


class Word(NamedTuple):
    """A token. `text` is in lower case, spelt out if contracted, and empty for white space."""

    text: str
    lemma: str
    tag: str
    dep: str


def _word(token: Token) -> Word:
    text = token.lower_.strip().replace("\u2019", "'")
    return Word(_CONTRACTIONS.get(text, text), lemma_of(token), token.tag_, token.dep_)


_words = PerWord(_word, ("ORTH", "LEMMA", "TAG", "DEP"))


class Syntax:
    """The words of a Doc and how they hang together. Words are known by their token index."""

    def __init__(self, doc: Doc) -> None:
        self.words = _words(doc)
        table: Any = doc.to_array(["HEAD", "SENT_START"])
        self.heads: list[int] = []
        self._children: dict[tuple[int, str], list[int]] = {}
        self._starts: list[int] = []
        self._last_words: dict[int, str] = {}
        start = 0
        for i, (offset, opens_sentence) in enumerate(table.astype("int64").tolist()):
            word = self.words[i]
            if opens_sentence == 1:
                start = i
            self.heads.append(i + offset)
            self._starts.append(start)
            if word.text and word.text not in _CLOSERS:
                self._last_words[start] = word.text
                if offset:
                    self._children.setdefault((i + offset, word.dep), []).append(i)
            if not word.text and doc[i].text.count("\n") > 1:
                start = i + 1

    def children(self, i: int, *deps: str) -> list[int]:
        return [child for dep in deps for child in self._children.get((i, dep), ())]

    def child(self, i: int, *deps: str) -> int | None:
        """Return the first child with the first of these labels that any has."""
        for dep in deps:
            if found := self._children.get((i, dep)):
                return found[0]
        return None

    def texts_under(self, i: int, *deps: str) -> set[str]:
        return {self.words[child].text for child in self.children(i, *deps)}

    def subject(self, i: int) -> int | None:
        return self.child(i, "nsubj", "nsubjpass")

    def before(self, i: int, most: int) -> Iterator[int]:
        """Yield up to so many of the words before this one in its sentence, nearest first."""
        first = max(self._starts[i], i - most)
        return (j for j in range(i - 1, first - 1, -1) if self.words[j].text)

    def after(self, i: int, most: int) -> Iterator[int]:
        """Yield up to so many of the words after this one in its sentence."""
        following = range(i + 1, min(i + 1 + most, len(self.words)))
        return (j for j in following if self.words[j].text and self._starts[j] == self._starts[i])

    def text_before(self, i: int) -> str:
        return next((self.words[j].text for j in self.before(i, 2)), "")

    def text_after(self, i: int) -> str:
        return next((self.words[j].text for j in self.after(i, 2)), "")

    def is_verb(self, i: int) -> bool:
        return self.words[i].tag.startswith("VB")

    def is_noun(self, i: int) -> bool:
        return self.words[i].tag.startswith("NN")

    def is_question(self, i: int) -> bool:
        return self._last_words.get(self._starts[i]) == "?"

    def is_headline(self, i: int) -> bool:
        """Tell whether the word's sentence ends without a stop."""
        return not self._last_words.get(self._starts[i], "").endswith((".", "?", "!", ":", ","))

    def names(self, i: int) -> list[str]:
        """Return the keys to look a word up by: with its particle ("call off"), then alone."""
        word, particle = self.words[i], self.child(i, "prt")
        following = self.text_after(i) if particle is None else self.words[particle].text
        return [f"{word.lemma} {following}", word.lemma, word.text]
