"""One event's facts from those of its mentions, without mixing what contradicts.

Nothing here depends on the mentions' order, or on what their documents are called.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ..facts import Facts, Interval, Location, Quantity, Status
from ..moments import moment_of
from .event_parties import LINGERING, OPENING, contradict, merge_parties, with_telling_parties

# Of two reports with one date or none, that which can only come later is taken for the later.
_PROGRESS = {None: 0, "possible": 1, "planned": 2, "negated": 3, "happened": 4}
_TOLLS = ("killed", "injured", "missing")
_OTHER_TOLLS = (("death", "injured"), ("injury", "killed"))
# These describe one movement, so all come from one mention.
_MOVEMENT = ("old_level", "new_level", "change", "percentage")
_CERTAINTY = {"tense": 0, "lead": 1, "inherited": 2, "stated": 3}
# These say too little to show that two mentions are of one event, so their titles must.
_VAGUE_TYPES = (
    None,
    "statement",
    "change",
    "earnings",
    "forecast",
    "indicator",
    "trade",
    "agreement",
)
_FIGURE = re.compile(r"\d[\d.,]*\d|\d")
_STEM = re.compile(r"\b\w{4}")
# Values are compared each with each, so only among the commonest.
_MOST_VARIANTS = 30


class Report(NamedTuple):
    """A mention's facts, and anything that tells its document from the others."""

    document: Hashable
    facts: Facts


def merge_facts(reports: Sequence[Report]) -> Facts:
    """Return the event's facts as they stand. Their source is the mention that gave the title."""
    if len(reports) == 1:
        return with_telling_parties(reports[0].facts)
    reports = _ranked(reports)
    kind = _commonest_type([facts for _, facts in reports])
    reports = _agreeing(sorted(reports, key=lambda report: report.facts.type != kind))
    # A mention of another type may be an effect, which tells when and where, and how many died.
    status = _current_status(_of_type(reports, kind))
    # The day of a plan is not that of the deed.
    interval = _best_interval([facts for _, facts in reports if facts.status == status])
    if status == "happened" and kind not in LINGERING:
        reports = _without_documents(reports, lambda facts: _is_at_other_time(facts, interval))
    location = _best_location([facts for _, facts in reports])
    reports = _without_documents(reports, lambda facts: _is_elsewhere(facts, location))
    said = [facts for _, facts in reports]
    # The hurt of a text's other sentence are no part of a death, nor its dead of an injury.
    figures = _current_quantities([_with_own_figures(facts, kind) for facts in said])
    quantities = tuple(q for q in figures if (kind, q.kind) not in _OTHER_TOLLS)
    whole = Facts(type=kind, interval=interval, quantities=quantities)
    own = _of_type(reports, kind)
    current = [report for report in own if report.facts.status == status] or own
    titling = max(current, key=lambda report: _fitness_for_title(report.facts, whole))
    source = titling.facts
    parties = merge_parties([source, *(_lent_to(titling, report) for report in own)])
    merged = replace(
        source,
        type=kind,
        parties=parties,
        interval=interval,
        location=location,
        quantities=whole.quantities,
    )
    return with_telling_parties(merged)


def _of_type(reports: list[Report], kind: str | None) -> list[Report]:
    return [report for report in reports if report.facts.type == kind] or reports


def _with_own_figures(facts: Facts, kind: str | None) -> Facts:
    """Leave out the change that a mention of another type gives, which is of something else."""
    if facts.type == kind:
        return facts
    return replace(facts, quantities=tuple(q for q in facts.quantities if q.kind not in _MOVEMENT))


def _lent_to(source: Report, other: Report) -> Facts:
    """Return a mention with the parties that it may add to the source's.

    Two documents that share no name are easily linked by mistake, so one gives only people's names.
    """
    names, others = ({party for _, party in _named(each.facts)} for each in (source, other))
    if source.document == other.document or names & others:
        return other.facts
    people = (p for p in other.facts.parties if p.kind in ("person", None))
    return replace(other.facts, parties=tuple(people))


def _without_documents(reports: list[Report], is_other: Callable[[Facts], bool]) -> list[Report]:
    """Leave out the documents that have another event, unless all do."""
    others = {document for document, facts in reports if is_other(facts)}
    return [report for report in reports if report.document not in others] or reports


def _is_at_other_time(facts: Facts, interval: Interval | None) -> bool:
    """Return whether a mention has the event happened well before or after these days."""
    if facts.status != "happened" or not (interval and interval.first and interval.last):
        return False
    first = facts.interval and facts.interval.first
    last = (facts.interval and facts.interval.last) or facts.reported
    return bool(first and _is_long_after(first, interval.last)) or bool(
        last and _is_long_after(interval.first, last)
    )


def _is_long_after(day: str, other: str) -> bool:
    # A night has two dates.
    return (date.fromisoformat(day[:10]) - date.fromisoformat(other[:10])).days > 1


def _is_elsewhere(facts: Facts, location: Location | None) -> bool:
    """Return whether a mention has the event in another region or country."""
    own = facts.location
    if not (own and location):
        return False
    pairs = (own.country, location.country), (own.region, location.region)
    return any(one and other and one != other for one, other in pairs)


