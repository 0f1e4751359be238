"""Give each mention its own place, that of an event beside it, or that of the story."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...facts import Location
from ..predicate import Predicate
from ..words.flat import FlatDoc
from . import cues
from .choice import Chooser
from .gazetteer import TOWN
from .home import find_authorities, find_dateline
from .names import Name, find_names
from .scope import owner_of, sharers
from .sites import Site, find_sites, is_physical
from .story import home_of, is_background, is_happening, story_place

_CITY = 200_000


def read_locations(flat: FlatDoc, predicates: Sequence[Predicate]) -> list[Location | None]:
    """Return where each mention's event happens, or None."""
    if not predicates:
        return []
    mentions = flat.mentions_by_word(predicates)
    names = find_names(flat)
    sites = find_sites(flat, names)
    happenings = [word for word in mentions if is_happening(flat, word)]
    if not sites and not happenings:
        return [None] * len(predicates)
    dateline = find_dateline(flat, names)
    authorities = find_authorities(flat, names)
    placed = [site.name for site in sites] + authorities
    chooser = Chooser(flat, names, placed, [dateline] if dateline else authorities)
    home = home_of(flat, dateline, authorities, chooser)
    if home:
        sites = [site for site in sites if not _is_quarter(flat, site, authorities, chooser)]

    stated = _stated(flat, sites, mentions, chooser)
    found = _with_inherited(flat, stated)
    known = {word: location for word, location in found.items() if location}
    if happenings and (story := story_place(flat, names, dateline, home, known, chooser)):
        found = _with_story(flat, sites, happenings, chooser, story) | found

    locations: list[Location | None] = [None] * len(predicates)
    for word in sorted(found.keys() & mentions.keys(), key=stated.__contains__):
        locations[mentions[word]] = found[word]
    return locations


def _stated(
    doc: FlatDoc, sites: list[Site], mentions: dict[int, int], chooser: Chooser
) -> dict[int, Location | None]:
    """Return the place said of each word, and None where several are."""
    by_word: dict[int, list[Site]] = defaultdict(list)
    for site in sites:
        word = owner_of(doc, site, mentions)
        if word is None:
            continue
        if doc[word].lemma in cues.STRIKING and site.word == word and not _is_struck(doc, word):
            continue
        is_place = site.is_certain or chooser.place(site.name) or site.name.population > _CITY / 4
        if is_place or is_physical(doc, word) or doc[word].lemma in cues.AT_A_SPOT:
            by_word[word].append(site)
    return {
        word: None
        if any(site.is_listed for site in said)
        else _narrowest([chooser.location(site.name) for site in said])
        for word, said in by_word.items()
    }


def _is_quarter(doc: FlatDoc, site: Site, authorities: list[Name], chooser: Chooser) -> bool:
    """Whether it is a neighbourhood: called one, or unknown and seen to by a city's police."""
    name = site.name
    if doc[name.last + 1].lemma in cues.QUARTERS:
        return True
    if site.is_certain or chooser.place(name) or not authorities:
        return False
    city = chooser.place(authorities[0])
    return bool(city and city.kind == TOWN and city.population > _CITY)


def _is_struck(doc: FlatDoc, verb: int) -> bool:
    """Whether it is no figure of speech, as "the strong yen hit Japan" is."""
    return doc[verb].lemma in ("bomb", "shell", "invade") or any(
        is_physical(doc, i) or doc[i].lemma in cues.WEAPONS for i in doc.before(verb, 15)
    )


def _narrowest(locations: list[Location]) -> Location | None:
    """Return the town of "in Karsk in northern Russia", and None for places that lie apart."""
    best = locations[0]
    for other in locations[1:]:
        if best.contains(other):
            best = other
        elif best.country is None and other.name in (other.country, other.region):
            best = replace(best, region=best.region or other.region, country=other.country)
        elif best.country is None and other.country:
            # A neighbourhood gives way to its town.
            best = other
        elif other.country and other.country != best.country:
            return None
    return best


def _with_inherited(doc: FlatDoc, stated: dict[int, Location | None]) -> dict[int, Location | None]:
    found = dict(stated)
    waiting = list(stated)
    for word in waiting:
        location = found[word]
        for other in sharers(doc, word):
            if other not in found and not _is_in_hospital(doc, other):
                found[other] = location and replace(location, basis="inherited")
                waiting.append(other)
    return found


def _is_in_hospital(doc: FlatDoc, word: int) -> bool:
    """People die in hospitals of other towns."""
    nearby = (*doc.before(word, 15), *doc.after(word, 8))
    is_death = doc[word].lemma in ("die", "dead")
    return is_death and any(doc[i].lower in cues.ELSEWHERE for i in nearby)


def _with_story(
    doc: FlatDoc, sites: list[Site], happenings: list[int], chooser: Chooser, story: Location
) -> dict[int, Location | None]:
    """Return the story's place for its happenings, but in sentences that name another."""
    elsewhere = set()
    for site in sites:
        location = chooser.location(site.name)
        if not (location.contains(story) or location.name == story.name):
            elsewhere.add(doc.sentence(site.word).start)
    return {
        word: replace(story, basis="lead")
        for word in happenings
        if doc.sentence(word).start not in elsewhere
        and doc[word].lemma not in cues.ARRESTS
        and not is_background(doc, word)
        and not _is_in_hospital(doc, word)
    }
