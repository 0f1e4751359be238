"""How a number is written, and the value and currency of a match."""

import re
from collections.abc import Iterable
from decimal import Decimal

from . import units


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace(r"\ ", r"[\s-]{1,9}") for word in longest_first)


_GAP = r"(?:\s{1,9}|-)"
_WORD = rf"(?:{_any_of(units.NUMBERS)})\b"
_SCALE = rf"(?:{_any_of(units.SCALES)})\b"
_CODE = rf"(?-i:{_any_of(units.CODES)})"
FIGURE = re.compile(
    rf"""(?:(?P<qualifier>{_any_of(units.QUALIFIERS)})\s{{1,9}})?
    (?P<figure>
      (?P<minus>(?<=\s)(?:[-\u2212](?=\d)|minus\s))?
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


def key_of(words: str) -> str:
    return " ".join(words.lower().replace("-", " ").split())


def number_of(match: re.Match[str]) -> Decimal:
    if match["digits"]:
        number = Decimal(match["digits"].replace(",", ""))
    elif match["above"]:
        number = int(match["whole"] or 0) + Decimal(match["above"]) / int(match["below"])
    elif match["part"]:
        number = Decimal(units.FRACTIONS[match["part"].lower()])
    else:
        number = Decimal(_spelled(key_of(match["words"]).split()))
    part = match["glyph"] or match["and_part"]
    number += Decimal(units.FRACTIONS[part.lower()]) if part else 0
    return -number if match["minus"] else number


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


def currency_of(match: re.Match[str]) -> str | None:
    sign, word = match["sign"] or "", (match["currency"] or "").lower()
    if not (sign or word or match["code"]):
        return None
    unit = match["code"] or units.SIGNS.get(sign.lower(), sign)
    unit = unit or units.CURRENCIES.get(word) or units.HUNDREDTHS[word]
    nation = match["nation"] or (match["later_nation"] if unit == "USD" else None)
    if nation:
        return units.NATIONS[key_of(nation)]
    return "GBP" if match["sterling"] else unit
