"""Dates in text, resolved against the document's date where it has one."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

# Not the calendar module's names, which follow the locale.
MONTH_NAMES = (
    "January February March April May June July August September October November December"
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTH_NAMES.split(), start=1)}
_MONTH = "|".join([*MONTH_NAMES.split(), "Sept", *MONTH_NUMBERS])
_YEAR = r"1[0-9]{3}|20[0-9]{2}"
# "1430 GMT" and "2000 tonnes" name no year.
AFTER_A_COUNT = (
    "GMT|UTC|BST|CES?T|[ECMP][DS]T|hrs|hours|local[ ]time|(?:metric[ ])?ton(?:ne)?s|people|miles|km"
    "|metres|meters|feet|dlrs|dollars|euros|pounds|mln|million|billion"
)
_DAYS_AWAY = {"today": 0, "tonight": 0, "yesterday": -1, "last night": -1, "tomorrow": 1}
_YEARS_AWAY = {"this year": 0, "last year": -1, "next year": 1}
_DATE = re.compile(
    rf"""(?<![\w$.,])(?:
        (?P<iso>(?:{_YEAR})-[01][0-9]-[0-3][0-9])
      | (?:(?P<day_first>[0-3]?[0-9])(?:st|nd|rd|th)?\s+(?:of\s+)?)?
        (?P<month>{_MONTH})\b(?:\s?\.)?
        (?:\s+(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?\b)?
        (?:\s?,?\s+(?P<year>{_YEAR}))?
      | (?P<weekday>{"|".join(WEEKDAYS)})
      | (?P<relative>(?i:{"|".join([*_DAYS_AWAY, *_YEARS_AWAY]).replace(" ", "[ ]")}))
      | (?P<bare_year>{_YEAR})(?!\s*(?:{AFTER_A_COUNT})\b|[.,][0-9])
    )(?!\w)""",
    re.VERBOSE,
)
_HEADER_LINES = 3


class Time(NamedTuple):
    """What is known of a point in time. Monday is weekday 0."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None

    @classmethod
    def of(cls, day: date) -> "Time":
        return cls(day.year, day.month, day.day, day.weekday())

    def __str__(self) -> str:
        """Return ISO 8601 as far as it is known, or else the weekday."""
        if self.year is None and self.month is None:
            return WEEKDAYS[self.weekday or 0]
        return "-".join([str(self.year or "-"), *(f"{n:02}" for n in self[1:3] if n)])


def document_date(given: object, text: str) -> date | None:
    """Return the given date, or else one that fills one of the text's first lines."""
    try:
        return date.fromisoformat(str(given)[:10])
    except ValueError:
        for line in text[:500].split("\n")[:_HEADER_LINES]:
            match = _DATE.fullmatch(line.strip())
            if match and (time := _read(match, None, False)) and time.year and time.day:
                return date(time.year, time.month or 1, time.day)
    return None


def find_times(text: str, today: date | None, is_future: bool) -> Iterator[tuple[int, Time]]:
    """Yield each time in the text with its offset.

    A weekday is the last one, or the next in a future sentence.
    """
    for match in _DATE.finditer(text):
        if time := _read(match, today, is_future):
            yield match.start(), time


def _read(match: re.Match[str], today: date | None, is_future: bool) -> Time | None:
    if match["bare_year"]:
        return Time(int(match["bare_year"]))
    if match["iso"]:
        return _calendar_time(*map(int, match["iso"].split("-")))
    if match["month"]:
        return _read_month(match, today)
    if today is None or not 1 < today.year < 9999:
        return Time(weekday=WEEKDAYS.index(match["weekday"])) if match["weekday"] else None
    if match["weekday"]:
        ahead = (WEEKDAYS.index(match["weekday"]) - today.weekday()) % 7
        return Time.of(today + timedelta(ahead if is_future or not ahead else ahead - 7))
    relative = match["relative"].lower()
    if relative in _YEARS_AWAY:
        return Time(today.year + _YEARS_AWAY[relative])
    return Time.of(today + timedelta(_DAYS_AWAY[relative]))


def _read_month(match: re.Match[str], today: date | None) -> Time | None:
    month, day = MONTH_NUMBERS[match["month"][:3]], int(match["day"] or match["day_first"] or 0)
    year = int(match["year"] or 0)
    # "May", "Jan" and "Mar" alone are as often a verb or a name.
    if not (day or year) and len(match["month"]) <= 4 and match["month"] not in ("June", "July"):
        return None
    if not year and today:
        # News looks further back than ahead.
        year = today.year - (month - today.month > 3) + (today.month - month > 8)
    return _calendar_time(year, month, day)


def _calendar_time(year: int, month: int, day: int) -> Time | None:
    """Return the time, in which 0 is an unknown year or day, or None if no calendar has it."""
    if not 1 <= month <= 12 or day > calendar.monthrange(year or 2000, month)[1]:
        return None
    if 0 < year <= 9999 and day:
        return Time.of(date(year, month, day))
    return Time(year or None, month, day or None)
