"""The spellings of time expressions, as regular expressions."""

import re
from collections.abc import Iterable

from ..evidence.dates import AFTER_A_COUNT, MONTH_NAMES, MONTH_NUMBERS, WEEKDAYS

MONTHS = {name.lower(): number for name, number in MONTH_NUMBERS.items()}
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: n for n, word in enumerate(_COUNTING.split(), start=1)}
NUMBERS |= {"a": 1, "an": 1, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 4, "final": 4}
ORDINALS |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
STEPS = {"last": -1, "this past": -1, "this": 0, "this coming": 1, "next": 1}
DAYS_AWAY = {"today": 0, "tonight": 0, "yesterday": -1, "last night": -1, "tomorrow": 1}
DAYS_AWAY |= {"this morning": 0, "this afternoon": 0, "this evening": 0, "last evening": -1}
DAYS_AWAY |= {"the day before yesterday": -2, "the day after tomorrow": 2}
# The first month of each, in the northern hemisphere.
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
HOLIDAYS = {"christmas eve": (12, 24), "christmas day": (12, 25), "christmas morning": (12, 25)}
HOLIDAYS |= {"boxing day": (12, 26), "new year's eve": (12, 31), "new year's day": (1, 1)}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True)).replace(" ", r"\s+")


_MONTH = rf"(?:{_any_of(MONTH_NAMES.split())})\b"
_ANY_MONTH = rf"(?:{_MONTH}|(?:sept|{_any_of(MONTHS)})\b(?:\s?\.)?)"
_WEEKDAY = _any_of(WEEKDAYS)
_YEAR = r"(?:1[0-9]{3}|20[0-9]{2})"
_NO_COUNT = rf"(?![.,:][0-9]|\s*(?:%|(?:{AFTER_A_COUNT}|pct|percent|[ap]\.?m)\b))"
_DAY = r"[0-3]?[0-9]"
_TH = r"(?:st|nd|rd|th)?\b"
_TO = r"\s*(?:-|\u2013|to|and|through)\s*"
_STEP = _any_of(STEPS)
_UNIT = r"(?:day|night|week|month|year|decade)"
_ROUGHLY = "about|around|some|nearly|almost|over|more|less"
_OF_YEAR = rf"(?:(?:\s?,)?\s+(?:of\s+)?(?:(?P<year>{_YEAR}){_NO_COUNT}|(?P<years>{_STEP})\s+year))"
_OF_DAY = r"\s+(?:morning|afternoon|evening|night|lunchtime)\b"
_ON_WEEKDAY = rf"(?:(?:{_WEEKDAY})(?:{_OF_DAY})?\s?[,(]?\s*)"

