"""Whether two mentions' facts agree, differ or are silent, as columns for the second forest."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...annotate.event_types.relations import is_kind_of, is_part_of
from ...facts import Location
from .matrices import Floats, Rows
from .profiles import Days, Name, Profile, Setting

# One of the two says nothing, which is neither for nor against.
SILENT = -1.0
TOLLS = ("killed", "injured", "missing")
_EARTH_KILOMETRES = 6371
COLUMNS = (
    *(f"participants:{name}" for name in ("same_role", "shared", "rivals", "swapped")),
    *(f"participants:{name}" for name in ("things_shared", "things_differ", "same_description")),
    *(
        f"participants:{n}_{end}"
        for n in ("named", "strangers", "principal")
        for end in ("low", "high")
    ),
    *(f"time:{name}" for name in ("gap", "dated", "same_period", "leads_apart", "too_early")),
    *("place:nested", "place:kilometres", "place:leads_nested", "place:leads_kilometres"),
    *(f"numbers:{name}" for name in ("figures_shared", "figures_differ", "tolls_differ")),
    *(f"trigger:{name}" for name in ("type_relation", "direction", "same_status", "happened")),
    *(f"story:{name}" for name in ("like_news", "other_subjects", "background", "look_alike")),
    *("story:strange_subjects_low", "story:strange_subjects_high", "context:overlap"),
)
_AGREEING = {
    "participants:same_role": 3,
    "participants:things_shared": 1,
    "time:same_period": 1,
    "place:nested": 1,
    "numbers:figures_shared": 2,
}


class _Leads(NamedTuple):
    """What is the same for all pairs of mentions from two documents."""

    principals: list[float]
    days_apart: float
    places: tuple[float, float]
    has_like_news: bool
    other_subjects: float
    strange_subjects: list[float]


def compare_facts(profiles: Sequence[Profile], a: Rows, b: Rows) -> Iterator[tuple[str, Floats]]:
    """Yield the named columns. No number depends on a pair's order."""
    rows, leads = [], dict[tuple[int, int], _Leads]()
    for i, j in zip(a.tolist(), b.tolist(), strict=True):
        x, y = profiles[i], profiles[j]
        if (documents := (x.document, y.document)) not in leads:
            leads[documents] = _compare_leads(x, y)
        rows.append(_row(x, y, leads[documents]))
    values = np.array(rows, np.float32).reshape(-1, len(COLUMNS)).T
    columns = dict(zip(COLUMNS, values, strict=True))
    yield from columns.items()
    # Trees cannot add up, and no one kind of fact is there often enough for them to learn the sum.
    agreed = sum((columns[name].clip(0, most) for name, most in _AGREEING.items()), 0 * values[0])
    yield "participants:agreements", agreed
    yield "participants:agreements_of_one_type", agreed * (columns["trigger:type_relation"] == 3)


def _compare_leads(x: Profile, y: Profile) -> _Leads:
    first, second = x.setting, y.setting
    own, other = first.subjects, second.subjects
    return _Leads(
        sorted((_misses(first.principal, second), _misses(second.principal, first))),
        days_between(first.days, second.days) if first.days and second.days else SILENT,
        compare_places(first.location, second.location),
        bool(first.news & second.news),
        are_apart(own[0], x, other[0], y) if own and other else SILENT,
        sorted((_strange_share(own, second), _strange_share(other, first))),
    )


def _row(x: Profile, y: Profile, leads: _Leads) -> tuple[float, ...]:
    is_bounded = x.facts.interval and y.facts.interval
    is_aside = is_background(x, y)
    return (
        *_compare_names(x, y),
        *_compare_things(x, y),
        *sorted((len(x.names), len(y.names))),
        *sorted((_strange_share(x.names, y.setting), _strange_share(y.names, x.setting))),
        *leads.principals,
        days_between(x.days, y.days) if is_bounded else SILENT,
        x.is_dated + y.is_dated,
        x.days == y.days if x.is_dated and y.is_dated else SILENT,
        leads.days_apart,
        _is_too_early(x, y) or _is_too_early(y, x),
        *compare_places(x.facts.location, y.facts.location),
        *leads.places,
        *compare_figures(x, y),
        _type_relation(x.facts.type, y.facts.type),
        x.direction * y.direction,
        x.facts.status == y.facts.status,
        (x.facts.status == "happened") + (y.facts.status == "happened"),
        leads.has_like_news,
        leads.other_subjects,
        is_aside,
        leads.has_like_news and leads.other_subjects == 1 and not is_aside,
        *leads.strange_subjects,
        overlap(x, y),
    )


def unmatched(own: Sequence[Name], others: Sequence[Name]) -> list[Name]:
    """Return the names that the other mention does not have, in any role."""
    return [name for name in own if not any(map(name.matches, others))]


