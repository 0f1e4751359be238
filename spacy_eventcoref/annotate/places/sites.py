"""Which names stand where a place does, and the words whose place they give."""

from typing import NamedTuple

from ..words.flat import FlatDoc
from . import cues
from .gazetteer import AREA, COUNTRY, TOWN, nation_of
from .names import Name, is_common_word, is_venue, plain

_LARGE = 50_000


class Site(NamedTuple):
    """A name in a place's position, and the word that it is said of."""

    name: Name
    word: int
    # Whether the text leaves no doubt that it is a place: "the town of Karsk", "Karsk, Borovia".
    is_certain: bool
    # "in Toronto and Edmonton"
    is_listed: bool


def is_physical(doc: FlatDoc, i: int) -> bool:
    word = doc[i]
    opens_fire = word.lemma == "open" and doc[i + 1].lower == "fire"
    return opens_fire or word.lemma in cues.PHYSICAL or word.lower in cues.PHYSICAL


def find_sites(doc: FlatDoc, names: list[Name]) -> list[Site]:
    others = _people_and_firms(doc, names)
    starts = {name.first for name in names if name.candidates}
    sites = []
    for name in names:
        if name.is_container and doc[name.first - 1].text == "," and not _follows_venue(doc, name):
            continue
        site = _site(doc, name)
        if site is None or is_venue(name):
            continue
        is_country = any(place.kind == COUNTRY for place in name.candidates)
        is_other = name.text.lower() in others and not is_country
        if site.is_certain or not (is_other or _is_doubtful_word(doc, name)):
            sites.append(site._replace(is_listed=_is_listed(doc, name, starts)))
    return sites


def _is_listed(doc: FlatDoc, name: Name, starts: set[int]) -> bool:
    """Whether another place follows, and not the subject of "In Paris, London firms met"."""
    after = name.outermost.last + 1
    other = after + 1 + (doc[after + 1].lower in ("the", "and"))
    if doc[after].lower in ("and", "or"):
        return (
            other in starts
            or doc[other].lower in ("other", "elsewhere")
            or (doc[other].text.istitle() and doc[other + 1].pos == "NOUN")
        )
    goes_on = not {doc[other + 1].lower, doc[other + 2].lower}.isdisjoint((",", "and"))
    is_subject = doc[other].dep in ("nsubj", "compound", "poss", "nmod") and not goes_on
    return doc[after].text == "," and other in starts and not is_subject


def _follows_venue(doc: FlatDoc, name: Name) -> bool:
    return plain(doc, name.first - 2) in cues.VENUES


def _people_and_firms(doc: FlatDoc, names: list[Name]) -> set[str]:
    """Return the words that this text uses for a person or a firm."""
    found = set()
    for name in names:
        following = name.last + 1
        while following < name.last + 4 and doc[following].text[:1].isupper():
            following += 1
        words = [plain(doc, i) for i in range(name.first, following)]
        if name.population >= 10 * _LARGE:
            continue
        if words[-1] in cues.ORGANISATIONS:
            found |= {name.text.lower(), *(" ".join(words[:n]) for n in (1, 2, 3))}
        elif doc[following].lemma == "say" or words[0] in cues.TITLES:
            found.add(words[-1])
    return found


def _is_doubtful_word(doc: FlatDoc, name: Name) -> bool:
    """As in "In Talks" and "in Spanish" name no place, though a village may be called so."""
    words = [doc[i] for i in range(name.first, name.last + 1) if doc[i].text != "-"]
    is_headline = doc[name.first - 1].text[:1].isupper() or not any(
        doc[i].text.islower() and doc[i].pos in ("VERB", "NOUN", "AUX")
        for i in (*doc.before(name.first, 12), *doc.after(name.last, 12))
    )
    are_common = all(is_common_word(word.lower) for word in words)
    if name.candidates:
        largest = name.candidates[0]
        # "the White House" is also a small town.
        if largest.kind != TOWN or (len(words) > 1 and largest.population > 20_000):
            return False
        is_code = words[0].text.isupper() and len(name.text) < 5 and largest.population < 10**6
        is_bare = doc[name.first - 1].lower not in cues.LOCATIVES
        return is_code or (are_common and largest.population < 500_000 and (is_headline or is_bare))
    is_code = not all(word.text.istitle() and word.text.isalpha() for word in words)
    is_phrase = is_common_word(words[-1].lower) or doc[name.first - 1].lower in ("a", "an")
    return is_headline or is_phrase or is_code


