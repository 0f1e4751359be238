"""What each of a story's events is to it, and how much it matters."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ...annotate.event_types.relations import is_part_of
from ...facts import Facts
from ...records import EventKind, MentionRecord
from .accounts import Account, is_apart, is_before
from .families import HARM, MISHAPS, SEQUELS, STEPS
from .happening import Happening
from .main_event import is_statement, type_of

_FADING = 0.3
_WEIGHTS: dict[EventKind, float] = {
    "main": math.inf,
    "part": 1,
    "background": 0.4,
    "statement": 0.2,
}
_TYPED = 2

Placed = tuple[Account, int]


def rank_events(happening: Happening, accounts: Sequence[Account]) -> dict[str, EventKind]:
    """Return the kind of each event by its id, those that matter most first.

    An event matters by how many documents have it, and by how near to their news.
    """
    events: dict[str, list[Placed]] = defaultdict(list)
    for account in accounts:
        for i in account.depths:
            events[account.event_of(i)].append((account, i))
    core = {account.event_of(i) for account, i in happening.mentions}
    kinds: dict[str, EventKind] = {
        event: "part" if event in core else _kind(placed, happening.facts)
        for event, placed in events.items()
    }
    kinds[happening.event] = "main"

    def weight(event: str) -> float:
        nearest = {id(a): math.exp(-_FADING * a.depths[i]) for a, i in reversed(events[event])}
        is_typed = any(type_of(a.mentions[i]) for a, i in events[event])
        return _WEIGHTS[kinds[event]] * math.fsum(nearest.values()) * (_TYPED if is_typed else 1)

    return {event: kinds[event] for event in sorted(kinds, key=weight, reverse=True)}


def _kind(placed: Sequence[Placed], main: Facts) -> EventKind:
    mentions = [account.mentions[i] for account, i in placed]
    if 2 * sum(map(is_statement, mentions)) > len(mentions):
        return "statement"
    if any(i == account.news for account, i in placed):
        return "part"
    if any(_is_background(mention.facts, main) for mention in mentions if mention.facts):
        return "background"
    is_near = any(account.opens_with(i) for account, i in placed)
    return "part" if is_near or any(_belongs(m, main) for m in mentions) else "background"


def _is_background(facts: Facts, main: Facts) -> bool:
    """Return whether an event came well before the main one, or is a mishap apart from it."""
    if facts.status != "happened":
        return False
    if facts.type in MISHAPS | HARM and main.type in MISHAPS | HARM and is_apart(facts, main):
        return True
    if main.status == "happened" and main.interval and main.interval.first:
        return is_before(facts.interval, main.interval)
    # All that has happened comes before a plan's day, so only a month gone by counts.
    last = facts.interval and facts.interval.last
    return bool(last and facts.reported and last[:7] < facts.reported[:7])


def _belongs(mention: MentionRecord, main: Facts) -> bool:
    """Return whether an event that the opening lacks is a step or an effect of the main one."""
    facts = mention.facts or Facts()
    if is_part_of(facts.type, main.type):
        return True
    if main.type in MISHAPS | HARM:
        # A report of a mishap tells how it went.
        return facts.type not in MISHAPS - {main.type}
    is_ahead = facts.status in ("planned", "possible") or is_before(main.interval, facts.interval)
    return is_ahead or facts.type in STEPS | SEQUELS
