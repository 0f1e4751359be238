"""The names in a Doc, their variants, and what pronouns and "the company" stand for."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...io.tables import DATA, read_table
from ..features.semantic import naming_word
from ..words.head import pos_of
from ..words.lexicon import shipped_lexicon
from ..words.per_word import PerWord

PLACES_FORMAT = 1
_NO_NAMES = frozenset(
    """mr mrs ms dr inc corp co ltd plc llc monday tuesday wednesday thursday friday saturday
    sunday january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec a.m p.m""".split()  # noqa: SIM905
)
_PRONOUNS = frozenset({"he", "she", "it", "they", "his", "her", "its", "their", "him", "them"})
_STAND_INS = frozenset({"company", "firm", "group", "maker", "giant", "team", "club", "agency"})
_SALIENT = ("nsubj", "nsubjpass", "poss")
# How many tokens back an antecedent may stand.
_REACH = 80


class Name(NamedTuple):
    start: int
    end: int
    text: str
    # Its words, and its initials: "Hewlett-Packard" is also "hp".
    keys: tuple[str, ...]
    # If it is a place or a people: that place, and then those that contain it.
    places: tuple[str, ...]


@cache
def _places() -> dict[str, str]:
    places: dict[str, str] = read_table(DATA / "places.msgpack.gz", PLACES_FORMAT)["places"]
    return places


def places_of(words: str) -> tuple[str, ...]:
    """Return the place that lower-case words name, and then those that contain it."""
    found = _places().get(words)
    return tuple(found.split("\t")) if found else ()


class Names:
    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self.all = [_name(doc, start, end) for start, end in _runs(doc)]
        self._at = {i: name for name in self.all for i in range(name.start, name.end)}
        self._starts = [name.start for name in self.all]
        self._salient = [n for n in self.all if doc[n.start : n.end].root.dep_ in _SALIENT]
        self._salient_starts = [name.start for name in self._salient]

    def between(self, start: int, end: int) -> list[Name]:
        """Return the names that start in this range of tokens."""
        return self.all[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def unmistakable(self, head: Token) -> Name | None:
        """Return the name at this word, unless it is a place or may be a capitalised noun.

        Headlines capitalise common nouns.
        """
        name = self._at.get(naming_word(head).i)
        if name is None or name.places:
            return None
        is_word = any(shipped_lexicon().find(head.lower_, pos) for pos in "nva")
        return None if is_word and name.end - name.start == 1 and not head.is_upper else name

    def referent(self, head: Token) -> Name | None:
        """Return the name that a phrase is, or has in apposition, or else stands in for."""
        for token in (
            naming_word(head),
            *(child for child in head.children if child.dep_ == "appos"),
        ):
            if token.i in self._at:
                return self._at[token.i]
        is_definite = any(child.lower_ == "the" for child in head.lefts)
        if head.lower_ in _PRONOUNS or (is_definite and head.lower_ in _STAND_INS):
            before = bisect_left(self._salient_starts, head.i) - 1
            if before >= 0 and head.i - self._salient[before].end <= _REACH:
                return self._salient[before]
        return None


def _plain(token: Token) -> str:
    return token.lower_.rstrip(".")


@PerWord
def _are_names(token: Token) -> bool:
    is_proper = pos_of(token) == "PROPN" or (pos_of(token) == "ADJ" and places_of(_plain(token)))
    return bool(is_proper) and token.text[0].isalnum() and _plain(token) not in _NO_NAMES


def _runs(doc: Doc) -> Iterator[tuple[int, int]]:
    """Yield the token range of each run of name words, which "-" and "&" do not break."""
    start = end = -1
    for token in map(doc.__getitem__, compress(count(), _are_names(doc))):
        is_joined = token.i == end or (token.i == end + 1 and doc[end].text in ("-", "&"))
        if not is_joined or token.is_sent_start:
            if start >= 0:
                yield start, end
            start = token.i
        end = token.i + 1
    if start >= 0:
        yield start, end


def _name(doc: Doc, start: int, end: int) -> Name:
    words = [_plain(token).replace(".", "") for token in doc[start:end] if token.text[0].isalnum()]
    initials = ["".join(word[0] for word in words)] if 2 <= len(words) <= 4 else []
    # "North Dakota", but also the "Aceh" of "Aceh Province" and the "Texas" of "West Texas".
    candidates = (" ".join(part) for part in (words, words[:2], words[:1], words[-1:]))
    places = next(filter(None, map(places_of, candidates)), ())
    return Name(start, end, doc[start:end].text, (*words, *initials), places)
