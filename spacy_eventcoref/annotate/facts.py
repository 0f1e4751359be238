"""Run every reader of facts over the mentions of one Doc."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from spacy.tokens import Doc

from ..facts import Facts, Interval, Status
from .event_types import EventTypes
from .parties.reading import read_parties
from .places.reading import read_locations
from .predicate import Predicate
from .quantities.reading import read_quantities
from .status.bids import purchase_status
from .status.reader import read_statuses
from .times.reading import read_times
from .titles import write_titles
from .words.flat import FlatDoc


def read_facts(
    doc: Doc, predicates: Sequence[Predicate], digest: str, reported: str | None, types: EventTypes
) -> list[Facts]:
    """Return what each mention says. `digest` is the text's hash, and `reported` its date."""
    if not predicates:
        return []
    flat = FlatDoc(doc)
    statuses = read_statuses(doc, predicates)
    grammatical = read_parties(doc, predicates, digest)
    locations = read_locations(flat, predicates)
    figures = read_quantities(flat, predicates)
    typed = types.read(doc, predicates, grammatical)
    kinds = [kind for kind, _ in typed]
    readings = zip(
        predicates,
        statuses,
        write_titles(flat, predicates, kinds, statuses, grammatical, figures, locations),
        typed,
        locations,
        figures,
        strict=True,
    )
    undated = [
        Facts(
            type=kind,
            # The title says that a bid was made, and the status what has come of it.
            status=purchase_status(predicate.head, status) if kind == "acquisition" else status,
            title=title,
            parties=parties,
            location=location,
            quantities=quantities,
            start=predicate.span.start_char,
            end=predicate.span.end_char,
        )
        for predicate, status, title, (kind, parties), location, quantities in readings
    ]
    return with_times(flat, predicates, undated, reported)


def with_times(
    flat: FlatDoc, predicates: Sequence[Predicate], facts: Sequence[Facts], reported: str | None
) -> list[Facts]:
    """Return the facts with the times that follow from the document's date. Nothing else does."""
    today = date.fromisoformat(reported[:10]) if reported else None
    times = zip(facts, read_times(flat, predicates, today), strict=True)
    return [
        replace(each, interval=_if_possible(interval, each.status, reported), reported=reported)
        for each, interval in times
    ]


def _if_possible(
    interval: Interval | None, status: Status | None, reported: str | None
) -> Interval | None:
    """Return the interval, unless it lies ahead for what has happened, and so is another's."""
    if not (interval and interval.first and reported):
        return interval
    is_ahead = interval.first > reported or interval.basis == "tense"
    return None if is_ahead and status == "happened" else interval
