"""What rules out that two mentions, or two events, are one, however alike their words are."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import NamedTuple

from .agreement import (
    are_apart,
    compare_figures,
    compare_places,
    days_between,
    is_background,
    is_stranger,
    overlap,
    rivals,
    swapped,
    unmatched,
)
from .profiles import Profile

# A night's event is given either day, and so is one across time zones.
_DAYS_OF_SLACK = 1
_FAR_KILOMETRES = 300
_LEAST_OVERLAP = 0.125
_FEW_NAMES, _MOST_NAMES = 0.3, 0.4
_VAGUE_ROLES = ("actor", "affected", "description", "speaker")
# Reports of one event fill these differently: "the U.S. delegation's talks", "the ICO's talks".
_LOOSE_ROLES = ("owner", "participant")
# An event is stood for by so many of its most detailed mentions.
_WITNESSES = 6


class Conflict(NamedTuple):
    """The kind of evidence that conflicts, and the conflict in plain words."""

    kind: str
    words: str


def find_conflict(x: Profile, y: Profile) -> Conflict | None:
    """Return why two mentions cannot be one event, or None."""
    for kind, check in _CHECKS:
        if words := check(x, y):
            return Conflict(kind, words)
    return None


def _in_parties(x: Profile, y: Profile) -> str | None:
    if not (x.names and y.names):
        return None
    is_one_story = _share_names(x, y, _MOST_NAMES)
    for own, other in rivals(x, y):
        # A country or a town often stands for its forces or its government.
        if own.is_place != other.is_place or own.role in _LOOSE_ROLES:
            continue
        if is_one_story and own.role in _VAGUE_ROLES:
            continue
        # Two names that both documents know may be a firm and its unit.
        is_strange = is_stranger(own, y.setting) or is_stranger(other, x.setting)
        if x.document == y.document or is_strange or are_apart(own, x, other, y):
            return f"the {own.role} is {own.text} in one, and {other.text} in the other"
    if pair := swapped(x, y):
        return f"{pair[0].text} and {pair[1].text} have each other's roles"
    if len(unmatched(x.names, y.names)) == len(x.names) and not is_one_story:
        own_strangers = [name for name in x.names if is_stranger(name, y.setting)]
        other_strangers = [name for name in y.names if is_stranger(name, x.setting)]
        for own, other in product(own_strangers, other_strangers):
            if own.is_place == other.is_place:
                return f"one is about {own.text}, and the other about {other.text}"
    return None


def _share_names(x: Profile, y: Profile, share: float) -> bool:
    """Return whether two documents have so many names in common that one may just be misread."""
    own, other = x.setting.names, y.setting.names
    return x.document != y.document and len(own & other) > max(2, share * min(len(own), len(other)))


def _in_notices(x: Profile, y: Profile) -> str | None:
    """Keep apart the stock sentences of two articles that tell like news of different parties."""
    first, second = x.setting, y.setting
    if not (first.subjects and second.subjects and first.news & second.news):
        return None
    own, other = first.subjects[0], second.subjects[0]
    if is_background(x, y) or not (is_stranger(own, second) and is_stranger(other, first)):
        return None
    if _share_names(x, y, _FEW_NAMES):
        return None
    # Every filing is with the same regulator.
    if any(n.matches(m) for n, m in product(x.names, y.names) if n.role != "counterpart"):
        return None
    return f"one article is about {own.text}, and the other about {other.text}"


def _in_content(x: Profile, y: Profile) -> str | None:
    """Compare what two statements say. One speaker says many things."""
    is_said = x.facts.type == y.facts.type == "statement"
    return "what is said differs" if is_said and 0 <= overlap(x, y) < _LEAST_OVERLAP else None


def _in_time(x: Profile, y: Profile) -> str | None:
    """Compare the times of what has happened. A plan may be put off."""
    first, second = x.facts.interval, y.facts.interval
    have_happened = x.facts.status == y.facts.status == "happened"
    if first and second and have_happened and days_between(x.days, y.days) > _DAYS_OF_SLACK:
        times = (
            i.time or (f"by {i.last}" if i.last else f"from {i.first}") for i in (first, second)
        )
        return "the time is {} in one, and {} in the other".format(*times)
    return None


def _in_place(x: Profile, y: Profile) -> str | None:
    first, second = x.facts.location, y.facts.location
    if not (first and second and compare_places(first, second)[1] > _FAR_KILOMETRES):
        return None
    if first.name != second.name:
        return f"one is in {first.name}, and the other in {second.name}"
    # Which of two namesakes is meant may have been guessed.
    regions = [(place.region or place.country or "") for place in (first, second)]
    if all(set(r.lower().split()) <= p.setting.words for r, p in zip(regions, (x, y), strict=True)):
        return f"one is in {first.name}, {regions[0]}, and the other in {first.name}, {regions[1]}"
    return None


def _in_figures(x: Profile, y: Profile) -> str | None:
    """Compare figures within a text. A later report may revise one."""
    if x.document != y.document:
        return None
    shared, differing, _ = compare_figures(x, y)
    if differing > 0 and not shared:
        return f"one has {x.facts.quantities[0]}, and the other {y.facts.quantities[0]}"
    return None


def _in_direction(x: Profile, y: Profile) -> str | None:
    if x.direction * y.direction < 0:
        return f'"{x.word}" and "{y.word}" are opposites'
    return None


_CHECKS = (
    ("participants", _in_parties),
    ("story", _in_notices),
    ("context", _in_content),
    ("time", _in_time),
    ("place", _in_place),
    ("numbers", _in_figures),
    ("trigger", _in_direction),
)


def witnesses(profiles: Sequence[Profile]) -> list[Profile]:
    """Return the most detailed of an event's mentions."""
    return nlargest(_WITNESSES, (p for p in profiles if p.detail), key=lambda p: p.detail)


def between_events(own: Sequence[Profile], others: Sequence[Profile]) -> Conflict | None:
    """Return a conflict between two events' witnesses, if half of their pairs have one.

    One misread mention does not keep two events apart, and a vague one does not join them.
    """
    clashes = {
        (m, n): conflict
        for m, x in enumerate(own)
        for n, y in enumerate(others)
        if (conflict := find_conflict(x, y))
    }
    # Those that could not conflict, for want of a name, have no say.
    rows = {m for m, _ in clashes} | {m for m, x in enumerate(own) if x.names}
    columns = {n for _, n in clashes} | {n for n, y in enumerate(others) if y.names}
    return (
        next(iter(clashes.values())) if 2 * len(clashes) >= len(rows) * len(columns) > 0 else None
    )


class Conflicts:
    """Keeps the witnesses of events that grow, to say whether two may merge."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._witnesses = [[profile] if profile.detail else [] for profile in profiles]

    def forbid(self, i: int, j: int) -> bool:
        return between_events(self._witnesses[i], self._witnesses[j]) is not None

    def merge(self, i: int, j: int) -> None:
        """Note that event j is now part of event i."""
        self._witnesses[i] = witnesses(self._witnesses[i] + self._witnesses[j])
