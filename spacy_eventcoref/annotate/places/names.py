"""The names in a Doc that may be places, each with the places that the text puts it in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS

from ..words.flat import FlatDoc
from ..words.lexicon import shipped_lexicon
from . import cues
from .gazetteer import COUNTRY, COUNTY, REGION, TOWN, Place, key_of, places_named

_LONGEST = 6
_STREETS = ("avenues", "boulevards", "roads", "streets")


@dataclass(slots=True)
class Name:
    first: int
    last: int
    text: str
    candidates: tuple[Place, ...] = ()
    # False for the "Memphis" of "Memphis Police Department".
    is_whole: bool = True
    # The "Tenn." of "Memphis, Tenn."
    container: "Name | None" = field(default=None, repr=False)
    is_container: bool = False

    @property
    def population(self) -> int:
        """That of the largest place of this name."""
        return self.candidates[0].population if self.candidates else 0

    @property
    def outermost(self) -> "Name":
        name = self
        while name.container:
            name = name.container
        return name


@lru_cache(maxsize=10_000)
def is_common_word(word: str) -> bool:
    """Return whether a capital alone does not make this a name: "Mobile", "Police", "Man"."""
    lexicon = shipped_lexicon()
    noun = lexicon.find(word, "n")
    if word in STOP_WORDS or lexicon.find(word, "v") or lexicon.find(word, "a"):
        return True
    return bool(noun and noun.lexicographer_file not in ("noun.location", "noun.person"))


def plain(doc: FlatDoc, i: int) -> str:
    return doc[i].lower.replace(".", "").rstrip("-\u2013\u2014")


def find_names(doc: FlatDoc) -> list[Name]:
    """Return the names in text order."""
    names: list[Name] = []
    for first, last in _runs(doc):
        if names and first <= names[-1].last:
            first = names[-1].last + 1
        # "Bartlett and Fuller Streets"
        is_street = doc[last + 1].lower == "and" and doc[last + 3].lower in _STREETS
        if first <= last and not is_street:
            names += _names_in(doc, first, last, names[-1] if names else None)
    for inner, outer in pairwise(names):
        if doc[inner.last + 1].text == "," and outer.first == inner.last + 2 and inner.is_whole:
            _nest(doc, inner, outer)
    return names


def _runs(doc: FlatDoc) -> Iterator[tuple[int, int]]:
    """Yield the runs of capitalised words. Function words part those of a headline."""
    first = last = -9
    for i, word in enumerate(doc.words):
        if not word.text[0].isupper():
            continue
        is_function_word = word.lower in STOP_WORDS and word.text != "US"
        is_state = word.text.isupper() and doc[i - 1].text == "," and len(word.text) == 2
        if (is_function_word and not is_state) or plain(doc, i) in cues.NO_NAMES:
            continue
        is_hyphened = i == last + 2 and doc[i - 1].text == "-" and doc.end(i - 1) == doc.starts[i]
        is_hyphened = is_hyphened and doc.end(last) == doc.starts[i - 1]
        is_abbreviated = (
            i == last + 2 and doc[i - 1].text == "." and plain(doc, last) in ("ft", "mt")
        )
        if not (i == last + 1 or is_hyphened or is_abbreviated):
            if first >= 0:
                yield first, last
            first = i
        last = i
    if first >= 0:
        yield first, last


def _text(doc: FlatDoc, first: int, last: int) -> str:
    return " ".join(doc.text[doc.starts[first] : doc.end(last)].split())


def _names_in(doc: FlatDoc, first: int, last: int, previous: Name | None) -> list[Name]:
    is_after_town = (
        previous is not None and previous.last == first - 2 and doc[first - 1].text == ","
    )
    if is_after_town and (state := _abbreviated_state(doc, first)):
        return [state, *(_names_in(doc, first + 1, last, None) if first < last else ())]
    if last - first > 4 * _LONGEST:
        return []
    opening = first
    if doc[first - 1].lower in cues.COMPASS and (name := _known_from(doc, first - 1, last)):
        first = name.first
    while not (name := _known_from(doc, first, last)) and first < last:
        if doc[first].lower not in cues.PARTS and doc[first].text != "-":
            break
        first += 1
    if name is None:
        whole = Name(opening, last, _text(doc, opening, last))
        return [whole, *_within_headline(doc, first + 1, last)]
    if name.last + 1 == last and doc[last].lower in cues.DIVISIONS:
        name.last = last
    if doc[name.last].lower in cues.DIVISIONS or doc[name.last + 1].lower in cues.DIVISIONS:
        name.candidates = tuple(p for p in name.candidates if p.kind != TOWN) or name.candidates
    if name.last >= last:
        return [name]
    name.is_whole = False
    for end in range(name.last + 1, last + 1):
        if plain(doc, end) in cues.NAME_ENDINGS and doc[end].lower != "state":
            return [Name(opening, end, _text(doc, opening, end), is_whole=end == last)]
    return [name, *_within_headline(doc, name.last + 2, last)]


def _within_headline(doc: FlatDoc, first: int, last: int) -> list[Name]:
    """Return the "Japan" of "Strong Quake Hits Japan"."""
    for i in range(first, last + 1):
        if doc[i - 1].lower.removesuffix("s") in cues.STRIKING:
            name = _known_from(doc, i, last)
            return [name] if name and name.last == last else []
    return []


def _known_from(doc: FlatDoc, first: int, last: int) -> Name | None:
    """Return the longest known name from this word on. It may pass the run: "Rio de Janeiro"."""
    reach = last
    if doc[last + 1].lower in cues.JOINERS or doc[last + 1].lower in ("-", "'s"):
        reach = min(last + 4, len(doc) - 1)
    for end in range(min(reach, first + _LONGEST), first - 1, -1):
        if doc[end].text[0].isupper() and (found := places_named(_text(doc, first, end))):
            if end == first and doc[first].lower in cues.PARTS:
                return None
            return Name(first, end, _text(doc, first, end), found)
    return None


def _abbreviated_state(doc: FlatDoc, i: int) -> Name | None:
    state = cues.STATE_ABBREVIATIONS.get(plain(doc, i))
    has_stop = doc[i].text.endswith(".") or doc[i + 1].text == "."
    is_before_name = doc[i + 1].text.istitle() and plain(doc, i + 1) not in cues.TIMES
    if state is None or (is_before_name and not has_stop):
        return None
    return Name(i, i, state, tuple(p for p in places_named(state) if p.kind == REGION))


def lies_in(inner: Place, outer: Place) -> bool:
    if outer.kind == COUNTRY:
        return inner.country == outer.country and inner.kind != COUNTRY
    is_alike = (inner.region, inner.country) == (outer.region, outer.country)
    if outer.kind == REGION:
        return is_alike and inner.kind != REGION
    return is_alike and outer.kind == COUNTY and inner.kind == TOWN


def _nest(doc: FlatDoc, inner: Name, outer: Name) -> None:
    """Join "Memphis, Tenn." and "Karsk, Borovia", but not the members of a list."""
    following = doc[outer.last + 1]
    if not outer.is_whole or following.lower == "'s":
        return
    pairs = [(i, o) for i in inner.candidates for o in outer.candidates if lies_in(i, o)]
    is_large = any(p.kind in (COUNTRY, REGION) or p.population > 10**6 for p in inner.candidates)
    is_listed = following.lower in (",", "and", "or") and doc[outer.last + 2].text.istitle()
    is_listed = is_listed and is_large and not any(i.population > 50_000 for i, _ in pairs)
    divisions = tuple(p for p in outer.candidates if p.kind in (COUNTRY, REGION))
    if pairs and not is_listed:
        inner.candidates = tuple(dict.fromkeys(i for i, _ in pairs))
        outer.candidates = tuple(dict.fromkeys(o for _, o in pairs))
    elif is_large:
        return
    elif divisions:
        inner.candidates, outer.candidates = (), divisions
    elif _is_unknown_container(doc, inner, outer):
        inner.candidates = ()
    else:
        return
    inner.container, outer.is_container = outer, True


def _is_unknown_container(doc: FlatDoc, inner: Name, outer: Name) -> bool:
    is_word = any(is_common_word(doc[name.last].lower) for name in (inner, outer))
    return not (outer.candidates or is_word or is_venue(inner)) and _ends_phrase(
        doc, outer.last + 1
    )


def _ends_phrase(doc: FlatDoc, i: int) -> bool:
    if doc[i].text == ",":
        return doc[i + 1].lemma != "say" and doc[i + 1].pos != "PROPN"
    return doc[i].text in ("", ".", "(", "-", "--", "\u2013", "\u2014") or doc[i].pos == "ADP"


def is_venue(name: Name) -> bool:
    """Return whether this is a street or a building that the table has no town for."""
    words = key_of(name.text).split()
    return not name.candidates and any(word in cues.VENUES or word == "side" for word in words)
