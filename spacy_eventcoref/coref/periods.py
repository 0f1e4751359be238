"""The days of a period that a user asks for."""

import re
from calendar import monthrange
from datetime import date

from ..errors import BadInputError

_PERIOD = re.compile(r"[0-9]{4}(-[0-9]{2}){0,2}")


def bounds_of(period: str) -> tuple[str, str]:
    """Return the first and the last day of a period that the user asks for."""
    first, slash, last = period.partition("/")
    ends = first, last if slash else first
    if not any(ends) or not all(map(_is_period, filter(None, ends))):
        raise BadInputError(
            f"{period!r} is no date. Write 2024-05-01, 2024-05, 2024, or a range such as "
            "2024-05-01/2024-05-07."
        )
    low, high = _first_day(ends[0] or "0001"), _last_day(ends[1] or "9999")
    if low > high:
        raise BadInputError(f"The range {period!r} ends before it begins.")
    return low, high


def lies_within(time: str, low: str, high: str) -> bool:
    """Return whether all of a day, a month, a year or an interval lies between two days."""
    first, last = time.partition("/")[0], time.rpartition("/")[2]
    is_dated = _is_period(first) and _is_period(last)
    return is_dated and low <= _first_day(first) and _last_day(last) <= high


def _first_day(period: str) -> str:
    return f"{period}-01-01"[:10]


def _last_day(period: str) -> str:
    month = f"{period}-12"[:7]
    return f"{period if period[7:] else month}-{monthrange(int(month[:4]), int(month[5:]))[1]}"[:10]


def _is_period(text: str) -> bool:
    try:
        date.fromisoformat(_first_day(text))
    except ValueError:
        return False
    return bool(_PERIOD.fullmatch(text))
