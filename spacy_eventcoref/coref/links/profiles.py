"""A mention's facts in the form in which two mentions' are compared."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ...annotate.event_types.relations import direction_of
from ...annotate.parties.identity import key_of
from ...facts import Facts, Interval, Location, Party
from ...records import DocumentRecord, MentionRecord
from ..term_weights import rarities

Words = frozenset[str]
_SMALL_WORDS = frozenset({"a", "an", "and", "for", "her", "his", "its", "of", "the", "their"})
# A word of a name tells it from others if it is this near its rarest, in nats.
_TELLING = 0.8
_RESPELT = 0.85
# To buy a stake in a firm, or its shares, can be to buy the firm.
_SAME_ROLES = {"target": "goods"}
_NO_FACTS = Facts()


class Name(NamedTuple):
    """A named party. `telling` has the words that single it out: "norvik" of "Norvik Bank"."""

    text: str
    id: str
    role: str
    words: Words
    telling: Words
    is_place: bool

    def matches(self, other: "Name") -> bool:
        if self.words.isdisjoint(other.words):
            return self.id == other.id
        return self.id == other.id or _is_variant(self.words, other.words)


class Days(NamedTuple):
    """An interval as ordinals, whose open ends are infinite."""

    first: float = -math.inf
    last: float = math.inf


class Setting(NamedTuple):
    """What a whole document says: its words, and its first named party, time and place.

    `news` has the types of the events in its first two sentences, and `subjects` their parties.
    """

    words: Words
    names: Words
    news: Words
    subjects: tuple[Name, ...]
    principal: Name | None
    days: Days | None
    location: Location | None


class Profile(NamedTuple):
    """`things` has the words of the unnamed parties by role, and `sentence` all its words."""

    word: str
    facts: Facts
    setting: Setting
    names: tuple[Name, ...]
    things: Mapping[str, Words]
    days: Days
    is_dated: bool
    figures: Mapping[tuple[str, str | None], frozenset[float]]
    direction: int
    sentence: Words

    @property
    def document(self) -> int:
        """Return a number that the mentions of one document share."""
        return id(self.setting)

    @property
    def detail(self) -> int:
        """Return how much it says that could contradict another mention."""
        return 2 * len(self.names) + self.is_dated + bool(self.facts.location) + bool(self.figures)


@lru_cache(maxsize=10_000)
def _is_variant(own: Words, other: Words) -> bool:
    """Return whether one name is part of the other, or they differ in one word's spelling."""
    first, second = own - other, other - own
    if len(first) == len(second) == 1:
        x, y = sorted(first | second)
        return (x + y).isalpha() and SequenceMatcher(None, x, y).ratio() > _RESPELT
    return not (first and second)


@lru_cache(maxsize=10_000)
def name_words(text: str) -> tuple[Words, Words]:
    # "Stock Exchange of Singapore (SES)" also goes by its acronym.
    whole, _, acronym = text.rstrip(")").partition(" (")
    words = [word for word in key_of(whole) if word not in _SMALL_WORDS] or [whole]
    weights = rarities(words)
    telling = {
        w for w, weight in zip(words, weights, strict=True) if weight > max(weights) - _TELLING
    }
    also = {acronym.lower()} if acronym else set()
    return frozenset({*words, *also}), frozenset(telling | also)


def _name(party: Party) -> Name:
    role = _SAME_ROLES.get(party.role, party.role)
    return Name(party.name, party.id, role, *name_words(party.name), party.kind == "place")


def _names(facts: Facts | None) -> tuple[Name, ...]:
    return tuple(_name(party) for party in facts.parties if party.is_named) if facts else ()


@lru_cache(maxsize=10_000)
def _thing_words(text: str) -> Words:
    return frozenset(word.removesuffix("s") for word in key_of(text) if word not in _SMALL_WORDS)


@lru_cache(maxsize=16)
def _as_set(words: tuple[str, ...]) -> Words:
    """Return one set for the mentions of a sentence."""
    return frozenset(words)


def _days(interval: Interval | None) -> Days:
    if interval is None:
        return Days()
    first, last = (
        day and date.fromisoformat(day).toordinal() for day in (interval.first, interval.last)
    )
    return Days(first or -math.inf, last or math.inf)


def _is_dated(interval: Interval | None) -> bool:
    return bool(interval and interval.time and interval.first and interval.last)


def _setting(document: DocumentRecord) -> Setting:
    said = [mention.facts for mention in document.mentions if mention.facts]
    names = [name for facts in said for name in _names(facts)]
    words = {word for name in names for word in name.words}
    words.update(document.bags.get("names", ()), document.terms)
    dated = (facts.interval for facts in said if facts.status == "happened")
    days = next((_days(interval) for interval in dated if _is_dated(interval)), None)
    location = next((facts.location for facts in said if facts.location), None)
    lead = [m.facts for m in document.mentions if m.bags.get("sentence", "0")[0] in ("0", "1")]
    news = frozenset(facts.type for facts in lead if facts and facts.type) - {"statement"}
    subjects = {n.id: n for facts in lead for n in _names(facts) if not n.is_place}
    principal = next(iter(names), None)
    named = frozenset(document.bags.get("names", ()))
    return Setting(
        frozenset(words), named, news, tuple(subjects.values()), principal, days, location
    )


def _profile(mention: MentionRecord, setting: Setting) -> Profile:
    facts = mention.facts or _NO_FACTS
    things: dict[str, Words] = defaultdict(frozenset)
    for party in facts.parties:
        if not party.is_named:
            things[party.role] |= _thing_words(party.name)
    figures: dict[tuple[str, str | None], frozenset[float]] = defaultdict(frozenset)
    for quantity in facts.quantities:
        figures[quantity.kind, quantity.unit] |= {quantity.value}
    return Profile(
        mention.text,
        facts,
        setting,
        _names(facts),
        dict(things),
        _days(facts.interval),
        _is_dated(facts.interval),
        dict(figures),
        direction_of(mention.features.get("HL", ""), facts.type),
        _as_set(tuple(mention.bags.get("words", ()))),
    )


def make_profiles(
    documents: Sequence[DocumentRecord], mentions: Sequence[MentionRecord], owners: Sequence[int]
) -> list[Profile]:
    """Return each mention's profile. `owners` has the number of each one's document."""
    settings = list(map(_setting, documents))
    return [_profile(m, settings[d]) for m, d in zip(mentions, owners, strict=True)]
