"""A Doc as plain lists without its white-space tokens, for rules that look at many neighbours."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import add
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..predicate import Predicate
from .head import lemma_of, pos_of
from .per_word import PerWord

# No walk goes further, so that a list of a thousand rows costs no more a row than a short one.
FARTHEST = 12


class FlatWord(NamedTuple):
    text: str = ""
    lower: str = ""
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    dep: str = ""

    @property
    def is_verb(self) -> bool:
        """Return whether it is a verb, other than a participle before a noun."""
        return self.tag.startswith("VB") and self.dep not in ("amod", "compound")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


@PerWord
def _forms(token: Token) -> tuple[str, ...]:
    lower = token.lower_.replace("\u2019", "'")
    return token.text, lower, lemma_of(token), pos_of(token), token.tag_


_labels = PerWord(lambda token: (token.dep_,), ["DEP"])
# The rest of a table that was parsed as one sentence would make every look at its root slow.
_MOST_CHILDREN = 30
_NO_WORD = FlatWord()


def word_set(words: str) -> frozenset[str]:
    """Return the words of a list that is written with spaces between them."""
    return frozenset(words.split())


class FlatDoc(dict[int, FlatWord]):
    """Words are known by their index. An index beyond either end gives an empty word.

    It is a dict since rules look up words all the time, which a method would make slow.
    """

    def __init__(self, doc: Doc) -> None:
        words = list(map(FlatWord._make, map(add, _forms(doc), _labels(doc))))
        table: Any = doc.to_array(["HEAD", "IDX", "SENT_START", "SPACY"])
        offsets, starts, opens, spaces = table.astype("int64").T.tolist()
        self.text = "".join(w.text + " " * space for w, space in zip(words, spaces, strict=True))
        kept = [i for i, word in enumerate(words) if not word.text.isspace()]
        self._index_of_token = {token: i for i, token in enumerate(kept)}
        self.words = [words[token] for token in kept]
        super().__init__(enumerate(self.words))
        self.starts: list[int] = [starts[token] for token in kept]
        self.heads = [self._index_of_token.get(t + offsets[t], i) for i, t in enumerate(kept)]
        self.children: list[list[int]] = [[] for _ in kept]
        for i, head in enumerate(self.heads):
            if head != i and len(self.children[head]) < _MOST_CHILDREN:
                self.children[head].append(i)
        firsts = {bisect_right(kept, token - 1) for token, flag in enumerate(opens) if flag == 1}
        self.sentence_starts = sorted(firsts | {0, len(kept)})

    def __missing__(self, i: int) -> FlatWord:
        return _NO_WORD

    def end(self, i: int) -> int:
        """Return the character offset at which a word ends."""
        return self.starts[i] + len(self.words[i].text)

    def word_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def sentence(self, i: int) -> range:
        if not 0 <= i < len(self.words):
            return range(i, i)
        after = bisect_right(self.sentence_starts, i)
        return range(self.sentence_starts[after - 1], self.sentence_starts[after])

    def sentence_number(self, i: int) -> int:
        return bisect_right(self.sentence_starts, i) - 1

    def next_to(self, i: int, step: int) -> FlatWord:
        """Return the word before (-1) or after (1), which is empty at the sentence's edge."""
        return self.words[i + step] if i + step in self.sentence(i) else _NO_WORD

    def after(self, i: int, reach: int) -> range:
        """Return up to `reach` words that follow in the sentence."""
        return range(i + 1, min(i + 1 + reach, self.sentence(i).stop))

    def before(self, i: int, reach: int) -> range:
        """Return up to `reach` words that precede in the sentence, the nearest first."""
        return range(i - 1, max(i - reach, self.sentence(i).start) - 1, -1)

    def dependents(self, i: int, *labels: str) -> Iterator[int]:
        for child in self.children[i]:
            if self.words[child].dep in labels:
                yield child

    def child(self, i: int, labels: Container[str]) -> int | None:
        """Return the first child with one of these relations."""
        for child in self.children[i][:FARTHEST]:
            if self.words[child].dep in labels:
                return child
        return None

    def has_child(self, i: int, lowers: Container[str]) -> bool:
        """Return whether a child is one of these words in lower case."""
        return any(self.words[child].lower in lowers for child in self.children[i][:FARTHEST])

    def ancestors(self, i: int) -> Iterator[int]:
        for _ in range(FARTHEST):
            if self.heads[i] == i:
                return
            i = self.heads[i]
            yield i

    def root(self, first: int, last: int) -> int:
        """Return the last of these words whose head is not among them."""
        outward = (i for i in range(last, first - 1, -1) if not first <= self.heads[i] <= last)
        return next(outward, last)

    def mentions_by_word(self, predicates: Sequence[Predicate]) -> dict[int, int]:
        """Return the index of the mention that each word is in. A mention's head is its own."""
        tokens = {
            token: n
            for n, predicate in enumerate(predicates)
            for token in range(predicate.span.start, predicate.span.end)
        }
        tokens |= {predicate.head.i: n for n, predicate in enumerate(predicates)}
        index = self._index_of_token
        return {index[token]: n for token, n in tokens.items() if token in index}
