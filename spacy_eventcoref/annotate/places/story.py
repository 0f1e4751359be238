"""The place of an article's own story, and the mentions that may take it."""

import re
from collections.abc import Mapping

from ...facts import Location
from ..words.flat import FlatDoc
from ..words.gaps import is_across_gap
from . import cues
from .choice import Chooser
from .gazetteer import COUNTRY, COUNTY, REGION, TOWN, US, nation_of, places_named
from .names import Name
from .sites import is_physical

# The headline and the first sentences, in words.
_LEAD = 100
_YEAR = re.compile(r"(?:19|20)\d\d")
_PAST = ("last", "this")


def is_happening(doc: FlatDoc, i: int) -> bool:
    """Return whether a word is one physical happening, and no figure of speech."""
    word = doc[i]
    if not is_physical(doc, i) or (word.tag == "NNS" and word.lemma in cues.RECURRING):
        return False
    if word.dep == "compound" and not is_physical(doc, doc.heads[i]) and word.lower != "shooting":
        return False
    if word.lemma not in cues.FIGURATIVE:
        return True
    nearby = (*doc.before(i, 30), *doc.after(i, 30))
    if word.lemma in cues.HARMING and any(doc[j].lemma in cues.BODILY for j in doc.after(i, 5)):
        return True
    if any(doc[j].lemma in cues.BUSINESS for j in nearby):
        return False
    return (word.pos != "VERB" and word.lemma in cues.LITERAL_NOUNS) or any(
        doc[j].lemma in cues.BODILY or (is_physical(doc, j) and doc[j].lemma not in cues.FIGURATIVE)
        for j in nearby
    )


def is_background(doc: FlatDoc, i: int) -> bool:
    """Return whether the sentence may tell of another occasion than the article's."""
    if doc[i].is_noun and doc.has_child(i, ("a", "an")) and is_across_gap(doc, i):
        return True
    for j in (*doc.before(i, 40), *doc.after(i, 40)):
        word = doc[j].lower
        is_date = doc[j - 1].text == "," and doc[j - 2].text.isdigit()
        if word in ("year", "month", "summer", "winter") and doc[j - 1].lower in _PAST:
            return True
        if word == "that" and doc[j].dep == "det" and doc[j - 1].lower == "in":
            return True
        if word in cues.BACKGROUND and doc[j + 1].lower != "old" and not _is_person(doc, j):
            return True
        if (_YEAR.fullmatch(word) and not is_date and doc[j + 1].lower != "block") or (
            word in cues.MONTHS and doc[j - 1].lower in ("in", "last")
        ):
            return True
    return False


def _is_person(doc: FlatDoc, i: int) -> bool:
    return doc[i].lower == "another" and not is_physical(doc, doc.heads[i])


def story_place(
    doc: FlatDoc,
    names: list[Name],
    dateline: Name | None,
    home: Location | None,
    stated: Mapping[int, Location],
    chooser: Chooser,
) -> Location | None:
    """Return the place of the lead's happening, or else the article's home."""
    reach = _LEAD + (dateline.first if dateline else 0)
    happenings = [i for i in range(min(reach, len(doc))) if is_happening(doc, i)]
    # A suspect may be caught anywhere.
    happenings = [i for i in happenings if doc[i].lemma not in cues.ARRESTS] or happenings
    told = [stated[i] for i in happenings if i in stated and not is_background(doc, i)]
    if not told:
        if home is None or _looks_abroad(doc, names, home, reach, chooser):
            return None
        # A quake is reported from the capital, wherever in the country it was.
        is_wide = any(doc[i].lemma in cues.DISASTERS for i in happenings)
        return _country_of(home) if is_wide and home.country != US else home
    best = told[0]
    for other in told[1:]:
        if best.contains(other) or (best.name == other.name and other.country):
            best = other
    return best


def _country_of(home: Location) -> Location | None:
    named = places_named(home.country or "")
    country = next((place for place in named if place.kind == COUNTRY), None)
    return country and country.location(home.start, home.end)


def home_of(
    doc: FlatDoc, dateline: Name | None, authorities: list[Name], chooser: Chooser
) -> Location | None:
    """Return the dateline's place, or else that of the only local police that the text names."""
    if dateline:
        return chooser.location(dateline)
    local = [name for name in authorities if not is_background(doc, name.first)]
    towns = [name for name in local if name.candidates[0].kind != COUNTY] or local
    if len({name.text.lower() for name in towns}) != 1:
        return None
    place = chooser.place(towns[0])
    is_sure = place.kind in (TOWN, COUNTY) if place else towns[0].first < _LEAD
    return chooser.location(towns[0]) if is_sure else None


def _looks_abroad(
    doc: FlatDoc, names: list[Name], around: Location, reach: int, chooser: Chooser
) -> bool:
    """Whether the lead points away from where it was filed: "LONDON - A Thai ferry sank"."""
    for name in names:
        place = chooser.place(name) if name.first < reach and name.is_whole else None
        if place and place.kind in (COUNTRY, REGION) and around.country:
            is_other_region = place.kind == REGION and place.region != around.region
            if place.country != around.country or is_other_region:
                return True
    words = doc.words[:reach]
    nations = {nation_of(word.lower) for word in words if word.pos == "ADJ"} - {None}
    is_remote = around.country != US and any(word.lower in cues.REMOTE for word in words)
    return is_remote or bool(nations and around.country not in nations)
