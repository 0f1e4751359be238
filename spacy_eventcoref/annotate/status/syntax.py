"""A Doc's parse as plain lists, since looking at Tokens from Python is slow."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..words.head import lemma_of
from ..words.per_word import PerWord

_CONTRACTIONS = {"n't": "not", "wo": "will", "'ll": "will", "ca": "can", "'d": "would"}
_CLOSERS = frozenset("\"')]\u201d\u2019")
_LONGEST_TITLE = 20
_STOPS = (".", "?", "!", ":", ",")


class Word(NamedTuple):
    """A token. `text` is in lower case, spelt out if contracted, and empty for white space."""

    text: str
    lemma: str
    tag: str
    is_blank_line: bool


def _word(token: Token) -> Word:
    text = token.lower_.strip().replace("\u2019", "'")
    is_blank_line = not text and token.text.count("\n") > 1
    return Word(_CONTRACTIONS.get(text, text), lemma_of(token), token.tag_, is_blank_line)


_words = PerWord(_word, ("ORTH", "LEMMA", "TAG"))


class Syntax:
    """The words of a Doc and how they hang together. Words are known by their token index."""

    def __init__(self, doc: Doc) -> None:
        self.words = _words(doc)
        table: Any = doc.to_array(["HEAD", "SENT_START", "DEP"])
        offsets, openings = table[:, :2].astype("int64").T.tolist()
        labels = table[:, 2].tolist()
        names = {label: doc.vocab.strings[label] for label in set(labels)}
        self.deps: list[str] = [names[label] for label in labels]
        self.heads: list[int] = [i + offset for i, offset in enumerate(offsets)]
        self._children: dict[int, dict[str, list[int]]] = {}
        for i, word in enumerate(self.words):
            if word.text and offsets[i]:
                self._children.setdefault(self.heads[i], {}).setdefault(self.deps[i], []).append(i)
        self._find_neighbours(openings)
        self._title = self._find_title()
        self._names: dict[int, tuple[str, str, str]] = {}

    def _find_neighbours(self, openings: list[int]) -> None:
        """Link each word to the next in its sentence. A blank line ends a sentence too."""
        self._previous: dict[int, int] = {}
        self._next: dict[int, int] = {}
        self._sentences: list[int] = []
        self._endings = [""]
        last = None
        for i, word in enumerate(self.words):
            if openings[i] == 1 or word.is_blank_line:
                self._endings.append("")
                last = None
            self._sentences.append(len(self._endings) - 1)
            if word.text:
                if last is not None:
                    self._previous[i], self._next[last] = last, i
                last = i
                if word.text not in _CLOSERS:
                    self._endings[-1] = word.text

    def _find_title(self) -> list[int]:
        """Return the first sentence if it reads as a headline, since tidying gives that a stop."""
        first = min(self._next, default=0)
        title = [first, *self.after(first, _LONGEST_TITLE)]
        # The last word may be a participle that was tagged as a past tense: "Strike averted."
        is_prose = any(
            self.words[i].text in ("a", "an", "the", "was", "were") or self.words[i].tag == "VBD"
            for i in title[:-2]
        )
        return [] if is_prose or len(title) > _LONGEST_TITLE else title

    def children(self, i: int, *deps: str) -> list[int]:
        found: list[int] = []
        if by_dep := self._children.get(i):
            for dep in deps:
                if dep in by_dep:
                    found += by_dep[dep]
        return found

    def child(self, i: int, *deps: str) -> int | None:
        """Return the first child with the first of these labels that any has."""
        if by_dep := self._children.get(i):
            for dep in deps:
                if dep in by_dep:
                    return by_dep[dep][0]
        return None

    def texts_under(self, i: int, *deps: str) -> set[str]:
        found = set()
        if by_dep := self._children.get(i):
            for dep in deps:
                for child in by_dep.get(dep, ()):
                    found.add(self.words[child].text)
        return found

    def subject(self, i: int) -> int | None:
        return self.child(i, "nsubj", "nsubjpass")

    def before(self, i: int, most: int) -> Iterator[int]:
        """Yield up to so many of the words before this one in its sentence, nearest first."""
        while most and i in self._previous:
            i, most = self._previous[i], most - 1
            yield i

    def after(self, i: int, most: int) -> Iterator[int]:
        """Yield up to so many of the words after this one in its sentence."""
        while most and i in self._next:
            i, most = self._next[i], most - 1
            yield i

    def text_before(self, i: int) -> str:
        return self.words[self._previous[i]].text if i in self._previous else ""

    def text_after(self, i: int) -> str:
        return self.words[self._next[i]].text if i in self._next else ""

    def is_verb(self, i: int) -> bool:
        return self.words[i].tag.startswith("VB")

    def is_noun(self, i: int) -> bool:
        return self.words[i].tag.startswith("NN")

    def is_question(self, i: int) -> bool:
        return self._endings[self._sentences[i]] == "?"

    def is_headline(self, i: int) -> bool:
        """Tell whether the word's sentence is the text's title, or ends without a stop."""
        return i in self._title or not self._endings[self._sentences[i]].endswith(_STOPS)

    def names(self, i: int) -> tuple[str, str, str]:
        """Return the keys to look a word up by: with its particle ("call off"), then alone."""
        if i not in self._names:
            word, particle = self.words[i], self.child(i, "prt")
            following = self.text_after(i) if particle is None else self.words[particle].text
            self._names[i] = (f"{word.lemma} {following}", word.lemma, word.text)
        return self._names[i]