def _site(doc: FlatDoc, name: Name) -> Site | None:
    last = name.outermost.last
    if (doc[name.last].pos == "ADJ" and not name.candidates) or nation_of(name.text.lower()):
        return None
    is_certain = _is_called_a_place(doc, name)
    noun = _modified_noun(doc, last)
    # "in Mobile, Alabama officials said"
    if noun is None or (name.container and doc[noun].dep == "nsubj"):
        return _after_preposition(doc, name, is_certain, False) if name.is_whole else None
    if not (name.candidates or is_certain or doc[noun].lemma in cues.QUARTERS):
        return None
    between = [doc[i] for i in range(last + 1, noun) if doc[i].text[0].isupper()]
    if not name.is_whole and not all(is_common_word(word.lower) for word in between):
        return None
    if is_physical(doc, noun) or doc[noun].lemma in cues.GATHERINGS:
        return None if _may_be_party(doc, name, noun) else Site(name, noun, is_certain, False)
    return _after_preposition(doc, name, is_certain, True) if _is_in(doc, noun, name) else None


def _is_called_a_place(doc: FlatDoc, name: Name) -> bool:
    ends = {doc[name.first].lower, doc[name.last].lower}
    is_landform = name.first < name.last and not ends.isdisjoint(cues.LANDFORMS)
    following = doc[name.last + 1].text
    return bool(name.container) or is_landform or following in (*cues.DIVISIONS, "district")


def _may_be_party(doc: FlatDoc, name: Name, noun: int) -> bool:
    """Whether the name may say whose event it is, as in "a U.S. strike" and "Iran talks"."""
    is_nation = any(place.kind != TOWN for place in name.candidates[:1])
    return doc[name.last + 1].lower == "'s" or (is_nation and doc[noun].lemma in cues.BY_NATIONS)


def _is_in(doc: FlatDoc, noun: int, name: Name) -> bool:
    """Whether the noun is in the place: "a Denver hotel" is, but "Denver Hotel" is anywhere."""
    word = doc[noun]
    if word.lemma in cues.AREAS:
        return True
    is_national = any(place.kind == COUNTRY for place in name.candidates[:1])
    return not is_national and word.lemma in (cues.VENUES if word.text.islower() else cues.HOMES)


def _after_preposition(doc: FlatDoc, name: Name, is_certain: bool, has_noun: bool) -> Site | None:
    """Return the site of "in Karsk", "near the town of Karsk" or "struck Karsk"."""
    before = _before_phrase(doc, name.first)
    apposed = before - (doc[before].text == ",")
    if doc[apposed].lower in ("capital", "city", "town"):
        before, has_noun = _before_phrase(doc, apposed), True
    for _ in range(3):
        if doc[before].lower != "of" or doc[before - 1].lemma not in cues.AREAS:
            break
        if doc[before - 1].lower in cues.COMPASS and doc[before - 2].lower != "the":
            return None
        is_certain |= doc[before - 1].lower in cues.SETTLEMENTS
        has_noun = True
        before = _before_phrase(doc, before - 1)
    word = doc[before].lower
    if word in cues.WEAK_LOCATIVES:
        is_evident = has_noun or doc[name.last].lower in cues.SETTLEMENTS
        is_evident |= (
            word == "on" and name.population > _LARGE and doc[before - 1].lemma in cues.BLOWS
        )
        is_site = is_evident or (is_certain and name.outermost.candidates) or _suits(word, name)
    elif doc[before].lemma in cues.STRIKING or word.removesuffix("s") in cues.STRIKING:
        is_site = is_certain or name.population > _LARGE
    else:
        is_site = word in cues.LOCATIVES
    return Site(name, before, is_certain, False) if is_site else None


def _suits(preposition: str, name: Name) -> bool:
    """Whether this is "off Chile" or "on Java", and not "sanctions on Iran" or "shot at Davis"."""
    kind = name.candidates[0].kind if name.candidates else None
    if preposition == "on":
        return kind == AREA
    return kind == TOWN and name.population > 4 * _LARGE if preposition == "at" else bool(kind)


def _modified_noun(doc: FlatDoc, last: int) -> int | None:
    """Return the head of "Memphis apartment complex" or of "Chicago's South Side"."""
    noun = None
    for i in doc.after(last, 5):
        word = doc[i]
        if plain(doc, i) in cues.TIMES or word.lower in ("last", "early", "late", "next"):
            break
        if word.pos in ("NOUN", "PROPN") or (word.lower == "shooting" and noun is None):
            is_joined = doc[i - 1].dep in ("compound", "nmod", "amod", "case", "punct")
            if not (is_joined or doc[i].text[0].isupper() or word.lemma in cues.VENUES):
                break
            noun = i
        elif not (word.lower in ("'s", "-") or word.dep == "amod"):
            break
    return noun


def _before_phrase(doc: FlatDoc, first: int) -> int:
    """Return the word before "the northern" in "in the northern Philippines"."""
    for i in doc.before(first, 7):
        word = doc[i]
        is_modifier = word.dep in ("det", "amod", "poss", "case") or word.lower in cues.PARTS
        is_modifier |= word.dep == "compound" and doc[first].text.islower()
        if word.lower in cues.LOCATIVES or not (is_modifier or word.text == "-"):
            return i
    return first
