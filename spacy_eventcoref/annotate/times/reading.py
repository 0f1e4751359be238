"""Read the time of each mention of a Doc."""

from collections.abc import Mapping, Sequence
from datetime import date

from spacy.tokens import Span

from ...facts import Interval
from ..predicate import Predicate
from ..words.flat import FlatDoc
from ..words.gaps import is_across_gap
from . import words
from .expressions import find_expressions
from .inheritance import inherit
from .lead import lead_times
from .news import sayings_of_the_day
from .periods import Period, Tense
from .stated import Dating, stated_times
from .tense import is_finite, tense_of


def read_times(
    flat: FlatDoc, predicates: Sequence[Predicate], today: date | None
) -> list[Interval | None]:
    """Return each mention's interval, or None where nothing bounds it.

    That is its own stated time, or else that of an event of its sentence that it must share, or
    else the lead's, or else a bound by its tense. `today` is the document's date.
    """
    if not predicates:
        return []
    expressions = find_expressions(flat)
    heads = {p.head.i: flat.word_at(p.head.idx) for p in predicates if not p.head.is_space}
    stated = stated_times(flat, expressions, set(heads.values()), today)
    apart = (i for i in heads.values() if is_across_gap(flat, i))
    known = inherit(flat, dict.fromkeys(apart, Dating(Period(), "stated", 0, 0)) | stated)
    if of_lead := lead_times(flat, list(heads.values()), expressions, known):
        known = inherit(flat, known | of_lead)
    if today:
        known |= sayings_of_the_day(flat, list(heads.values()), known, today)
    return [
        _interval(flat, heads[p.head.i], p.span, known, today) if p.head.i in heads else None
        for p in predicates
    ]


def _interval(
    flat: FlatDoc, i: int, span: Span, known: Mapping[int, Dating], today: date | None
) -> Interval | None:
    dating = known.get(i)
    if dating is None or dating.period == Period():
        dating = _by_tense(flat, i, span, known, today)
    return dating.period.to_interval(dating.basis, dating.start, dating.end) if dating else None


def _by_tense(
    flat: FlatDoc, i: int, span: Span, known: Mapping[int, Dating], today: date | None
) -> Dating | None:
    """Return a verb's bound: the day on which it was told of, or else the document's."""
    source = span.start_char, span.end_char
    tense = tense_of(flat, i) if flat.words[i].is_verb else Tense.PRESENT
    if tense is Tense.PRESENT:
        return None
    telling = _telling(flat, i, known)
    if tense is Tense.PAST:
        if telling and telling.period.last and telling.period.last < (today or date.max):
            return telling._replace(period=Period(last=telling.period.last), basis="inherited")
        return Dating(Period(last=today), "tense", *source) if today else None
    if telling and telling.period.first:
        return telling._replace(period=Period(first=telling.period.first), basis="inherited")
    # "Agreed to sell" and "would sell" lie ahead of some past day, which need not be today.
    if not is_finite(flat, i) and tense_of(flat, flat.heads[i]) is Tense.PAST:
        return None
    if flat.has_child(i, ("would",)):
        return None
    return Dating(Period(first=today), "tense", *source) if today else None


def _telling(flat: FlatDoc, i: int, known: Mapping[int, Dating]) -> Dating | None:
    """Return the dating of the "said" whose complement the verb is."""
    above = flat.heads[i]
    is_told = flat.words[i].dep == "ccomp" and flat.words[above].lemma in words.REPORTING
    return known.get(above) if is_told else None