def rivals(x: Profile, y: Profile) -> list[tuple[Name, Name]]:
    """Return the pairs of different names in a role for which the mentions share none."""
    agreed = {n.role for n in x.names for m in y.names if n.role == m.role and n.matches(m)}
    theirs = unmatched(y.names, x.names)
    own = (name for name in unmatched(x.names, y.names) if name.role not in agreed)
    return [(n, m) for n in own for m in theirs if n.role == m.role]


def swapped(x: Profile, y: Profile) -> tuple[Name, Name] | None:
    """Return two of the first mention's parties that have each other's roles in the second."""
    moves = {
        (n.role, m.role): n for n in x.names for m in y.names if n.id == m.id and n.role != m.role
    }
    return next(((n, moves[b, a]) for (a, b), n in moves.items() if (b, a) in moves), None)


def _compare_names(x: Profile, y: Profile) -> tuple[float, ...]:
    if not (x.names and y.names):
        return (SILENT,) * 4
    shared = [n.role == m.role for n in x.names for m in y.names if n.matches(m)]
    return sum(shared), len(shared), len(rivals(x, y)), swapped(x, y) is not None


def _compare_things(x: Profile, y: Profile) -> tuple[float, ...]:
    if not (x.things and y.things):
        return (SILENT,) * 3
    own, other = (frozenset().union(*profile.things.values()) for profile in (x, y))
    differing = sum(x.things[r].isdisjoint(y.things[r]) for r in x.things.keys() & y.things)
    ids = {party.id for party in x.facts.parties if not party.is_named}
    is_same = any(party.id in ids for party in y.facts.parties)
    return len(own & other) / max(len(own | other), 1), differing, is_same


def is_stranger(name: Name, setting: Setting) -> bool:
    """Return whether a document never speaks of this party."""
    return name.telling.isdisjoint(setting.words)


def are_apart(own: Name, x: Profile, other: Name, y: Profile) -> bool:
    """Return whether each name has a word that the other document lacks, as sister firms' do."""
    return not (own.words <= y.setting.words or other.words <= x.setting.words)


def is_background(x: Profile, y: Profile) -> bool:
    """Return whether either is another kind of event than both leads tell of, such as a strike."""
    news = x.setting.news & y.setting.news
    return bool({x.facts.type, y.facts.type} - {None, "statement"} - news)


def overlap(x: Profile, y: Profile) -> float:
    """Return the share of the shorter sentence's words that the other has."""
    shorter = min(len(x.sentence), len(y.sentence))
    return len(x.sentence & y.sentence) / shorter if shorter else SILENT


def _strange_share(names: Sequence[Name], setting: Setting) -> float:
    return sum(is_stranger(name, setting) for name in names) / len(names) if names else SILENT


def _misses(name: Name | None, setting: Setting) -> float:
    return is_stranger(name, setting) if name else SILENT


def days_between(x: Days, y: Days) -> float:
    """Return the days from the end of one interval to the start of the other, or 0."""
    return max(0, x.first - y.last, y.first - x.last)


def _is_too_early(done: Profile, planned: Profile) -> bool:
    """Return whether one was reported as having happened before the other was still to come."""
    first, second = done.facts, planned.facts
    is_ahead = first.status == "happened" and second.status in ("planned", "possible")
    return bool(is_ahead and first.reported and (second.reported or "")[:10] > first.reported[:10])


def compare_places(x: Location | None, y: Location | None) -> tuple[float, float]:
    """Return whether one place is or contains the other, and the distance between them."""
    if not (x and y):
        return SILENT, SILENT
    if (x.name == y.name and not (x.region and y.region)) or x.contains(y) or y.contains(x):
        return 1, 0
    if x.latitude is None or x.longitude is None or y.latitude is None or y.longitude is None:
        return 0, SILENT
    north, east = map(math.radians, (x.latitude - y.latitude, x.longitude - y.longitude))
    widths = math.cos(math.radians(x.latitude)) * math.cos(math.radians(y.latitude))
    half_chord = math.sin(north / 2) ** 2 + widths * math.sin(east / 2) ** 2
    return 0, 2 * _EARTH_KILOMETRES * math.asin(min(1, math.sqrt(half_chord)))


def compare_figures(x: Profile, y: Profile) -> tuple[float, float, float]:
    """Return how many figures are shared, how many other than tolls differ, and how many tolls."""
    if not (x.figures and y.figures):
        return SILENT, SILENT, SILENT
    own, other = (frozenset().union(*profile.figures.values()) for profile in (x, y))
    differing = [
        k[0] in TOLLS for k in x.figures.keys() & y.figures if x.figures[k].isdisjoint(y.figures[k])
    ]
    return len(own & other), differing.count(False), differing.count(True)


def _type_relation(x: str | None, y: str | None) -> float:
    """Return 3 for one type, 2 if one is a kind of the other, 1 if a part of it, and else 0."""
    if not (x and y):
        return SILENT
    if x == y:
        return 3
    return 2 if is_kind_of(x, y) or is_kind_of(y, x) else is_part_of(x, y) or is_part_of(y, x)
