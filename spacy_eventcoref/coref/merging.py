"""One event's facts from those of its mentions, without mixing what contradicts.

Nothing here depends on the mentions' order, or on what their documents are called.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..facts import Facts, Interval, Location, Party, Quantity, Status

# Of two reports with one date or none, that which can only come later is taken for the later.
_PROGRESS = {None: 0, "possible": 1, "planned": 2, "negated": 3, "happened": 4}
_TOLLS = ("killed", "injured", "missing")
# These describe one movement, so all come from one mention.
_MOVEMENT = ("old_level", "new_level", "change", "percentage")
_CERTAINTY = {"tense": 0, "lead": 1, "inherited": 2, "stated": 3}
# Values are compared each with each, so only among the commonest.
_MOST_VARIANTS = 30


class Report(NamedTuple):
    """A mention's facts, and anything that tells its document from the others."""

    document: Hashable
    facts: Facts


def merge_facts(reports: Sequence[Report]) -> Facts:
    """Return the event's facts as they stand. Their source is the mention that gave the title."""
    if len(reports) == 1:
        return reports[0].facts
    kind = _commonest_type(reports)
    reports = _agreeing(_ranked(reports, kind))
    said = [report.facts for report in reports]
    status, quantities = _current_status(reports), _current_quantities(said)
    current = [facts for facts in said if facts.status == status]
    return replace(
        max(current, key=lambda facts: _fitness_for_title(facts, quantities)),
        type=kind,
        parties=_merge_parties([facts for facts in said if facts.type == kind]),
        # The day of a plan is not that of the deed.
        interval=_best_interval(current),
        location=_best_location(said),
        quantities=quantities,
    )


def _commonest_type(reports: Sequence[Report]) -> str | None:
    counts = Counter(facts.type for _, facts in reports if facts.type)
    return max(sorted(counts), key=counts.__getitem__, default=None)


def _named(facts: Facts) -> set[tuple[str, str]]:
    return {(party.role, party.id) for party in facts.parties if party.is_named}


def _ranked(reports: Sequence[Report], kind: str | None) -> list[Report]:
    """Return first the mentions whose parties most documents name, and that say most."""
    named = {(document, party) for document, facts in reports for party in _named(facts)}
    votes = Counter(party for _, party in named)

    def merit(report: Report) -> tuple[object, ...]:
        facts = report.facts
        support = sum(votes[party] for party in _named(facts))
        fullness = len(facts.parties) + len(facts.quantities)
        wording = facts.title or "", facts.reported or "", facts.status or ""
        return facts.type == kind, support, fullness, -facts.start, wording

    return sorted(reports, key=merit, reverse=True)


def _contradict(first: Iterable[Party], second: Iterable[Party]) -> bool:
    """Return whether the two name different parties for one role."""
    sides: list[dict[str, set[str]]] = [defaultdict(set), defaultdict(set)]
    for side, parties in zip(sides, (first, second), strict=True):
        for party in parties:
            if party.is_named:
                side[party.role].add(party.id)
    return any(sides[0][role].isdisjoint(sides[1][role]) for role in sides[0].keys() & sides[1])


def _agreeing(ranked: Sequence[Report]) -> list[Report]:
    """Return the mentions that can be about the same parties as the first.

    One that names nobody is about those whom the rest of its document names.
    """
    lead = ranked[0].facts
    fits = [not _contradict(lead.parties, facts.parties) for _, facts in ranked]
    doubtful = {document for (document, _), fit in zip(ranked, fits, strict=True) if not fit}
    return [
        report
        for report, fit in zip(ranked, fits, strict=True)
        if fit and (report.document not in doubtful or _named(lead) & _named(report.facts))
    ]


def _merge_parties(ranked: Sequence[Facts]) -> tuple[Party, ...]:
    """Return each role's parties as one mention gives them, preferring names to descriptions."""
    by_role: dict[str, list[Party]] = {}
    for facts in ranked:
        chosen = [party for parties in by_role.values() for party in parties]
        if _contradict(chosen, facts.parties):
            continue
        taken = {party.id for party in chosen}
        for role in dict.fromkeys(party.role for party in facts.parties):
            own = [p for p in facts.parties if p.role == role and p.id not in taken]
            names_them = _has_name(own) and not _has_name(by_role.get(role, ()))
            if own and (role not in by_role or names_them):
                by_role[role] = own
    return tuple(party for parties in by_role.values() for party in parties)


