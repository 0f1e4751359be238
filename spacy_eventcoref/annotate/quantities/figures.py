"""The numbers in a text, with their scales, units and qualifiers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from ...facts import Quantity
from ..words.flat import FlatDoc
from . import units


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

    def quantity(self, kind: str) -> Quantity:
        return Quantity(kind, self.value, self.unit, self.qualifier, start=self.start, end=self.end)


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace(r"\ ", r"[\s-]{1,9}") for word in longest_first)


_GAP = r"(?:\s{1,9}|-)"
_WORD = rf"(?:{_any_of(units.NUMBERS)})\b"
_SCALE = rf"(?:{_any_of(units.SCALES)})\b"
_CODE = rf"(?-i:{_any_of(units.CODES)})"
_FIGURE = re.compile(
    rf"""(?:(?P<qualifier>{_any_of(units.QUALIFIERS)})\s{{1,9}})?
    (?P<figure>
      (?:(?P<sign>{_any_of(units.SIGNS)}|{_CODE})\s?)?
      (?:
        (?:(?P<whole>\d{{1,4}})[-\s])?(?P<above>\d\d?)/(?P<below>2|4|8|16|32|64)(?![\d/])
        | (?P<digits>(?:\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,15}})(?:\.\d{{1,9}})?)(?![.,:/]?\d)
        | (?:a\s)?(?P<part>half|quarter)(?:\s(?:of\s)?a)?
          (?={_GAP}(?:{_SCALE}|percent|point|pct|cent))
        | (?P<words>(?:{_WORD}|a(?=\s{_SCALE}))
          (?:{_GAP}(?:{_WORD}|(?:hundred|thousand)(?:\sand)?(?=\s{_WORD}))){{0,6}})
      )
      (?:(?P<glyph>[½¼¾])|{_GAP}and{_GAP}a{_GAP}(?P<and_part>half|quarter))?
      (?P<scales>(?:{_GAP}?{_SCALE}){{0,2}})(?P<letter>[kmb]\b)?
      (?:{_GAP}?(?:
        (?P<percent>{_any_of(units.PERCENT)})(?!\spoint)
        | (?P<points>{_any_of(units.POINTS)})
        | (?P<code>{_CODE})
        | (?:(?P<nation>{_any_of(units.NATIONS)})\s{{1,9}})?
          (?P<currency>{_any_of([*units.CURRENCIES, *units.HUNDREDTHS])})(?!\.m)
          (?:\s(?P<sterling>sterling))?
      )(?![a-z]))?
    )(?!\w)
    (?:\s\(?(?P<later_nation>canadian|australian|u\.s\.)\)?(?=[\s,.]))?
    (?:(?:{_GAP}(?:a|an|per|for\seach){_GAP}|/)(?:(?:common|ordinary|preferred)\s)?(?P<per>[a-z]+)
      | \s(?:in\s)?cash\s(?:a|per|for\seach)\s(?P<cash_per>share)
      | \s(?P<each>each|apiece)\b)?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_OTHER_DOLLARS = re.compile(
    r"(?:canadian|australian|zealand|n\.z\.|kong|h\.k\.|singapore|taiwan)\s+(?:dlr|dollars)", re.I
)
_DOLLAR_LANDS = re.compile(r"Canad|Australia|New Zealand|Hong Kong|Singapore|Taiwan")
_AMERICAN = re.compile(r"\b(?:U\.?S\b|United States|America|New York)")
_BRITISH = re.compile(r"\b(?:Britain|British|U\.?K|London|England|Plc|PLC|sterling|pence)\b|£")
_SCALE_WORD = re.compile(r"[a-z]+")
_OPENERS = frozenset(
    [*units.NUMBERS, *units.SIGNS, *units.FRACTIONS, *(code.lower() for code in units.CODES)]
    + [qualifier.split()[0] for qualifier in units.QUALIFIERS]
)
_DIGIT = re.compile(r"\d")
_DASHES = ("-", "\u2013")


def find_figures(doc: FlatDoc) -> list[Figure]:
    """Return the figures in text order, without dates, ages, labels, ranges and table cells."""
    figures = []
    end = 0
    for i, word in enumerate(doc.words):
        may_open = word.lower in _OPENERS or word.lower == "a" or _DIGIT.search(word.lower)
        if may_open and doc.starts[i] >= end and (match := _FIGURE.match(doc.text, doc.starts[i])):
            end = match.end("figure")
            figure = _figure(doc, i, match)
            if not _is_no_quantity(doc, figure):
                figures.append(figure)
    _settle_currencies(doc, figures)
    return _without_ranges(doc, figures)


def _key(words: str) -> str:
    return " ".join(words.lower().replace("-", " ").split())


def _number(match: re.Match[str]) -> Decimal:
    if match["digits"]:
        number = Decimal(match["digits"].replace(",", ""))
    elif match["above"]:
        number = int(match["whole"] or 0) + Decimal(match["above"]) / int(match["below"])
    elif match["part"]:
        number = Decimal(units.FRACTIONS[match["part"].lower()])
    else:
        number = Decimal(_spelled(_key(match["words"]).split()))
    part = match["glyph"] or match["and_part"]
    return number + Decimal(units.FRACTIONS[part.lower()]) if part else number


def _spelled(words: list[str]) -> int:
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word == "hundred":
            rest *= 100
        else:
            rest += 1 if word == "a" else units.NUMBERS.get(word, 0)
    return thousands + rest


def _currency(match: re.Match[str]) -> str | None:
    sign, word = match["sign"] or "", (match["currency"] or "").lower()
    if not (sign or word or match["code"]):
        return None
    unit = match["code"] or units.SIGNS.get(sign.lower(), sign)
    unit = unit or units.CURRENCIES.get(word) or units.HUNDREDTHS[word]
    nation = match["nation"] or (match["later_nation"] if unit == "USD" else None)
    if nation:
        return units.NATIONS[_key(nation)]
    return "GBP" if match["sterling"] else unit


def _figure(doc: FlatDoc, first: int, match: re.Match[str]) -> Figure:
    currency = _currency(match)
    scale = Decimal(1)
    for word in _SCALE_WORD.findall(match["scales"].lower()):
        scale *= units.SCALES.get(word, 1)
    unit = "percent" if match["percent"] else units.POINTS.get(_key(match["points"] or ""))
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
    qualifier = units.QUALIFIERS[_key(match["qualifier"])] if match["qualifier"] else None
    # "was up to 40" and "took over 12 shops" have a particle.
    if doc[first].dep == "prt":
        first, qualifier = first + 1, None
    return Figure(
        first, last, start, end, _number(match), scale, currency or unit, bool(currency),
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
            or (link == "or" and low.is_plain and high.unit != "percent")
            or (link == "to" and not has_start and is_alike and _near(low, high))
        ):
            in_range |= {low.start, high.start}
    return [figure for figure in figures if figure.start not in in_range]


def _near(low: Figure, high: Figure) -> bool:
    """Whether they can be a range, and not a change and a level as in "rose 12 to 2,280"."""
    return low.number < high.number <= 3 * low.number
