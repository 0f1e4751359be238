"""A Doc's parse as plain lists, which are much quicker to walk than Tokens."""

from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..words.head import lemma_of
from ..words.per_word import PerWord
from .patterns import CUE

SUBJECTS = ("nsubj", "nsubjpass")
# No walk goes further, so that a list of a thousand rows costs no more a row than a short one.
FARTHEST = 12


class Word(NamedTuple):
    lower: str
    lemma: str
    tag: str
    dep: str
    is_verb: bool = False
    is_noun: bool = False
    is_cue: bool = False


def _word(token: Token) -> Word:
    lower, tag, dep = token.lower_, token.tag_, token.dep_
    is_verb = tag.startswith("VB") and dep not in ("amod", "compound")
    is_cue = CUE.search(lower) is not None
    return Word(lower, lemma_of(token), tag, dep, is_verb, tag.startswith("NN"), is_cue)


_words = PerWord(_word, ("ORTH", "LEMMA", "TAG", "DEP"))


class Tree:
    """Tokens go by their index. A root is its own head."""

    def __init__(self, doc: Doc) -> None:
        self.text = doc.text
        self.words = _words(doc)
        table: Any = doc.to_array(["IDX", "HEAD", "SENT_START"])
        self.starts, steps, opens = table.astype("int64").T.tolist()
        self.heads: list[int] = [i + step for i, step in enumerate(steps)]
        self.sentences = list(accumulate(int(i > 0 and s == 1) for i, s in enumerate(opens)))
        self.children: list[list[int]] = [[] for _ in steps]
        for i, head in enumerate(self.heads):
            if head != i:
                self.children[head].append(i)

    def token_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def child(self, i: int, deps: Container[str]) -> int | None:
        """Return the first child with one of these relations."""
        for child in self.children[i][:FARTHEST]:
            if self.words[child].dep in deps:
                return child
        return None

    def has_child(self, i: int, lowers: Container[str]) -> bool:
        return any(self.words[c].lower in lowers for c in self.children[i][:FARTHEST])

    def ancestors(self, i: int) -> Iterator[int]:
        for _ in range(FARTHEST):
            if self.heads[i] == i:
                return
            i = self.heads[i]
            yield i

    def beside(self, i: int, step: int, most: int = 2 * FARTHEST) -> Iterator[int]:
        """Yield the sentence's tokens to the left (-1) or the right (1), without white space."""
        for j in range(i + step, i + step * (most + 1), step):
            if not 0 <= j < len(self.words) or self.sentences[j] != self.sentences[i]:
                return
            if not self.words[j].lower.isspace():
                yield j

    def next_to(self, i: int, step: int) -> Word:
        """Return the word before or after, which is empty at the sentence's edge."""
        return next((self.words[j] for j in self.beside(i, step)), Word("", "", "", ""))
