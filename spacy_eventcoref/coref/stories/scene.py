"""When and where a mishap was, by the votes of all that its accounts say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ...facts import Facts, Interval, Location
from .accounts import Account
from .main_event import is_statement, sentence_number, type_of

_CERTAINTY = {"tense": 0.0, "lead": 0.5, "inherited": 0.7, "stated": 1.0}
# The weights of the harm that a mishap did, and of the other events in its sentence.
_HARM, _BESIDE = 0.4, 0.2
_OCCURRING = ("accident", "happen", "incident", "occur", "unfold")
_Value = TypeVar("_Value", Interval, Location)


def _weighed(accounts: Iterable[Account]) -> Iterator[tuple[Facts, float]]:
    """Yield what the accounts say of their happenings. Each one's first words weigh most."""
    for account in accounts:
        for i in account.core:
            if (facts := account.facts_of(i)) and facts.status == "happened":
                # An earlier mishap in the same place is a usual ending.
                facts = facts if account.is_near(i) else replace(facts, interval=None)
                yield facts, (1 if facts.type == account.kind else _HARM) / (1 + account.depths[i])
        for i, facts in _beside(account):
            yield facts, _BESIDE / (1 + account.depths[i])


def _beside(account: Account) -> Iterator[tuple[int, Facts]]:
    """Yield the times and places that the parse has hung on another word than the mishap's.

    In "police are investigating a shooting in Troy on Monday", they follow that word.
    """
    starts: dict[int, int] = {}
    for i in sorted(filter(account.is_near, account.core), reverse=True):
        starts[sentence_number(account.mentions[i])] = account.mentions[i].start
    for i, mention in account.mentions.items():
        if not account.is_near(i) or i in account.core or is_statement(mention):
            continue
        is_occurring = mention.features.get("HL") in _OCCURRING
        start = 0 if is_occurring else starts.get(sentence_number(mention))
        if start is None or type_of(mention) not in (None, "investigation", "theft"):
            continue
        # In "the suspect in a shooting was freed on Friday", the day is the news's own.
        if not is_occurring and not mention.depth and mention.start > start:
            continue
        if (facts := account.facts_of(i)) and facts.status == "happened":
            time, place = _stated_after(facts.interval, start), _stated_after(facts.location, start)
            yield i, Facts(interval=time, location=place)


def _stated_after(value: _Value | None, start: int) -> _Value | None:
    return value if value and value.basis == "stated" and value.start > start else None


def time_of(accounts: Iterable[Account]) -> Interval | None:
    """Return the time with the most weight. A day has that of its week and month too."""
    votes: dict[str, float] = defaultdict(float)
    best: dict[str, Interval] = {}
    for facts, weight in _weighed(accounts):
        if facts.interval and (time := facts.interval.time):
            votes[time] += weight * _CERTAINTY[facts.interval.basis]
            best.setdefault(time, facts.interval)

    def support(time: str) -> float:
        return sum(count for other, count in votes.items() if _holds(best[other], best[time]))

    return best[max(votes, key=support)] if votes else None


def _holds(outer: Interval, inner: Interval) -> bool:
    if outer.first and outer.last and inner.first and inner.last:
        return outer.first <= inner.first and inner.last <= outer.last
    return outer.time == inner.time


def place_of(accounts: Iterable[Account]) -> Location | None:
    """Return the place with the most weight. A town has that of its region and country too."""
    votes: dict[tuple[str, str | None], float] = defaultdict(float)
    best: dict[tuple[str, str | None], Location] = {}
    for facts, weight in _weighed(accounts):
        if place := facts.location:
            votes[place.name, place.region] += weight * _CERTAINTY[place.basis]
            best.setdefault((place.name, place.region), place)

    def support(key: tuple[str, str | None]) -> float:
        return sum(count for other, count in votes.items() if _may_hold(best[other], best[key]))

    return best[max(votes, key=support)] if votes else None


def _may_hold(outer: Location, inner: Location) -> bool:
    """Return whether a vote for one place is one for another that lies in it or around it.

    A county holds the towns that the text names in its region. A name that the table of places
    lacks, beside a town that it has, is most often a quarter of that.
    """
    is_town = inner.geonames_id and inner.name != inner.region and not _is_county(inner)
    is_around = _is_county(outer) and outer.region in (inner.region, None)
    is_quarter = not (outer.geonames_id or outer.country or _is_county(outer))
    return outer.contains(inner) or bool(
        is_town and (is_quarter or (is_around and inner.basis == "stated"))
    )


def _is_county(place: Location) -> bool:
    return place.name.endswith((" County", " Parish"))
