"""The numbers in a text, with their scales, units and qualifiers."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from ...facts import Quantity
from ..words.flat import FlatDoc
from . import units
from .notation import FIGURE, currency_of, key_of, number_of


@dataclass(slots=True)
class Figure:
    """`first` and `last` are words, and `first` includes the qualifier, which `start` does not."""

    first: int
    last: int
    start: int
    end: int
    number: Decimal
    scale: Decimal
    unit: str | None
    is_money: bool
    qualifier: str | None
    # The "barrel" of "$18 a barrel".
    per: str | None

    @property
    def value(self) -> float:
        value = self.number * self.scale
        return int(value) if value == int(value) else float(value)

    @property
    def is_plain(self) -> bool:
        return self.unit is None and self.scale == 1

    @property
    def is_whole(self) -> bool:
        return isinstance(self.value, int) and self.value >= 0

    def quantity(self, kind: str) -> Quantity:
        return Quantity(kind, self.value, self.unit, self.qualifier, start=self.start, end=self.end)


_OTHER_DOLLARS = re.compile(
    r"(?:canadian|australian|zealand|n\.z\.|kong|h\.k\.|singapore|taiwan)\s+(?:dlr|dollars)", re.I
)
_DOLLAR_LANDS = re.compile(r"Canad|Australia|New Zealand|Hong Kong|Singapore|Taiwan")
_AMERICAN = re.compile(r"\b(?:U\.?S\b|United States|America|New York)")
_BRITISH = re.compile(r"\b(?:Britain|British|U\.?K|London|England|Plc|PLC|sterling|pence)\b|£")
_SCALE_WORD = re.compile(r"[a-z]+")
_OPENERS = frozenset(
    [
        "a",
        "minus",
        *units.NUMBERS,
        *units.SIGNS,
        *units.FRACTIONS,
        *(code.lower() for code in units.CODES),
    ]
    + [qualifier.split()[0] for qualifier in units.QUALIFIERS]
)
_DIGIT = re.compile(r"\d")
_DASHES = ("-", "\u2013")


def find_figures(doc: FlatDoc) -> list[Figure]:
    """Return the figures in text order, without dates, ages, labels, ranges and table cells."""
    figures = []
    end = 0
    for i, word in enumerate(doc.words):
        may_open = word.lower in _OPENERS or (
            not word.lower.isalpha() and _DIGIT.search(word.lower)
        )
        if may_open and doc.starts[i] >= end and (match := FIGURE.match(doc.text, doc.starts[i])):
            end = match.end("figure")
            figure = _figure(doc, i, match)
            if not _is_no_quantity(doc, figure):
                figures.append(figure)
    _settle_currencies(doc, figures)
    return _without_ranges(doc, figures)


def _figure(doc: FlatDoc, first: int, match: re.Match[str]) -> Figure:
    currency = currency_of(match)
    scale = Decimal(1)
    for word in _SCALE_WORD.findall(match["scales"].lower()):
        scale *= units.SCALES.get(word, 1)
    unit = "percent" if match["percent"] else units.POINTS.get(key_of(match["points"] or ""))
    if match["letter"] and currency:
        scale *= units.MONEY_SCALES[match["letter"].lower()]
    elif match["letter"]:
        unit = match["letter"]
    if (match["currency"] or "").lower() in units.HUNDREDTHS:
        scale /= 100
    start, end = match.span("figure")
    per = (match["per"] or match["cash_per"] or match["each"] or "").lower()
    last = doc.word_at(end - 1)
    # "from 5 million a year earlier" is no rate.
    if doc[last + 3].lower in ("ago", "earlier", "before", "later"):
        per = ""
    qualifier = units.QUALIFIERS[key_of(match["qualifier"])] if match["qualifier"] else None
    # "was up to 40" and "took over 12 shops" have a particle.
    if doc[first].dep == "prt":
        first, qualifier = first + 1, None
    return Figure(
        first, last, start, end, number_of(match), scale, currency or unit, bool(currency),
        qualifier, per or None,
    )  # fmt: skip


def _is_no_quantity(doc: FlatDoc, figure: Figure) -> bool:
    before, after = doc[figure.first - 1].lower, doc[figure.last + 1].lower
    nearby = doc.words[max(figure.first - 5, 0) : figure.last + 6]
    if any(word.lower in ("vs", "vs.") for word in nearby) or figure.unit in units.MONEY_SCALES:
        return True
    if figure.unit is not None:
        return False
    measure = doc[figure.last + 2].lower if after in _DASHES else after
    is_year = doc.text[figure.start : figure.end].isdigit() and 1800 <= figure.value <= 2100
    return (
        measure.removesuffix("s") in units.NO_UNITS
        or before in units.LABELS
        or (figure.scale == 1 and figure.value <= 31 and before.rstrip(".") in units.MONTHS)
        or (after.rstrip(".") in units.MONTHS and doc[figure.last + 1].text[0].isupper())
        or (is_year and (doc[figure.last + 1].tag != "NNS" or doc[figure.first - 1].pos != "VERB"))
    )


def _settle_currencies(doc: FlatDoc, figures: list[Figure]) -> None:
    """Let the rest of the text say whose bare dollars and pounds these are."""
    found = {figure.unit for figure in figures}
    has_other_dollars = "USD" in found and (
        _OTHER_DOLLARS.search(doc.text)
        or (len(_DOLLAR_LANDS.findall(doc.text)) > 1 and not _AMERICAN.search(doc.text))
    )
    is_british = "pounds" in found and _BRITISH.search(doc.text)
    for figure in figures:
        words = doc.text[figure.start : figure.end].lower()
        if figure.unit == "USD" and has_other_dollars and not re.search(r"\$|u\.?s", words):
            figure.unit = "dollars"
        elif figure.unit == "pounds" and doc[figure.last + 1].lower == "of":
            figure.is_money = False
        elif figure.unit == "pounds" and is_british:
            figure.unit = "GBP"


def _without_ranges(doc: FlatDoc, figures: list[Figure]) -> list[Figure]:
    """Neither end of "10 to 15 percent" is the value."""
    in_range = set()
    for low, high in pairwise(figures):
        link, before = doc.text[low.end : high.start].strip().lower(), doc[low.first - 1].lower
        is_alike = low.unit is None or (low.unit == high.unit and low.value < high.value)
        has_start = before == "from" or (before == "by" and low.unit is not None)
        if (
            link in _DASHES
            or (link == "and" and before == "between")
            or (link == "or" and low.is_plain and (high.unit != "percent" or _near(low, high)))
            or (link == "to" and not has_start and is_alike and _near(low, high))
        ):
            in_range |= {low.start, high.start}
    return [figure for figure in figures if figure.start not in in_range]


def _near(low: Figure, high: Figure) -> bool:
    """Whether they can be a range, and not a change and a level as in "rose 12 to 2,280"."""
    return low.number < high.number <= 3 * low.number
