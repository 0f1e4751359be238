"""A mention's facts in the form in which two mentions' are compared."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ...annotate.event_types.relations import direction_of
from ...annotate.parties.identity import key_of
from ...facts import Facts, Interval, Party
from ...records import DocumentRecord, MentionRecord
from ..term_weights import rarities

Words = frozenset[str]
_SMALL_WORDS = frozenset({"a", "an", "and", "for", "her", "his", "its", "of", "the", "their"})
# A word of a name tells it from others if it is this near its rarest, in nats.
_TELLING = 0.8
_NO_FACTS = Facts()


class Name(NamedTuple):
    """A named party. `telling` has the words that single it out: "norvik" of "Norvik Bank"."""

    text: str
    id: str
    role: str
    words: Words
    telling: Words

    def matches(self, other: "Name") -> bool:
        return self.id == other.id or self.words <= other.words or other.words <= self.words


class Days(NamedTuple):
    """An interval as ordinals, whose open ends are infinite."""

    first: float = -math.inf
    last: float = math.inf


class Setting(NamedTuple):
    """What a whole document says: its words, its first named party, and its first stated time."""

    words: Words
    principal: Name | None
    days: Days | None


class Profile(NamedTuple):
    """`things` has the words of the parties without a name, by role."""

    word: str
    facts: Facts
    document: int
    setting: Setting
    names: tuple[Name, ...]
    things: Mapping[str, Words]
    days: Days
    is_dated: bool
    figures: Mapping[tuple[str, str | None], frozenset[float]]
    direction: int

    @property
    def detail(self) -> int:
        """Return how much it says that could contradict another mention."""
        return 2 * len(self.names) + self.is_dated + bool(self.facts.location) + bool(self.figures)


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
    return Name(party.name, party.id, party.role, *name_words(party.name))


def _names(facts: Facts | None) -> tuple[Name, ...]:
    return tuple(_name(party) for party in facts.parties if party.is_named) if facts else ()


@lru_cache(maxsize=10_000)
def _thing_words(text: str) -> Words:
    return frozenset(word.removesuffix("s") for word in key_of(text) if word not in _SMALL_WORDS)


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
    return Setting(frozenset(words), next(iter(names), None), days)


def _profile(mention: MentionRecord, document: int, setting: Setting) -> Profile:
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
        document,
        setting,
        _names(facts),
        dict(things),
        _days(facts.interval),
        _is_dated(facts.interval),
        dict(figures),
        direction_of(mention.features.get("HL", "")),
    )


def make_profiles(
    documents: Sequence[DocumentRecord], mentions: Sequence[MentionRecord], owners: Sequence[int]
) -> list[Profile]:
    """Return each mention's profile. `owners` has the number of each one's document."""
    settings = list(map(_setting, documents))
    return [_profile(m, d, settings[d]) for m, d in zip(mentions, owners, strict=True)]
