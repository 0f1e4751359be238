"""The order of documents' dates, which may be in any time zone."""

from datetime import timezone
from functools import lru_cache

from dateutil.parser import isoparse


@lru_cache(maxsize=10_000)
def moment_of(date: str | None) -> str:
    """Return a text by which ISO dates sort in time, and none first. No zone counts as UTC."""
    if not date or len(date) <= len("2024-05-01"):
        return date or ""
    try:
        moment = isoparse(date)
        if moment.tzinfo:
            moment = moment.astimezone(timezone.utc).replace(tzinfo=None)
    except (ValueError, OverflowError):
        # A store of format 1 may hold any text as a date.
        return date
    return moment.isoformat()


def in_time_order(dates: set[str | None]) -> tuple[str, ...]:
    """Return the dates that are given, the earliest first."""
    return tuple(sorted(filter(None, dates), key=lambda date: (moment_of(date), date)))
