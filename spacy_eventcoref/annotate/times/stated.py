"""The times that a text states for its verbs and mentions."""

from collections.abc import Container, Sequence
from datetime import date
from typing import NamedTuple

from ...facts import Basis
from ..words.flat import FlatDoc
from . import words
from .attachment import Attachment, attach
from .expressions import Expression
from .periods import Period, Tense
from .resolution import resolve

# A date further back than this may belong to the year that the text has been telling of.
_RECENT_DAYS = 45
_FAR_DAYS = 240


class Dating(NamedTuple):
    """A period with the characters that it came from. An empty period is some other time."""

    period: Period
    basis: Basis
    start: int
    end: int


def stated_times(
    doc: FlatDoc, expressions: Sequence[Expression], mentions: Container[int], today: date | None
) -> dict[int, Dating]:
    """Return the dating of each token that has a time expression of its own."""
    found: dict[int, Dating] = {}
    told_year, told_in = 0, 0
    for expression in expressions:
        sentence = doc.sentence_number(doc.word_at(expression.start))
        if "year" in expression.fields:
            told_year, told_in = int(expression.fields["year"]), sentence
        if (attachment := attach(doc, expression, mentions)) is None:
            continue
        period = resolve(expression, attachment.tense, today)
        if (
            told_year
            and sentence - told_in <= 2
            and _may_be_of(told_year, expression, period, today)
        ):
            period, told_in = Period(), sentence
        if _is_far_by_guess(doc, expression, attachment, period, today):
            period = Period()
        period = _bounded(period, attachment, today)
        if _contradicts(doc, attachment, period, today):
            period = Period()
        dating = Dating(period, "stated", expression.start, expression.end)
        found[attachment.token] = _narrower(found.get(attachment.token, dating), dating)
    return found


def _may_be_of(year: int, expression: Expression, period: Period, today: date | None) -> bool:
    """Return whether a month may be that year's: "He joined in 2009. In May he was promoted"."""
    if not (_lacks_year(expression) and today and period.last):
        return False
    return year < period.last.year and (today - period.last).days > _RECENT_DAYS


def _is_far_by_guess(
    doc: FlatDoc, expression: Expression, attachment: Attachment, period: Period, today: date | None
) -> bool:
    """Return whether only a governor's tense puts "the April meeting" most of a year back."""
    word = doc.words[attachment.token]
    # "Had attacked in February" counts back from some other day.
    is_pluperfect = doc.has_child(attachment.token, ("had",))
    is_sure = (word.is_verb or word.lemma in words.MISHAP) and not is_pluperfect
    # "Was extended through April" looks ahead, whatever its tense.
    is_sure = is_sure and attachment.relation in ("at", "since")
    if is_sure or not (today and period.last):
        return False
    return _lacks_year(expression) and (today - period.last).days > _FAR_DAYS


def _lacks_year(expression: Expression) -> bool:
    fields = (expression.until or expression).fields
    return "month" in fields and fields.keys().isdisjoint(("year", "years", "step"))


def _bounded(period: Period, attachment: Attachment, today: date | None) -> Period:
    """Return the days that "since", "by" and the like leave for the event."""
    if attachment.relation == "at":
        return period
    if attachment.relation in ("since", "after", "from"):
        is_over = (
            attachment.tense is Tense.PAST and today and period.first and period.first <= today
        )
        return Period(period.first, today if is_over else None)
    is_ahead = attachment.tense is Tense.FUTURE and today and period.last and period.last >= today
    return Period(today if is_ahead else None, period.last)


def _contradicts(doc: FlatDoc, attachment: Attachment, period: Period, today: date | None) -> bool:
    """Return whether a verb's tense rules the period out, so that it is some other event's."""
    word = doc.words[attachment.token]
    if today is None or not word.is_verb:
        return False
    if attachment.tense is Tense.FUTURE:
        return word.tag != "VB" and period.last is not None and period.last < today
    if word.tag == "VBG" and doc.has_child(attachment.token, ("is", "are")):
        return period.last is not None and period.last < today
    is_past = attachment.tense is Tense.PAST or word.tag == "VBD"
    if is_past and period.first is None and period.last is not None:
        # "Proposed an end to it by 2030."
        return period.last > today
    return is_past and period.first is not None and period.first > today


def _narrower(one: Dating, other: Dating) -> Dating:
    """Return the more exact of a word's two times, and neither if they differ."""
    if one.period.holds(other.period):
        return other
    return one if other.period.holds(one.period) else one._replace(period=Period())
