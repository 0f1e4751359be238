"""A story's facts: its main event's, filled out from the other mentions of that happening."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...facts import Facts
from ...moments import moment_of
from ...records import MentionRecord
from ..event_parties import contradict
from ..merging import Report, merge_facts
from .accounts import Account, is_apart, is_before, is_elsewhere
from .families import DEALS, HARM, MISHAPS, RECURRING, SEQUELS, STEPS
from .main_event import type_of
from .scene import place_of, time_of
from .tolls import mishap_figures

# The vote of an account for an event that it only mentions, at best.
_PASSING = 0.8
# Each of these is compared with every account.
_MOST_ANCHORS = 10
_AHEAD = ("planned", "possible")


class Happening(NamedTuple):
    """A story's main event, its facts as they stand, and the mentions that tell of it."""

    event: str
    facts: Facts
    mentions: Sequence[tuple[Account, int]]


def in_order(accounts: Iterable[Account]) -> list[Account]:
    """Return the accounts by date, in an order that their names and arrival do not bear on."""
    return sorted(
        accounts, key=lambda a: (moment_of(a.document.record.date), a.document.record.digest)
    )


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
    accounts = _without_strangers(event, accounts)
    own = mentions_of(event, accounts)
    facts = merged(own)
    # Where the links have split the event, the story's other documents still tell of it.
    others = [a for a in accounts if a.origin is not None and a.event_of(a.origin) != event]
    retold = [(a, i) for a in others if _retells(a, facts) for i in a.core]
    if more := [(a, i) for a, i in retold if type_of(a.mentions[i]) == facts.type]:
        facts = merged([*own, *more])
    facts = _as_mishap(facts, [_said(a, i) for a, i in own if i == a.origin])
    if facts.type in MISHAPS | HARM and facts.status == "happened":
        mishaps = [a for a in accounts if a.kind in MISHAPS | HARM]
        facts = _with_parts(facts, mishaps)
        more = [(a, i) for a in mishaps for i in a.core if not is_apart(_said(a, i), facts)]
    return Happening(event, facts, [*own, *((a, i) for a, i in more if a.event_of(i) != event)])


def mentions_of(event: str, accounts: Iterable[Account]) -> list[tuple[Account, int]]:
    return [(a, i) for a in accounts for i in a.depths if a.event_of(i) == event]


def _without_strangers(event: str, accounts: Sequence[Account]) -> Sequence[Account]:
    """Leave out the accounts of another occasion than most have, such as last week's ruling.

    Of equals, the first report of a mishap stands, and the latest of anything else.
    """
    views = [(a, _view(event, a)) for a in accounts if a.origin is not None]
    leading = [
        (a, facts) for a, facts in views if a.origin is not None and a.event_of(a.origin) == event
    ]
    if len(accounts) < 2 or not leading:
        return accounts
    is_mishap = leading[0][0].kind in MISHAPS
    candidates = (leading if is_mishap else leading[::-1])[:_MOST_ANCHORS]
    anchor = min(
        (facts for _, facts in candidates),
        key=lambda facts: sum(_is_other(facts, other) for _, other in views),
    )
    strangers = {id(account) for account, facts in views if _is_other(anchor, facts)}
    return [account for account in accounts if id(account) not in strangers]


def _view(event: str, account: Account) -> Facts:
    """Return what one account says of an event, or else of its own mishap."""
    facts = merged(mentions_of(event, [account]))
    if account.kind not in MISHAPS:
        return facts
    scene = time_of([account]) or facts.interval, place_of([account]) or facts.location
    return replace(facts, status=facts.status or "happened", interval=scene[0], location=scene[1])


def _is_other(first: Facts, second: Facts) -> bool:
    if first.type not in MISHAPS and contradict(first.parties, second.parties):
        return True
    if first.status != "happened" or second.status != "happened":
        return False
    is_then = not (
        is_before(first.interval, second.interval) or is_before(second.interval, first.interval)
    )
    return not is_then or is_elsewhere(first.location, second.location)


def merged(mentions: Sequence[tuple[Account, int]]) -> Facts:
    """Return what some mentions of one event say together.

    Far down an article, a like event of another day is often linked to it. So the status is that
    of the openings, and the time and the place are theirs or those of the mentions near them.
    """
    opening = [(a, i) for a, i in mentions if a.opens_with(i)]
    pending = [status for a, i in opening if (status := _said(a, i).status) in _AHEAD]

    def said(account: Account, number: int) -> Facts | None:
        facts = account.facts_of(number)
        is_presumed = facts and pending and _presumes(account.mentions[number])
        return replace(facts, status=pending[-1]) if facts and is_presumed else facts

    told = [(a, i, facts) for a, i in mentions if (facts := said(a, i))]
    if len(opening) in (0, len(mentions)):
        return _merged(told)
    first = _merged(each for each in told if each[0].opens_with(each[1]))
    kept = [
        (a, i, facts) for a, i, facts in told if a.opens_with(i) or facts.status == first.status
    ]
    near = _merged((a, i, facts) for a, i, facts in kept if a.is_near(i))
    dated = [each.interval for each in (first, near) if each.interval]
    interval = next((each for each in dated if each.time), dated[0] if dated else None)
    return replace(_merged(kept), interval=interval, location=first.location or near.location)


def _presumes(mention: MentionRecord) -> bool:
    """Return whether a noun such as "the buyout" has a deal as done, though no verb says that."""
    facts, is_noun = mention.facts or Facts(), mention.features.get("POS", "").startswith("N")
    is_passing = is_noun and mention.depth > 0
    return is_passing and facts.status == "happened" and facts.type in DEALS


def _merged(told: Iterable[tuple[Account, int, Facts]]) -> Facts:
    reports = [Report(id(account), facts) for account, _, facts in told]
    return merge_facts(reports) if reports else Facts()


def _said(account: Account, number: int) -> Facts:
    return account.mentions[number].facts or Facts()


def _as_mishap(main: Facts, origins: Iterable[Facts]) -> Facts:
    """Return the facts of a mishap that has happened, if an account opens with it as one.

    The rest of its mentions may be vague, or say "allegedly" and doubt only who did it.
    """
    told = (each for each in origins if each.type in MISHAPS and each.status == "happened")
    if (mishap := next(told, None)) is None or main.status == "negated":
        return main
    return replace(main, type=main.type or mishap.type, status="happened")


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
    return replace(whole, quantities=mishap_figures(accounts, whole))
