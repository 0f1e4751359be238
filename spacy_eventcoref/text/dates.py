"""A document's date, however it is spelt, as ISO 8601."""

import re
from datetime import datetime, time, timedelta, timezone
from enum import Enum
from functools import lru_cache

from dateutil.parser import parse

from ..errors import EventCorefError
from ..io.messages import Warn, quote

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-][\d:]+)?)?", re.A)
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(?:\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[-/. ] ?\d\d?[-/. ] ?\d|(?:19|20)\d{6}(?:T?\d{4}|$)")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_UNIX_TIME = re.compile(r"(\d{9,10})(?:(?:\d{3}){1,3}|\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_NO_DATE = {"", "-", "n/a", "#n/a", "na", "<na>", "nan", "nat", "none", "null", "unknown"}
# What services and databases write for a date that they lack.
_STAND_IN = re.compile(r"undate(?:d|able)|0000-00-00.*|0001-01-01.*|1970-01-01T00:00:00(?:\.0+)?Z")
# What a page puts around its date, and Java after one.
_TRIMMINGS = re.compile(
    r"^(?:(?:first )?published|posted|updated)(?: on| at)?:? |\[[\w/]+\]$", re.I
)
# dateutil reads "GMT+2" as POSIX does, two hours behind. JavaScript adds the zone's name.
_BEFORE_OFFSET = re.compile(r"\b(?:GMT|UTC?) ?(?=[+-]\d)")
_ZONE_IN_WORDS = re.compile(r" \([^()]*\)$")
# Hours ahead of UTC. CST and BST have other meanings too, and these are those of English news.
_ZONES = {
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
    **{"AKST": -9, "AKDT": -8, "HST": -10, "UT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1},
    **{"CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "WAT": 1, "SAST": 2, "EAT": 3, "PKT": 5},
    **{"HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "ACDT": 10.5},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_LONGEST = 100


class DateOrder(str, Enum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def order_shown_by(value: object) -> DateOrder | None:
    """Return the order that a date such as 13/04/2024 proves."""
    match = _YEAR_LAST.search(value) if isinstance(value, str) else None
    if match is None:
        return None
    month, day = sorted((int(match[1]), int(match[3])))
    return _proven_order(match) if 1 <= month <= 12 and day <= 31 else None


def is_ambiguous(value: object) -> bool:
    """Return whether a date is another day in the other order, as 03/04/2024 is."""
    match = _YEAR_LAST.search(value) if isinstance(value, str) else None
    return match is not None and not _proven_order(match) and int(match[1]) != int(match[3])


def read_date(value: object, order: DateOrder | None, warn: Warn) -> str | None:
    """Return the date in ISO 8601, or None if it is left empty. Anything else is an error."""
    text = " ".join(str(value).split())
    if text.lower() in _NO_DATE or _STAND_IN.fullmatch(text):
        return None
    text = _TRIMMINGS.sub("", text).replace(" | ", " ")
    try:
        moment = _read_moment(text, order, warn)
    except EventCorefError:
        raise
    except (ArithmeticError, ValueError):
        raise EventCorefError(
            f"{quote(text)} is no date with a year, a month and a day. Write it in ISO 8601, as "
            '2024-05-01, or do without dates: --date-column "".'
        ) from None
    if moment.time() == time() and moment.tzinfo is None:
        return moment.date().isoformat()
    return text if _ISO.fullmatch(text) else moment.isoformat()


def read_stored_date(value: str | None) -> str | None:
    """Return a stored date in ISO 8601, or None. Format 1 took any string from `doc._.date`."""
    try:
        return read_date(value, None, lambda _: None)
    except EventCorefError:
        return None


def _read_moment(text: str, order: DateOrder | None, warn: Warn) -> datetime:
    if len(text) > _LONGEST:
        raise ValueError(text)
    if _YEAR_FIRST.match(text):
        moment = _parse_whole(text, day_first=False)
        # dateutil would take 2024-13-01 for the 13th of January.
        if moment.month != int(re.findall(r"\d{4}\D*(\d\d?)", text)[0]):
            raise ValueError(text)
        return moment
    if match := _UNIX_TIME.fullmatch(text):
        moment = datetime.fromtimestamp(int(match[1]), timezone.utc)
        return moment.replace(tzinfo=None) if moment.time() == time() else moment
    if _SPREADSHEET_DAY.fullmatch(text):
        warn("dates that are numbers of five digits are read as a spreadsheet's days since 1900.")
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
    if _MONTH_NAME.search(text):
        return _parse_whole(text, day_first=True)
    if match := _YEAR_LAST.search(text):
        day_first = _choose_order(match, order, warn) is DateOrder.DAY_FIRST
        moment = _parse_whole(text, day_first=day_first)
        if moment.day != int(match[1 if day_first else 3]):
            raise ValueError(text)
        return moment
    raise ValueError(text)


@lru_cache(maxsize=256)
def _parse_whole(text: str, *, day_first: bool) -> datetime:
    """Parse a date that lacks no part. dateutil fills gaps from a default, so two show them."""
    text = _BEFORE_OFFSET.sub("", _ZONE_IN_WORDS.sub("", text))
    first, second = (
        parse(text, default=default, dayfirst=day_first, tzinfos=_seconds_ahead)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:
        raise ValueError(text)
    # News is not from the future, where dateutil puts half of all years of two digits.
    if first.year > datetime.now().year + 1 and str(first.year) not in text:
        return first.replace(year=first.year - 100)
    return first


def _seconds_ahead(zone: str | None, offset: int | None) -> int | None:
    return int(_ZONES[zone] * 3600) if offset is None and zone in _ZONES else offset


def _proven_order(match: re.Match[str]) -> DateOrder | None:
    if int(match[1]) > 12:
        return DateOrder.DAY_FIRST
    return DateOrder.MONTH_FIRST if int(match[3]) > 12 else None


def _choose_order(match: re.Match[str], order: DateOrder | None, warn: Warn) -> DateOrder:
    proven = _proven_order(match)
    if order and proven and proven is not order:
        raise EventCorefError(
            f"the date {match[0]} is not in the order {order.value}. Correct it, or --date-order."
        )
    if known := order or proven:
        return known
    if int(match[1]) != int(match[3]):
        if match[2] != ".":
            raise EventCorefError(
                f"the date {match[0]} is ambiguous: the day or the month may come first. "
                "Give --date-order dmy or mdy, or write it in ISO 8601, as 2024-05-01."
            )
        warn("dates with dots are read as day.month.year. If they are not, give --date-order mdy.")
    return DateOrder.DAY_FIRST
