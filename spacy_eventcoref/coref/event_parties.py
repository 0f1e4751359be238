"""Which of its mentions' parties an event has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..facts import Facts, Party

# People die, and tolls rise, for days.
LINGERING = ("death", "injury")
# These mean one thing with one verb and another with the next, so no other mention can fill them.
_LOOSE_ROLES = frozenset({"affected", "cause", "counterpart", "description", "participant"})
# The characters in which an article says what its news is.
OPENING = 400
_WORD = re.compile(r"\w+")


def with_telling_parties(facts: Facts) -> Facts:
    """Leave out the parties that help to link mentions, but are often misread or say little."""
    kept = tuple(party for party in facts.parties if _is_telling(party, facts))
    return facts if len(kept) == len(facts.parties) else replace(facts, parties=kept)


def _is_telling(party: Party, facts: Facts) -> bool:
    words, title = party.name.lower().split(), (facts.title or "").lower()
    is_in_title = bool(words) and (words[0] if party.is_named else words[-1]) in title
    if facts.type is None and facts.start >= OPENING and not _is_shown(party, title):
        return False
    if party.role == "owner" and facts.type is None and facts.start >= OPENING:
        return "'" in title
    if party.role == "owner" and not is_in_title:
        # It is a guess, and a safe one only while the article opens.
        return facts.start < OPENING and (facts.type is None or party.kind != "person")
    if party.is_named:
        return True
    if facts.type in LINGERING and party.role == "recipient":
        # "a wound to his arm"
        return False
    if facts.type is None:
        return is_in_title and party.kind != "thing"
    return party.kind != "thing" or party.role != "actor"


def _is_shown(party: Party, title: str) -> bool:
    """Return whether a title in lower case has a word of the name. "Japanese" is not Japan."""
    words = set(_WORD.findall(party.name.lower())) - {"the", "of", "and"}
    return not words.isdisjoint(_WORD.findall(title))


def contradict(first: Iterable[Party], second: Iterable[Party]) -> bool:
    """Return whether the two name different parties for one role."""
    sides: list[dict[str, set[str]]] = [defaultdict(set), defaultdict(set)]
    for side, parties in zip(sides, (first, second), strict=True):
        for party in parties:
            if party.is_named:
                side[party.role].add(party.id)
    return any(sides[0][role].isdisjoint(sides[1][role]) for role in sides[0].keys() & sides[1])


def merge_parties(ranked: Sequence[Facts]) -> tuple[Party, ...]:
    """Return each role's parties as one mention gives them, preferring names to descriptions."""
    by_role: dict[str, list[Party]] = {}
    for facts in ranked:
        chosen = [party for parties in by_role.values() for party in parties]
        if contradict(chosen, facts.parties):
            continue
        taken = {party.id for party in chosen}
        for role in dict.fromkeys(party.role for party in facts.parties):
            if role in _LOOSE_ROLES and facts is not ranked[0]:
                continue
            own = [p for p in facts.parties if p.role == role and p.id not in taken]
            # A description fits too many people to be added to what another mention says.
            own = own if _has_name(own) or not chosen else []
            names_them = _has_name(own) and not _has_name(by_role.get(role, ()))
            if own and (role not in by_role or names_them):
                by_role[role] = own
    return tuple(party for parties in by_role.values() for party in parties)


def _has_name(parties: Iterable[Party]) -> bool:
    return any(party.is_named for party in parties)
