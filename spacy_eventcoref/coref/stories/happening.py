"""A story's facts: its main event's, filled out from the other mentions of that happening."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...facts import Facts, Interval, Location, Quantity
from ..merging import Report, merge_facts
from .accounts import Account, is_apart
from .families import HARM, MISHAPS, RECURRING, SEQUELS, STEPS
from .main_event import type_of

TOLLS = ("killed", "injured", "missing")
# The vote of an account for an event that it only mentions, at best.
_PASSING = 0.8
_COUNTY = (" County", " Parish")
_CERTAINTY = {"tense": 0.0, "lead": 0.5, "inherited": 0.7, "stated": 1.0}


class Happening(NamedTuple):
    """A story's main event, its facts as they stand, and the mentions that tell of it."""

    event: str
    facts: Facts
    mentions: Sequence[tuple[Account, int]]


def in_order(accounts: Iterable[Account]) -> list[Account]:
    """Return the accounts by date, in an order that their names and arrival do not bear on."""
    return sorted(accounts, key=lambda a: (a.document.record.date or "", a.document.record.digest))


def main_event_among(accounts: Sequence[Account]) -> str | None:
    """Return the event that most accounts are about. A deal goes before the steps towards it."""
    votes: dict[str, float] = defaultdict(float)
    origins = {a.event_of(a.origin): a.kind for a in accounts if a.origin is not None}
    for account in accounts:
        own = {account.event_of(i): _PASSING / (1 + d) for i, d in reversed(account.depths.items())}
        if account.origin is not None:
            own[account.event_of(account.origin)] = 1
        for event in own.keys() & origins.keys():
            votes[event] += own[event]
    kinds = Counter(account.kind for account in accounts)

    def merit(event: str) -> float:
        kind = origins[event]
        is_slight = kind is None or kind in SEQUELS | STEPS
        return (votes[event] + (kinds[kind] if kind else 0) / 2) / (1 + is_slight)

    return max(origins, key=merit, default=None)


def happening_of(event: str, accounts: Sequence[Account]) -> Happening:
    """Return what accounts, in the order of their dates, say of a story's main event."""
    own = [(a, i) for a in accounts for i in a.depths if a.event_of(i) == event]
    facts = merged(own)
    # Where the links have split the event, the story's other documents still tell of it.
    others = [a for a in accounts if a.origin is not None and a.event_of(a.origin) != event]
    retold = [(a, i) for a in others if _retells(a, facts) for i in a.core]
    if more := [(a, i) for a, i in retold if type_of(a.mentions[i]) == facts.type]:
        facts = merged([*own, *more])
    if facts.type in MISHAPS | HARM and facts.status == "happened":
        mishaps = [a for a in accounts if a.kind in MISHAPS | HARM]
        facts = _with_parts(facts, mishaps)
        more = [(a, i) for a in mishaps for i in a.core if not is_apart(_said(a, i), facts)]
    return Happening(event, facts, [*own, *((a, i) for a, i in more if a.event_of(i) != event)])


def merged(mentions: Iterable[tuple[Account, int]]) -> Facts:
    """Return what some mentions of one event say together."""
    reports = [Report(id(a), facts) for a, i in mentions if (facts := a.facts_of(i))]
    return merge_facts(reports) if reports else Facts()


def _said(account: Account, number: int) -> Facts:
    return account.mentions[number].facts or Facts()


def _retells(account: Account, main: Facts) -> bool:
    """Return whether an account is about an event of the same type, with the same parties."""
    if account.origin is None or account.kind != main.type or main.type in (None, *RECURRING):
        return False
    sides = _said(account, account.origin), main
    own, others = ({party.id for party in facts.parties if party.is_named} for facts in sides)
    return bool(own & others) and (own <= others or others <= own)


def _with_parts(main: Facts, accounts: Sequence[Account]) -> Facts:
    """Return a mishap's facts with the time, place and tolls that its accounts give together."""
    interval, location = time_of(accounts) or main.interval, place_of(accounts) or main.location
    whole = replace(main, interval=interval, location=location)
    others = [quantity for quantity in main.quantities if quantity.kind not in (*TOLLS, "count")]
    counts = [quantity for quantity in main.quantities if quantity.kind == "count"]
    tolls = tolls_of(accounts, whole)
    # "Five were shot" adds nothing to tolls that sum to five, and outdoes "two were badly hurt".
    count = max(counts, key=lambda quantity: quantity.value, default=None)
    if count and count.value > sum(toll.value for toll in tolls):
        others.append(count)
        if count.unit in (None, "people"):
            tolls = [_as_least(toll) if toll.kind == "injured" else toll for toll in tolls]
    return replace(whole, quantities=(*others, *tolls))


def _as_least(toll: Quantity) -> Quantity:
    return replace(toll, qualifier=toll.qualifier or "at least")


def _weighed(accounts: Iterable[Account]) -> list[tuple[Facts, float]]:
    """Return what the accounts say of their happenings. Each one's first words weigh most."""
    return [
        (facts, (1 if facts.type == account.kind else 0.4) / (1 + account.depths[i]))
        for account in accounts
        for i in account.core
        if (facts := account.facts_of(i)) and facts.status == "happened"
    ]


def time_of(accounts: Iterable[Account]) -> Interval | None:
    """Return the time with the most weight. A day has that of its week and month too."""
    votes: Counter[str] = Counter()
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
    votes: Counter[tuple[str, str | None]] = Counter()
    best: dict[tuple[str, str | None], Location] = {}
    for facts, weight in _weighed(accounts):
        if place := facts.location:
            votes[place.name, place.region] += weight * _CERTAINTY[place.basis]
            best.setdefault((place.name, place.region), place)

    def support(key: tuple[str, str | None]) -> float:
        return sum(count for other, count in votes.items() if _may_hold(best[other], best[key]))

    return best[max(votes, key=support)] if votes else None


def _may_hold(outer: Location, inner: Location) -> bool:
    """Return whether a place holds another, or is a county in the region of that town."""
    is_town = inner.geonames_id and inner.name != inner.region and not inner.name.endswith(_COUNTY)
    is_county = outer.name.endswith(_COUNTY) and outer.region == inner.region
    return outer.contains(inner) or bool(is_county and is_town and inner.basis == "stated")


def tolls_of(accounts: Sequence[Account], happening: Facts) -> list[Quantity]:
    """Return each toll as it stands. The accounts come in the order of their dates."""
    current: dict[str, tuple[Quantity, str | None]] = {}
    for account in accounts:
        day = account.document.record.date
        for toll in _own_tolls(account, happening):
            old, then = current.get(toll.kind, (None, None))
            # A later article on one victim does not correct the toll.
            corrects = toll.value > 1 and day and then and day > then
            if old is None or toll.value >= old.value or corrects:
                current[toll.kind] = toll, day
    return [current[kind][0] for kind in TOLLS if kind in current]


def _own_tolls(account: Account, happening: Facts) -> list[Quantity]:
    """Return of each toll the highest in the opening, or else the first."""
    tolls: dict[str, Quantity] = {}
    for i in sorted(account.core, key=account.depths.__getitem__):
        facts = account.facts_of(i)
        if not facts or facts.status != "happened" or is_apart(facts, happening):
            continue
        for toll in (each for each in facts.quantities if each.kind in TOLLS):
            old = tolls.setdefault(toll.kind, toll)
            if account.opens_with(i) and toll.value > old.value:
                tolls[toll.kind] = toll
    return list(tolls.values())