def _commonest_type(ranked: Sequence[Facts]) -> str | None:
    """Return the commonest type. Where few mentions have one, only those like the best count."""
    if 2 * sum(facts.type is not None for facts in ranked) <= len(ranked) and not ranked[0].type:
        ranked = [facts for facts in ranked if _are_worded_alike(ranked[0], facts)]
    counts = Counter(facts.type for facts in ranked if facts.type)
    return max(counts, key=counts.__getitem__, default=None)


def _named(facts: Facts) -> set[tuple[str, str]]:
    return {(party.role, party.id) for party in facts.parties if party.is_named}


def _ranked(reports: Sequence[Report]) -> list[Report]:
    """Return first the mentions that open an article with the parties that most documents name."""
    named = {(document, party) for document, facts in reports for party in _named(facts)}
    votes = Counter(party for _, party in named)

    def merit(report: Report) -> tuple[object, ...]:
        facts = report.facts
        support = sum(votes[party] for party in _named(facts))
        fullness = len(facts.parties) + len(facts.quantities)
        wording = facts.title or "", facts.reported or "", facts.status or "", facts.type or ""
        is_news = support > 0 and facts.start < OPENING
        return is_news, support, fullness, -facts.start, wording

    return sorted(reports, key=merit, reverse=True)


def _agreeing(ranked: Sequence[Report]) -> list[Report]:
    """Return the mentions that can be about the same parties as the first.

    One that names nobody is about those whom the rest of its document names.
    """
    lead = ranked[0].facts
    if lead.type in _VAGUE_TYPES:
        ranked = [report for report in ranked if _is_retold(ranked[0], report)]
    fits = [not contradict(lead.parties, facts.parties) for _, facts in ranked]
    doubtful = {document for (document, _), fit in zip(ranked, fits, strict=True) if not fit}
    return [
        report
        for report, fit in zip(ranked, fits, strict=True)
        if fit and (report.document not in doubtful or _named(lead) & _named(report.facts))
    ]


def _is_retold(lead: Report, other: Report) -> bool:
    """Return whether a mention is worded alike, and in another document is about the same names."""
    names, others = ({party for _, party in _named(each.facts)} for each in (lead, other))
    is_apart = lead.document != other.document and names and others and not names & others
    return not is_apart and _are_worded_alike(lead.facts, other.facts)


def _are_worded_alike(first: Facts, second: Facts) -> bool:
    """Return whether two titles share half of the shorter one's words, whatever their endings.

    One word is not enough, and figures that all differ are those of two events.
    """
    titles = [(facts.title or "").lower() for facts in (first, second)]
    one, other = (set(_STEM.findall(title)) for title in titles)
    figures, others = (set(_FIGURE.findall(title)) for title in titles)
    if figures and others and figures.isdisjoint(others) and first.reported == second.reported:
        return False
    return one == other or 2 * len(one & other) >= max(min(len(one), len(other)), 3)


def _current_status(reports: Sequence[Report]) -> Status | None:
    """Return the status in the latest document. What has happened can only be denied afterwards.

    A document has the status of most of its mentions, and of two the less advanced: a headline's
    "buys" is often the text's "agreed to buy".
    """
    counts: dict[tuple[str, Hashable], Counter[Status | None]] = defaultdict(Counter)
    for document, facts in reports:
        counts[moment_of(facts.reported), document][facts.status] += 1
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
            weight = own[0].value if kind[0] in _TOLLS else 0
            offers[kind].append(((moment_of(facts.reported), weight), own))
    return tuple(q for each in offers.values() for q in max(each, key=lambda offer: offer[0])[1])


def _fitness_for_title(facts: Facts, event: Facts) -> tuple[bool, ...]:
    """Return whether a mention has a title, the event's type, figures and time, and a party."""
    figures = {(quantity.kind, quantity.value) for quantity in event.quantities}
    is_current = all((quantity.kind, quantity.value) in figures for quantity in facts.quantities)
    # A change is of the thing that its own mention names.
    movement = (quantity for quantity in event.quantities if quantity.kind in _MOVEMENT)
    is_current &= all(quantity in facts.quantities for quantity in movement)
    own, time = ((each.interval and each.interval.time) or "" for each in (facts, event))
    is_then = time.startswith(own) or own.startswith(time)
    is_telling = (facts.title or "").count(" ") > 1
    is_of_type = facts.type == event.type
    # "Second man dies" is no title for the death of two.
    has_toll = event.type in LINGERING and bool(facts.quantities)
    return (
        bool(facts.title),
        is_of_type,
        is_current,
        has_toll,
        is_then,
        bool(facts.parties),
        is_telling,
    )


def _best_interval(ranked: Sequence[Facts]) -> Interval | None:
    """Return the time that most mentions give. A day has the votes of its month and year too."""
    dated = [(facts.interval, facts) for facts in ranked if facts.interval]
    counts = Counter(interval.time for interval, _ in dated if interval.time)
    times = sorted(counts, key=lambda time: (-counts[time], time))[:_MOST_VARIANTS]
    votes = {time: sum(counts[t] for t in times if time.startswith(t)) for time in times}

    def merit(entry: tuple[Interval, Facts]) -> tuple[object, ...]:
        interval, facts = entry
        # A plan may be put off, and then only the latest report counts.
        lateness = "" if facts.status == "happened" else moment_of(facts.reported)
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
