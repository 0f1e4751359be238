"""Which of the places of a name is meant, by the other places in the text and by population."""

import math
from collections import defaultdict

from ...facts import Location
from ..words.flat import FlatDoc
from . import cues
from .gazetteer import COUNTRY, COUNTY, REGION, TOWN, US, Place, key_of, nation_of
from .names import Name, is_common_word

# Scores count powers of ten of the population.
_SAME_STATE = 2.5
_SAME_COUNTRY = 1.0
_CLEAR_LEAD = 0.7
# The table lacks villages and neighbourhoods, and any of them may share a small town's name.
_WELL_KNOWN = 70_000
_WORLD_CITY = 1_200_000
_MOST_CANDIDATES = 40

Division = tuple[str | None, str | None]


class Chooser:
    def __init__(
        self, doc: FlatDoc, names: list[Name], placed: list[Name], homes: list[Name]
    ) -> None:
        """`placed` stand where places do, and `homes` say where the article comes from."""
        self._doc = doc
        # (country, region) and (country, None) -> the names that point there
        self._witnesses: dict[Division, set[str]] = defaultdict(set)
        self._settled: dict[str, Name] = {}
        self._chosen: dict[tuple[str, tuple[Place, ...]], Place | None] = {}
        self._homes = {name.text.lower() for name in homes}
        self._home_regions: set[Division] = set()
        lemmas = {word.lemma for word in doc.words}
        is_local = not lemmas.isdisjoint(cues.AUTHORITIES_OF_TOWNS)
        self._is_american = False
        firsts = {name.first for name in (*placed, *homes)}
        sure = []
        for name in names:
            if name.container and name.outermost.candidates:
                self._settled.setdefault(key_of(name.text), name)
            is_division = name.candidates and (
                name.candidates[0].kind in (COUNTRY, REGION, COUNTY)
                or name.candidates[0].population > 250_000
            )
            if name.first in firsts or name.container or name.is_container or is_division:
                sure.append(name)
        votes = [(name, self._best(name)) for name in sure]
        for name, place in votes:
            if place:
                self._witnesses[place.country, None].add(name.text.lower())
                self._witnesses[place.country, place.region].add(name.text.lower())
        for word in {word.lower for word in doc.words if word.pos == "ADJ"}:
            if country := nation_of(word):
                self._witnesses[country, None].add(word)
        self._add_pairs([name for name, place in votes if place is None])
        self._chosen.clear()
        countries = {country for country, _ in self._witnesses}
        is_abroad = any(place.kind == COUNTRY and place.name != US for _, place in votes if place)
        if is_local and not is_abroad:
            self._is_american = not lemmas.isdisjoint(cues.AMERICAN) or US in countries
            self._home_regions = {(p.country, p.region) for p in map(self._best, homes) if p}
            self._chosen.clear()

    def _add_pairs(self, doubtful: list[Name]) -> None:
        """Two doubtful names that share one region, and no other, vouch for it."""
        holders: dict[Division, set[str]] = defaultdict(set)
        for name in doubtful:
            for place in name.candidates[:_MOST_CANDIDATES]:
                if place.population >= 5_000 and not is_common_word(name.text.lower()):
                    holders[place.country, place.region].add(name.text.lower())
        shared = [division for division, texts in holders.items() if len(texts) > 1]
        if len(shared) == 1:
            self._witnesses[shared[0]] |= holders[shared[0]]

    def place(self, name: Name) -> Place | None:
        """Return the place that a name stands for, unless that is in doubt."""
        return self._best(name if name.container else self._settled.get(key_of(name.text), name))

    def _best(self, name: Name) -> Place | None:
        key = name.text.lower(), name.candidates
        if name.container or name.is_container:
            return self._choose(name)
        if key not in self._chosen:
            self._chosen[key] = self._choose(name)
        return self._chosen[key]

    def _choose(self, name: Name) -> Place | None:
        candidates = _distinct(name.candidates)
        if not candidates:
            return None
        scored = sorted(((self._score(p, name), n) for n, p in enumerate(candidates)), reverse=True)
        best = candidates[scored[0][1]]
        rivals = (
            score
            for score, n in scored
            if (candidates[n].country, candidates[n].region) != (best.country, best.region)
        )
        if scored[0][0] - next(rivals, 0) < _CLEAR_LEAD:
            return None
        if name.container or name.is_container or best.kind == COUNTRY:
            return best
        is_unique = len(candidates) == 1 and not is_common_word(name.text.lower())
        is_backed = self._is_named_by_others((best.country, best.region), name)
        if best.kind == TOWN and not is_backed and self._is_far_from_home(best, name):
            return None
        if is_backed or (is_unique and (best.kind != TOWN or best.population >= 10_000)):
            return best
        is_at_home = best.country != US and self._is_named_by_others((best.country, None), name)
        return best if best.population >= _WELL_KNOWN or is_at_home else None

    def _is_far_from_home(self, town: Place, name: Name) -> bool:
        """In Chicago's news, "Austin" is a neighbourhood."""
        if town.population > _WORLD_CITY:
            return False
        if self._is_american and town.country != US:
            return not self._is_named_by_others((town.country, None), name)
        is_home = name.text.lower() in self._homes
        return bool(self._home_regions) and not is_home and town.country == US

    def _is_named_by_others(self, division: Division, name: Name) -> bool:
        texts = self._witnesses.get(division, ())
        return len(texts) > (name.text.lower() in texts)

    def _score(self, place: Place, name: Name) -> float:
        score = math.log10(max(place.population, 100))
        # "St. Louis" is not Saint-Louis, but news drops the accents of São Paulo.
        if "-" in place.name and "-" not in name.text:
            score -= 1
        if place.kind == COUNTRY or (
            place.kind == REGION and place.name in cues.REGIONS_BEFORE_TOWNS
        ):
            score += 0.5
        elif place.kind == REGION and (place.name == "Washington" or not place.geonames_id):
            # But for the other US states, news means a city more often than a region of its name.
            score -= 2.5 if place.name == "Washington" else 0.5
        if place.region and self._is_named_by_others((place.country, place.region), name):
            score += _SAME_STATE if place.country == US else _SAME_COUNTRY / 2
        if place.country == US and self._is_american:
            return score + _SAME_COUNTRY + _CLEAR_LEAD
        if place.country and self._is_named_by_others((place.country, None), name):
            score += _SAME_COUNTRY
        return score

    def location(self, name: Name) -> Location:
        start, end = self._doc.starts[name.first], self._doc.end(name.outermost.last)
        if place := self.place(name):
            return place.location(start, end)
        container = (
            name if name.container else self._settled.get(key_of(name.text), name)
        ).container
        region = country = None
        if container and (outer := self.place(container)):
            region, country = outer.region, outer.country
        elif container:
            region = _cased(container.text)
        return Location(_cased(name.text), region, country, start=start, end=end)


def _cased(text: str) -> str:
    return text.title() if text.isupper() else text


def _distinct(candidates: tuple[Place, ...]) -> list[Place]:
    """Leave out the region of Tokyo beside its city, and the city of Singapore beside its state."""
    nations = {place.country for place in candidates if place.kind == COUNTRY}
    seats = {(p.country, p.region): p for p in reversed(candidates) if p.kind == TOWN}
    kept = []
    for place in candidates[:_MOST_CANDIDATES]:
        seat = seats.get((place.country, place.region))
        is_seat_meant = seat and seat.population >= place.population / 8
        if place.kind == REGION and is_seat_meant and place.name not in cues.REGIONS_BEFORE_TOWNS:
            continue
        if place.kind == TOWN and place != seat:
            continue
        if place.kind in (COUNTRY, COUNTY) or place.country not in nations:
            kept.append(place)
    return kept
