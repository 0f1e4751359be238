"""A sentence as plain data: its candidate phrases, and the contexts of any run of its words."""

from collections.abc import Iterator, Sequence
from sys import intern
from typing import NamedTuple
from unicodedata import category

from spacy.tokens import Doc, Token

from .keys import NUMBER, Key, phrase_key, word_key

# A phrase is not whole without its dependents of these kinds, in spaCy's English or in UD.
_BOUND = frozenset(("nummod", "quantmod", "nmod", "pobj", "pcomp", "prt", "compound:prt", "flat"))
# Without a tagger, every word's part of speech is "".
_NOMINAL = frozenset(("NOUN", "PROPN", "NUM", "SYM", ""))
_MODIFIERS = _NOMINAL | {"ADJ", "VERB"}
_OUTSIDE = -1
# The lemma of every currency sign: a word, so that it has a vector.
_CURRENCY = "dollar"


class Sentence:
    """A sentence's words without its white space. The parse is used where there is one."""

    __slots__ = ("children", "heads", "is_mark", "lemmas", "parts", "relations", "texts", "words")

    def __init__(self, tokens: Sequence[Token]) -> None:
        places = {token.i: i for i, token in enumerate(tokens)}
        self.words = [word_key(token) for token in tokens]
        self.lemmas = [_lemma(token) for token in tokens]
        self.texts = [
            intern(token.text_with_ws if token.i + 1 in places else f"{token.text} ")
            for token in tokens
        ]
        self.is_mark = [token.is_punct and token.text != "%" for token in tokens]
        self.relations = [intern(token.dep_) for token in tokens]
        self.parts = [intern(token.pos_) for token in tokens]
        self.heads = [
            _OUTSIDE if token.head.i == token.i else places.get(token.head.i, _OUTSIDE)
            for token in tokens
        ]
        self.children: list[tuple[int, ...]] = [()] * len(tokens)
        for i, head in enumerate(self.heads):
            if head != _OUTSIDE and not self.is_mark[i]:
                self.children[head] += (i,)

    def text(self, start: int, end: int) -> str:
        return "".join(self.texts[start:end]).rstrip()

    def find(self, key: Key) -> Iterator["Occurrence"]:
        """Yield each run of words that has this key."""
        if key[0] in self.words:
            cuts = [i for i in range(len(self.words) + 1) if not self._splits_number(i)]
            for start, end in zip(cuts, cuts[len(key) :], strict=False):
                if self.words[start] == key[0] and (run := Occurrence(self, start, end)).key == key:
                    yield run

    def candidates(self, max_words: int) -> Iterator["Occurrence"]:
        """Yield the runs of words that could stand in a list."""
        size = len(self.words)
        for start in range(size):
            if self.is_mark[start] or not self._can_cut(start):
                continue
            for end in range(start + 1, min(start + max_words, size) + 1):
                if self.is_mark[end - 1]:
                    if not self._is_hyphen(end - 1):
                        break
                elif self._can_cut(end) and self._is_whole(start, end):
                    yield Occurrence(self, start, end)

    def _splits_number(self, at: int) -> bool:
        return 0 < at < len(self.words) and self.words[at - 1] == self.words[at] == NUMBER

    def _is_hyphen(self, at: int) -> bool:
        return self.texts[at] == "-" and at > 0 and not self.texts[at - 1].endswith(" ")

    def _can_cut(self, at: int) -> bool:
        """Return whether a phrase may begin or end before this word."""
        if not 0 < at < len(self.words):
            return True
        return not (self._splits_number(at) or self._is_hyphen(at) or self._is_hyphen(at - 1))

    def _is_whole(self, start: int, end: int) -> bool:
        """Return whether the run has one head and cuts no dependent short. Unparsed, any does."""
        if not self.relations[start]:
            return True
        heads = [i for i in range(start, end) if not start <= self.heads[i] < end]
        return len(heads) == 1 and not any(
            (i != heads[0] or self.relations[child] in _BOUND) and not start <= child < end
            for i in range(start, end)
            for child in self.children[i]
        )


class Occurrence(NamedTuple):
    """A run of a sentence's words."""

    sentence: Sentence
    start: int
    end: int

    @property
    def key(self) -> Key:
        return phrase_key(self.sentence.words[self.start : self.end])

    @property
    def text(self) -> str:
        return self.sentence.text(self.start, self.end)

    @property
    def head(self) -> int:
        """Return the last word whose own head is outside the run."""
        sentence, start, end = self
        outward = (i for i in reversed(range(start, end)) if not start <= sentence.heads[i] < end)
        return next(outward, start)

    @property
    def lemma(self) -> str:
        """Return the lemma of the main word: a currency sign, the head, or what that governs."""
        sentence, start, end = self
        lemmas, head = sentence.lemmas, self.head
        if _CURRENCY in lemmas[start:end]:
            return _CURRENCY
        return lemmas[end - 1 if sentence.parts[head] == "ADP" or lemmas[head] == NUMBER else head]

    @property
    def form(self) -> str:
        """Return the run's build, which "gun" shares with "black rifle" and not with "a gun"."""
        sentence, start, end = self
        head, parts = self.head, sentence.parts
        has_number = NUMBER in sentence.words[start:end]
        if parts[head] not in _NOMINAL:
            ends = (parts[i] if i != head else "" for i in (start, end - 1))
            return intern(f"{parts[head]} {has_number} {' '.join(ends)}")
        opening = "" if parts[start] in _MODIFIERS else parts[start]
        if has_number:
            return intern(f"{opening} {NUMBER}")
        return intern(f"{opening} {parts[head]} {head == end - 1}")

    def contexts(self) -> Iterator[str]:
        """Yield the words around the run, and those that the parse ties it to."""
        sentence, start, end = self
        l2, l1 = ["<s>", "<s>", *sentence.words[max(start - 2, 0) : start]][-2:]
        r1, r2 = [*sentence.words[end : end + 2], "</s>", "</s>"][:2]
        yield from (f"{l1} _", f"_ {r1}", f"{l1} _ {r1}", f"{l2} {l1} _", f"_ {r1} {r2}")
        head, lemmas = self.head, sentence.lemmas
        if (above := sentence.heads[head]) != _OUTSIDE:
            yield f"{sentence.relations[head]} of {lemmas[above]}"
            if sentence.parts[above] == "ADP" and (top := sentence.heads[above]) != _OUTSIDE:
                yield f"{lemmas[top]} ... {lemmas[above]} _"
        for child in sentence.children[head]:
            if not start <= child < end:
                yield f"with {sentence.relations[child]} {lemmas[child]}"


def _lemma(token: Token) -> str:
    if token.like_num:
        return NUMBER
    return (
        _CURRENCY
        if category(token.text[-1]) == "Sc"
        else intern(token.lemma_.lower() or token.lower_)
    )


def read_sentences(doc: Doc) -> Iterator[Sentence]:
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        if tokens := [token for token in span if not token.is_space]:
            yield Sentence(tokens)
