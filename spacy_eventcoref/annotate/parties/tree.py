"""A Doc's parse as plain objects, in which several words can be joined into one."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Token

from ...text.layout import is_tokenised
from ..words.per_word import PerWord
from .sorts import Sort, sort_of

SUBJECTS = ("nsubj", "nsubjpass")
AGE = re.compile(r"(\w+)[- ](?:year|month)s?[- ]old", re.IGNORECASE)
# Of the words in a name that hang on something outside it, which to believe.
_RANKS = {"nsubj": 0, "nsubjpass": 0, "ROOT": 1, "dobj": 1, "pobj": 1, "poss": 1, "punct": 4}
# No parse of a real sentence is deeper or wider, and those of tables would cost too much.
_DEEPEST = 40
_WIDEST = 40


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """A token, or several that were joined. `plain` is its text in lower case without dots."""

    text: str
    plain: str
    lemma: str
    tag: str
    sort: Sort
    is_verb: bool
    is_noun: bool
    dep: str
    start: int
    end: int
    sentence: int
    children: "list[Word]"
    head: "Word | None" = None
    # Its neighbours in the sentence.
    before: "Word | None" = None
    after: "Word | None" = None
    joined_to: "Word | None" = None
    is_name: bool = False

    def child(self, *deps: str) -> "Word | None":
        """Return the first child with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def objects(self, prepositions: Container[str]) -> "list[tuple[str, Word]]":
        """Return those of these prepositions that it has, each with its object."""
        found = []
        for child in self.children:
            if child.plain in prepositions and (inner := child.child("pobj")):
                found.append((child.plain, inner))
        return found

    def retag(self, tag: str, lemma: str) -> None:
        self.tag, self.lemma = tag, lemma
        self.is_verb, self.is_noun = tag.startswith("VB"), tag.startswith("NN")

    @property
    def whole(self) -> "Word":
        """The word that this one is now part of."""
        return self.joined_to.whole if self.joined_to else self


_Form = tuple[str, str, str, str, Sort, bool, bool]


def _form(token: Token) -> _Form:
    plain = token.lower_.replace(".", "").replace("\u2019", "'") or token.text
    lemma = token.lemma_.lower().replace(".", "") or plain
    is_number = token.tag_ in ("CD", "$") or token.like_num
    sort, tag = "amount" if is_number else sort_of(plain, lemma), token.tag_
    return token.text, plain, lemma, tag, sort, tag.startswith("VB"), tag.startswith("NN")


_forms = PerWord(_form, ("ORTH", "LEMMA", "TAG"))
_labels = PerWord(lambda token: token.dep_, ("DEP",))


def read_words(doc: Doc) -> tuple[list[Word], list[Word]]:
    """Return a Word for each token, and the first word of each sentence.

    White space is left out of the sentences, and a blank line ends one. So does any line of a
    tokenised text, whose headlines have no full stop.
    """
    table: Any = doc.to_array(["HEAD", "IDX", "SENT_START"])
    heads, starts, openings = table.astype("int64").T.tolist()
    words: list[Word] = []
    firsts: list[Word] = []
    last = None
    forms = _forms(doc)
    has_lines = any(form[0] == "\n" for form in forms)
    breaks = 1 if has_lines and is_tokenised(doc.text) else 2
    for form, dep, start, opening in zip(forms, _labels(doc), starts, openings, strict=True):
        is_space = form[0].isspace()
        opens = opening == 1 and not (last and _is_at_bracket(last.text, form[0]))
        if opens or (is_space and form[0].count("\n") >= breaks):
            last = None
        word = Word(*form, dep, start, start + len(form[0]), len(firsts) - (last is not None), [])
        words.append(word)
        if is_space:
            continue
        if last:
            last.after, word.before = word, last
        else:
            firsts.append(word)
        last = word
    for i, (word, offset) in enumerate(zip(words, heads, strict=True)):
        head = words[i + offset]
        is_within = offset and head.sentence == word.sentence and not word.text.isspace()
        if is_within and len(head.children) < _WIDEST:
            word.head = head
            head.children.append(word)
    return words, firsts


def _is_at_bracket(last: str, following: str) -> bool:
    """Return whether a bracket, at which parsers end sentences, stands in the middle of one."""
    return last in ("<", "[", "(") or (following in ("<", "[") and last[-1].isalnum())


def onwards(word: Word | None, most: int = -1) -> list[Word]:
    """Return a word and those that follow it in its sentence."""
    found: list[Word] = []
    while word and len(found) != most:
        found.append(word)
        word = word.after
    return found


def ancestors(word: Word) -> list[Word]:
    """Return the words above this one, the nearest first."""
    found: list[Word] = []
    while word.head and len(found) < _DEEPEST:
        word = word.head
        found.append(word)
    return found


def text_of(words: Sequence[Word]) -> str:
    """Return the words as they are written, with one space for any gap."""
    parts, end = [], words[0].start
    for word in words:
        parts.append(word.text if word.start == end else " " + word.text)
        end = word.end
    return "".join(parts)


def join(words: Sequence[Word]) -> Word:
    """Make neighbouring words one, which takes the place of the highest of them in the parse."""
    if len(words) == 1:
        return words[0]
    inside = set(words)
    tops = [word for word in reversed(words) if word.head not in inside] or [words[-1]]
    top = tops[0]
    if len(tops) > 1:
        free = [word for word in tops if inside.isdisjoint(ancestors(word))] or tops
        top = min(free, key=lambda word: (_RANKS.get(word.dep, 3), word.text[0] in "<>()"))
    children = [child for word in words for child in word.children if child not in inside]
    for word in tops:
        if word is not top and word.head:
            word.head.children.remove(word)
    for child in children:
        child.head = top
    text, first, last = text_of(words), words[0], words[-1]
    top.text, top.plain = text, text.lower().replace(".", "")
    top.children = sorted(children, key=lambda child: child.start)
    top.start, top.end, top.before, top.after = first.start, last.end, first.before, last.after
    if top.before:
        top.before.after = top
    if top.after:
        top.after.before = top
    for word in inside - {top}:
        word.joined_to = top
    return top
