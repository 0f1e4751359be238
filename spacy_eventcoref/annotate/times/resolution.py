"""Place a time expression in the calendar, by a tense and the document's date."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta

from ..evidence.dates import WEEKDAYS
from .expressions import Expression
from .patterns import DAYS_AWAY, HOLIDAYS, MONTHS, NUMBERS, ORDINALS, SEASONS, STEPS
from .periods import Period, Tense, days, months, spanning, week_of, years

Fields = Mapping[str, str]
_UNKNOWN = Period()
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "month": 30.44, "year": 365.25, "decade": 3652.5}
# A day that its tense puts nearly a year away is more likely near, and its tense misread.
_MOST_DAYS = 320
# Without a tense, only a date this near is taken for the nearest of its name.
_NEAR_DAYS = 125


def resolve(expression: Expression, tense: Tense, today: date | None) -> Period:
    """Return as much of the period as is sure."""
    try:
        if expression.until:
            return _range(expression, expression.until, tense, today)
        return _READERS[expression.kind](expression.fields, tense, today)
    except (ValueError, OverflowError):
        # The calendar has no such day.
        return _UNKNOWN


def _range(one: Expression, other: Expression, tense: Tense, today: date | None) -> Period:
    one = one._replace(until=None)
    if one.kind == other.kind == "weekday" and tense is Tense.FUTURE:
        start = resolve(one, tense, today)
        return spanning(start, resolve(other, tense, start.first))
    end = resolve(other, tense, today)
    is_recurring = one.kind in ("month", "month_first", "day_first", "weekday")
    if is_recurring and end.last and one.fields.keys().isdisjoint(("years", "step", "weeks")):
        # "From March to May 2010": the first half lies shortly before the second.
        return spanning(resolve(one, Tense.PAST, end.last), end)
    return spanning(resolve(one, tense, today), end)


def _year_of(fields: Fields, today: date | None) -> int | None:
    if stated := fields.get("year") or fields.get("year_before"):
        return int(stated)
    return today.year + STEPS[fields["years"]] if today and "years" in fields else None


def _choose(periods: Iterable[Period], step: str | None, tense: Tense, today: date) -> Period:
    """Return the one that is meant among the periods of one name in successive years."""
    by_distance = {_distance(period, today): period for period in periods}
    direction = STEPS.get(step or "") or {Tense.PAST: -1, Tense.FUTURE: 1}.get(tense, 0)
    if STEPS.get(step or ""):
        by_distance.pop(0, None)
    distance = min((d for d in by_distance if d * direction >= 0), key=abs)
    limit = 366 if step else _MOST_DAYS if direction else _NEAR_DAYS
    return by_distance[distance] if abs(distance) <= limit else _UNKNOWN


def _distance(period: Period, today: date) -> int:
    return (min(max(today, period.first or today), period.last or today) - today).days


def _yearly(
    in_year: Callable[[int], Period], fields: Fields, tense: Tense, today: date | None
) -> Period:
    if year := _year_of(fields, today):
        return in_year(year)
    if today is None:
        return _UNKNOWN
    return _choose((in_year(today.year + n) for n in (-1, 0, 1)), fields.get("step"), tense, today)


def _date(fields: Fields, tense: Tense, today: date | None) -> Period:
    month = MONTHS.get(fields["month"][:3]) or int(fields["month"])
    day = NUMBERS.get(fields["day"]) or int(fields["day"])
    last_day = max(int(fields.get("last_day", day)), day)
    if today is None and "year" not in fields:
        # 2000 had a 29 February.
        first, last = (f"{date(2000, month, n):--%m-%d}" for n in (day, last_day))
        return spanning(Period(name=first), Period(name=last))

    def in_year(year: int) -> Period:
        return days(date(year, month, day), date(year, month, last_day))

    if today and (month, last_day) == (2, 29) and not _year_of(fields, today):
        return in_year(today.year)
    return _yearly(in_year, fields, tense, today)


def _figures(fields: Fields, tense: Tense, today: date | None) -> Period:
    """Read 5/3/2024 where only one order gives a date, or one near the document's."""
    year, one, other = (int(fields[name]) for name in ("year", "one", "other"))
    orders = {(other, one)} if fields["mark"] == "." else {(other, one), (one, other)}
    readings = [date(year, month, day) for month, day in orders if month <= 12]
    if today and len(readings) > 1:
        readings = [day for day in readings if abs((day - today).days) <= 14]
    return days(readings[0]) if len(readings) == 1 else _UNKNOWN


def _holiday(fields: Fields, tense: Tense, today: date | None) -> Period:
    month, day = HOLIDAYS[fields["name"]]
    return _date({**fields, "month": str(month), "day": str(day)}, tense, today)


def _month(fields: Fields, tense: Tense, today: date | None) -> Period:
    month = MONTHS[fields["month"][:3]]
    if today is None and "year" not in fields:
        return Period(name=f"--{month:02}")
    return _yearly(lambda year: months(year, month), fields, tense, today)