def _has_name(parties: Iterable[Party]) -> bool:
    return any(party.is_named for party in parties)


def _current_status(reports: Sequence[Report]) -> Status | None:
    """Return the status in the latest document. What has happened can only be denied afterwards.

    A document has the status of most of its mentions, and of two the less advanced: a headline's
    "buys" is often the text's "agreed to buy".
    """
    counts: dict[tuple[str, Hashable], Counter[Status | None]] = defaultdict(Counter)
    for document, facts in reports:
        counts[facts.reported or "", document][facts.status] += 1
    said = [
        (day, max(own, key=lambda status: (own[status], -_PROGRESS[status])))
        for (day, _), own in counts.items()
    ]
    if any(status == "happened" for _, status in said):
        said = [(day, status) for day, status in said if status in ("happened", "negated")]
    return max(said, key=lambda entry: (entry[0], _PROGRESS[entry[1]]))[1]


def _kind_of(quantity: Quantity) -> tuple[str, str | None]:
    if quantity.kind in _MOVEMENT:
        return "movement", None
    return quantity.kind, quantity.unit if quantity.kind == "count" else None


def _current_quantities(ranked: Sequence[Facts]) -> tuple[Quantity, ...]:
    """Return the latest figure of each kind. Of two tolls of one date, the higher is later."""
    offers: dict[Hashable, list[tuple[tuple[str, float], list[Quantity]]]] = defaultdict(list)
    for facts in ranked:
        for kind in dict.fromkeys(map(_kind_of, facts.quantities)):
            own = [quantity for quantity in facts.quantities if _kind_of(quantity) == kind]
            weight = own[0].value if kind[0] in _TOLLS else len(own)
            offers[kind].append(((facts.reported or "", weight), own))
    return tuple(q for each in offers.values() for q in max(each, key=lambda offer: offer[0])[1])


def _fitness_for_title(facts: Facts, current: Sequence[Quantity]) -> tuple[bool, bool, bool]:
    """Return whether a mention has a title, no outdated figure, and a party."""
    figures = {(quantity.kind, quantity.value) for quantity in current}
    is_current = all((quantity.kind, quantity.value) in figures for quantity in facts.quantities)
    return bool(facts.title), is_current, bool(facts.parties)


def _best_interval(ranked: Sequence[Facts]) -> Interval | None:
    """Return the time that most mentions give. A day has the votes of its month and year too."""
    dated = [(facts.interval, facts) for facts in ranked if facts.interval]
    counts = Counter(interval.time for interval, _ in dated if interval.time)
    times = sorted(counts, key=lambda time: (-counts[time], time))[:_MOST_VARIANTS]
    votes = {time: sum(counts[t] for t in times if time.startswith(t)) for time in times}

    def merit(entry: tuple[Interval, Facts]) -> tuple[object, ...]:
        interval, facts = entry
        # A plan may be put off, and then only the latest report counts.
        lateness = "" if facts.status == "happened" else facts.reported or ""
        support = votes.get(interval.time or "", 0)
        return bool(interval.time), _CERTAINTY[interval.basis] > 1, lateness, support

    return max(dated, key=merit)[0] if dated else None


def _best_location(ranked: Sequence[Facts]) -> Location | None:
    """Return the place that most mentions give. A town has the votes of its region and country."""
    places = [facts.location for facts in ranked if facts.location]
    votes = Counter[tuple[str, str | None]]()
    best: dict[tuple[str, str | None], Location] = {}
    for place in sorted(places, key=lambda place: -_CERTAINTY[place.basis]):
        votes[place.name, place.region] += _CERTAINTY[place.basis]
        best.setdefault((place.name, place.region), place)
    rivals = {best[key]: count for key, count in votes.most_common(_MOST_VARIANTS)}

    def support(place: Location) -> int:
        return sum(count for other, count in rivals.items() if other.contains(place))

    return max(rivals, key=support, default=None)