# Where two begin at one place, the first wins.
_KINDS = {
    "iso": rf"(?P<year>{_YEAR})[-/](?P<month>[01][0-9])[-/](?P<day>[0-3][0-9])",
    "figures": rf"(?P<one>{_DAY})(?P<mark>[/.])(?P<other>{_DAY})(?P=mark)(?P<year>{_YEAR})",
    "hyphens": rf"(?P<day>{_DAY})-(?P<month>{_ANY_MONTH})-(?P<year>{_YEAR})",
    "day_first": rf"{_ON_WEEKDAY}?(?:the\s+)?(?P<day>{_DAY}){_TH}"
    rf"(?:{_TO}(?P<last_day>{_DAY}){_TH})?"
    rf"\s+(?:of\s+)?(?P<month>{_ANY_MONTH})(?!\s+{_DAY}\b){_OF_YEAR}?",
    "month_first": rf"{_ON_WEEKDAY}?(?:(?P<step>{_STEP})\s+)?(?P<month>{_ANY_MONTH})\s*"
    rf"(?P<day>{_DAY}|{_any_of(_COUNTING.split()[:10])}){_TH}{_NO_COUNT}"
    rf"(?:{_TO}(?P<last_day>{_DAY}){_TH}{_NO_COUNT}(?=\s*[,.;)]|\s+(?:in|at|{_YEAR})\b|$))?"
    rf"{_OF_YEAR}?",
    "month": rf"(?:(?P<step>{_STEP})\s+)?(?P<month>{_MONTH}|{_ANY_MONTH}(?=\s+{_YEAR})){_OF_YEAR}?",
    "holiday": rf"(?P<name>{_any_of(HOLIDAYS)}){_OF_YEAR}?",
    "weekday": rf"(?:(?P<step>{_STEP})\s+)?(?P<name>{_WEEKDAY})"
    rf"(?:\s+(?:of\s+)?(?P<weeks>{_STEP})\s+week)?",
    "near_day": rf"(?P<name>{_any_of(DAYS_AWAY)})",
    "part_of_year": rf"(?:the\s+)?(?:(?P<year_before>{_YEAR})\s+)?(?P<nth>{_any_of(ORDINALS)})"
    rf"[-\s]+(?P<part>quarter|qtr|half)(?:{_OF_YEAR}|(?!\s+of\b))",
    "quarter": rf"q(?P<nth>[1-4]){_OF_YEAR}",
    "season": rf"(?:(?P<step>{_STEP})\s+|the\s+(?=\w+\s+(?:of\s+)?{_YEAR}))"
    rf"(?P<name>{_any_of(SEASONS)}){_OF_YEAR}?",
    "weekend": rf"(?:(?P<step>{_STEP})|the)\s+weekend(?!\s+(?:of|before|after)\b)",
    "near_unit": rf"(?P<step>{_STEP})\s+(?P<unit>week|month|year)(?!\s+of\b)",
    "ago": rf"(?P<roughly>(?:{_ROUGHLY})(?:\s+than)?\s+)?"
    rf"(?P<count>[0-9]{{1,3}}|{_any_of(NUMBERS)})\s+(?P<unit>{_UNIT})s?\s+ago",
    "decade": r"(?:the\s+)?(?:(?:early|mid|late)[-\s]+)?(?P<year>(?:1[0-9]|20)[0-9]0)'?s",
    "years": rf"(?P<year>{_YEAR})[-/\u2013](?P<last_year>{_YEAR}|[0-9]{{2}}){_NO_COUNT}",
    "year": rf"(?:the\s+year\s+)?(?P<year>{_YEAR})(?:{_NO_COUNT}|(?<=(?-i:In)\s....))",
    # These count from some other time. They are found so that their event inherits none.
    "unknown": rf"{_UNIT}s?\s+(?:ago|later|earlier|before|after|prior)"
    r"|(?:that|the\s+(?:next|following|previous|same|past|last)(?:\s+\w+)?)"
    rf"\s+(?:{_UNIT}|morning)s?",
}
KINDS = {
    kind: re.compile(rf"(?:{pattern})(?:(?!\w)|(?<=\.))", re.IGNORECASE)
    for kind, pattern in _KINDS.items()
}
# Every expression has one of these, and most words of a text are far from any.
CUE = re.compile(
    rf"\b(?:{_YEAR}|(?:{_WEEKDAY}|{_any_of(MONTH_NAMES.split())}|sept|{_any_of(MONTHS)}|today"
    rf"|tonight|yesterday|tomorrow|morning|afternoon|evening|eve|weekend|quarter|qtr|half|{_UNIT}s?"
    rf"|{_any_of(SEASONS)})\b)".lower()
)
_FIRST_WORDS = [*WEEKDAYS, *MONTHS, *NUMBERS, *ORDINALS, *STEPS, *DAYS_AWAY, *HOLIDAYS, *SEASONS]
_OPENING = {word[:3].lower() for word in _FIRST_WORDS if len(word) > 2}
OPENING = re.compile(
    r"(?<![\w$\xa3\u20ac#@/])(?<![0-9][.,:])"
    rf"(?:[0-9]|q[1-4]|an?\b|that|{_UNIT}|{_ROUGHLY}|{_any_of(sorted(_OPENING))})"
)

_CLOCK = (
    r"(?:[0-9]{1,2}(?:[:.][0-9]{2})?\s*(?:[ap]\.?\s?m\b\.?|o'clock)|[0-9]{1,2}:[0-9]{2}"
    r"|[0-9]{4}(?=\s+(?-i:[A-Z]{2,3}T|UTC))|noon|midday|midnight|dawn|dusk)"
    r"(?:\s+(?:(?-i:[A-Z]{1,3}T|UTC)|local\s+time))?(?:\s*\([^()]{1,20}\))?"
)
# What narrows a time without changing its day, month or year: "shortly before 1 a.m. on".
NARROWING = re.compile(
    rf"""(?:\b(?:(?:just|shortly)\s+)?(?:(?:at|about|around|approximately|before|after)\s+){{0,2}}
            {_CLOCK}\s?,?\s+(?:on\s+)?)?
        (?:\b(?:(?:the\s+)?(?:(?:early|late|small)\s+)?
            (?:end|start|beginning|middle|morning|afternoon|evening|night|hours|month)\s+of\s+
            |(?:early|earlier|late|later|mid|end)(?:\s*-\s*|\s+(?:(?:on|in)\s+)?)))?$""",
    re.IGNORECASE | re.VERBOSE,
)
TIME_OF_DAY = re.compile(_OF_DAY, re.IGNORECASE)
RANGE_LINK = re.compile(
    r"\s*(?:-|\u2013|/|to|through(?:\s+to)?|until|and|or)\s*(?:(?:on|in)\s+)?", re.I
)
SIGNATURE = re.compile(r"\(@\w+\)\s+$")
DATELINE_END = re.compile(r"\s*(?:\([A-Z][\w ]{1,20}\)\s*)?(?:--?|\u2013|\u2014|:)\s")