def _part_of_year(fields: Fields, tense: Tense, today: date | None) -> Period:
    length = 6 if fields.get("part") == "half" else 3
    nth = min(ORDINALS.get(fields["nth"]) or int(fields["nth"]), 12 // length)
    if fields["nth"] == "last" and not _year_of(fields, today):
        return _UNKNOWN
    return _yearly(lambda year: months(year, (nth - 1) * length + 1, length), fields, tense, today)


def _season(fields: Fields, tense: Tense, today: date | None) -> Period:
    """A season is named by its year alone, which is mostly true in either hemisphere."""

    def in_year(year: int) -> Period:
        name = None if fields["name"] == "winter" else str(year)
        return months(year, SEASONS[fields["name"]], 4)._replace(name=name)

    if fields["name"] == "winter" and (year := _year_of(fields, today)):
        return spanning(in_year(year - 1), in_year(year))
    if today and fields.get("step") == "this" and fields["name"] != "winter":
        return in_year(today.year)
    return _yearly(in_year, fields, tense, today)


def _weekday(fields: Fields, tense: Tense, today: date | None) -> Period:
    name = fields["name"].title()
    if today is None:
        return Period(name=name)
    in_this_week = today + timedelta(WEEKDAYS.index(name) - today.weekday())
    if "weeks" in fields:
        return days(in_this_week + timedelta(weeks=STEPS[fields["weeks"]]))
    ahead = (in_this_week - today).days % 7
    coming, past = today + timedelta(ahead or 7), today + timedelta(ahead - 7)
    step = STEPS.get(fields.get("step", ""))
    if fields.get("step") == "next" and coming == in_this_week:
        # People differ on which Friday "next Friday" is on a Monday.
        return Period(coming, coming + timedelta(7))
    if step:
        return days(coming if step > 0 else past)
    if not ahead:
        return days(today)
    if tense is Tense.PRESENT:
        return {1: days(coming), 6: days(past)}.get(ahead, _UNKNOWN)
    return days(coming if tense is Tense.FUTURE else past)


def _near_day(fields: Fields, tense: Tense, today: date | None) -> Period:
    return days(today + timedelta(DAYS_AWAY[fields["name"]])) if today else _UNKNOWN


def _weekend(fields: Fields, tense: Tense, today: date | None) -> Period:
    if today is None:
        return _UNKNOWN
    saturday = today + timedelta(5 - today.weekday())
    if tense is Tense.PRESENT and "step" not in fields:
        return _UNKNOWN
    if STEPS.get(fields.get("step", "")) == -1 or (tense is Tense.PAST and saturday > today):
        saturday -= timedelta(7)
    elif fields.get("step") == "next":
        return Period(max(saturday, today), saturday + timedelta(8))
    return days(saturday, saturday + timedelta(1))


def _near_unit(fields: Fields, tense: Tense, today: date | None) -> Period:
    if today is None:
        return _UNKNOWN
    step = STEPS[fields["step"]]
    if fields["unit"] == "year":
        return years(today.year + step)
    if fields["unit"] == "month":
        return months(today.year, today.month + step)
    if today.weekday() == 6 and (step < 0 or (step == 0 and tense is not Tense.PAST)):
        # For many a week begins on Sunday.
        step += 1
    return week_of(today + timedelta(weeks=step))


def _ago(fields: Fields, tense: Tense, today: date | None) -> Period:
    if today is None:
        return _UNKNOWN
    count, unit = NUMBERS.get(fields["count"]) or int(fields["count"]), fields["unit"]
    day = today - timedelta(round(count * _DAYS_IN[unit]))
    if "roughly" in fields or unit == "decade":
        doubt = timedelta(_DAYS_IN[unit] * max(count / 4, 1))
        return Period(day - doubt, min(day + doubt, today))
    doubt = timedelta(_DAYS_IN[unit] // 2)
    around = days(day - doubt, day + doubt)
    if unit in ("month", "year"):
        named = months(day.year, day.month) if unit == "month" else years(day.year)
        ends = [end for end in (*around[:2], *named[:2]) if end]
        return Period(min(ends), max(ends), named.name)
    return around


def _years(fields: Fields, tense: Tense, today: date | None) -> Period:
    first = fields["year"]
    last = fields.get("last_year", first)
    count = int(first[: 4 - len(last)] + last) - int(first) + 1
    return years(int(first), count) if count > 0 else _UNKNOWN


_READERS: dict[str, Callable[[Fields, Tense, date | None], Period]] = {
    **dict.fromkeys(("iso", "hyphens", "day_first", "month_first"), _date),
    "figures": _figures,
    "month": _month,
    "holiday": _holiday,
    "weekday": _weekday,
    "near_day": _near_day,
    "part_of_year": _part_of_year,
    "quarter": _part_of_year,
    "season": _season,
    "weekend": _weekend,
    "near_unit": _near_unit,
    "ago": _ago,
    "decade": lambda fields, tense, today: years(int(fields["year"]), 10),
    "years": _years,
    "year": _years,
    "unknown": lambda fields, tense, today: _UNKNOWN,
}
