"""How many a mishap has killed or injured, as that stands."""

from collections.abc import Sequence
from dataclasses import replace

from ...facts import Facts, Quantity
from ...moments import moment_of
from .accounts import Account, is_apart

TOLLS = ("killed", "injured", "missing")


def mishap_figures(accounts: Sequence[Account], mishap: Facts) -> tuple[Quantity, ...]:
    """Return a mishap's own figures, with the tolls from all its accounts in place of its own."""
    others = [quantity for quantity in mishap.quantities if quantity.kind not in (*TOLLS, "count")]
    counts = [quantity for quantity in mishap.quantities if quantity.kind == "count"]
    tolls = _current_tolls(accounts, mishap)
    # "Five were shot" adds nothing to tolls that sum to five, and outdoes "two were badly hurt".
    count = max(counts, key=lambda quantity: quantity.value, default=None)
    if count and count.value > sum(toll.value for toll in tolls):
        others.append(count)
        if count.unit in (None, "people"):
            tolls = [_as_least(toll) if toll.kind == "injured" else toll for toll in tolls]
    return (*others, *tolls)


def _as_least(toll: Quantity) -> Quantity:
    return replace(toll, qualifier=toll.qualifier or "at least")


def _current_tolls(accounts: Sequence[Account], happening: Facts) -> list[Quantity]:
    """Return each toll as it stands. The accounts come in the order of their dates."""
    current: dict[str, tuple[Quantity, str | None]] = {}
    for account in [a for a in accounts if not _is_round_up(a)] or accounts:
        day = moment_of(account.document.record.date)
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
            # Far down, a toll is more often a statistic or an earlier mishap's.
            if not account.is_near(i) and not _is_origin(account, i):
                continue
            old = tolls.setdefault(toll.kind, toll)
            if account.opens_with(i) and toll.value > old.value:
                tolls[toll.kind] = toll
    return list(tolls.values())


def _is_origin(account: Account, number: int) -> bool:
    return account.origin is not None and account.event_of(number) == account.event_of(
        account.origin
    )


def _is_round_up(account: Account) -> bool:
    """Return whether an article counts the victims of "shootings", and not of one."""
    origin = None if account.origin is None else account.mentions[account.origin]
    return bool(origin and "plural" in origin.bags.get("grammar", ()))
