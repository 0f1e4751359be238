"""Stretches of the calendar, with the names that a reader would give them."""

from calendar import monthrange
from datetime import date, timedelta
from enum import Enum
from typing import NamedTuple

from ...facts import Basis, Interval


class Tense(Enum):
    """On which side of the document's date an event lies. PRESENT does not tell."""

    PAST = "past"
    PRESENT = "present"
    FUTURE = "future"


class Period(NamedTuple):
    """The first and the last day, and the name in ISO 8601, each None where it is unknown."""

    first: date | None = None
    last: date | None = None
    name: str | None = None

    @property
    def is_short(self) -> bool:
        """Whether it is a few days at most, as "Monday" and "--03-05" are."""
        if self.first and self.last:
            return (self.last - self.first).days < 3
        return self.name is not None and (self.name.isalpha() or len(self.name) == len("--03-05"))

    def to_interval(self, basis: Basis, start: int, end: int) -> Interval:
        first = self.first.isoformat() if self.first else None
        last = self.last.isoformat() if self.last else None
        return Interval(first, last, self.name, basis, start=start, end=end)

    def holds(self, other: "Period") -> bool:
        """Return whether all of the other period is known to lie in this one."""
        if not (other.first and other.last and (self.first or self.last)):
            return self == other
        return (self.first or date.min) <= other.first and other.last <= (self.last or date.max)


def days(first: date, last: date | None = None) -> Period:
    """Return one day, or those up to `last`."""
    if last is None or last == first:
        return Period(first, first, first.isoformat())
    return Period(first, last, f"{first}/{last}")


def months(year: int, month: int, count: int = 1) -> Period:
    """Return `count` months. Month 13 is January of the next year, and 0 December of the last."""
    first, last = _first_of(year, month), _first_of(year, month + count - 1)
    name = f"{first:%Y-%m}" if count == 1 else f"{first:%Y-%m}/{last:%Y-%m}"
    return Period(first, last.replace(day=monthrange(last.year, last.month)[1]), name)


def years(year: int, count: int = 1) -> Period:
    name = str(year) if count == 1 else f"{year}/{year + count - 1}"
    return Period(date(year, 1, 1), date(year + count - 1, 12, 31), name)


def week_of(day: date) -> Period:
    monday = day - timedelta(day.weekday())
    return days(monday, monday + timedelta(6))


def spanning(start: Period, end: Period) -> Period:
    """Return the period from the start of one to the end of the other."""
    if start.first and end.last and start.first > end.last:
        return Period()
    if not (start.name and end.name):
        return Period(start.first, end.last)
    opening, closing = start.name.partition("/")[0], end.name.rpartition("/")[2]
    return Period(start.first, end.last, opening if opening == closing else f"{opening}/{closing}")


def _first_of(year: int, month: int) -> date:
    return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)
