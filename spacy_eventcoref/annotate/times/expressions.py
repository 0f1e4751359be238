"""Find the time expressions of a text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..words.flat import FlatDoc, FlatWord
from . import patterns, words

# The characters of an expression that may stand before its cue, and of what narrows it.
_BEFORE_CUE = 26
_BEFORE_EXPRESSION = 60
_QUOTES = ('"', "\u201c", "\u201d", "``", "''")


class Expression(NamedTuple):
    """A match of one of `patterns.KINDS`. A range has its second half in `until`."""

    kind: str
    fields: dict[str, str]
    start: int
    end: int
    until: "Expression | None" = None

    @property
    def can_stand_alone(self) -> bool:
        """Whether it can be an adverbial without a preposition, as "Monday" and "last week" can."""
        return self.kind in ("weekday", "near_day", "month_first", "day_first", "near_unit")


def find_expressions(doc: FlatDoc) -> list[Expression]:
    """Return the expressions in text order, without the date of the document's own heading."""
    text = doc.text
    found: list[Expression] = []
    for kind, match in _matches(doc):
        if not _is_time(doc, kind, match):
            continue
        floor = max(found[-1].end if found else 0, match.start() - _BEFORE_EXPRESSION)
        narrowing = patterns.NARROWING.search(text, floor, match.start())
        fields = {k: " ".join(v.lower().split()) for k, v in match.groupdict().items() if v}
        expression = Expression(
            kind if _can_be_resolved(doc, kind, match) else "unknown",
            fields,
            (narrowing or match).start(),
            (patterns.TIME_OF_DAY.match(text, match.end()) or match).end(),
        )
        if found and _is_range(text, found[-1], expression):
            found[-1] = found[-1]._replace(end=expression.end, until=expression)
        else:
            found.append(expression)
    return [each for each in found if not _is_heading(text, each)]


def _matches(doc: FlatDoc) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield each kind and match. Only the words shortly before a cue are tried."""
    # Patterns that ignore case take these for i and s, and `lower` does not.
    text = doc.text.replace("\u0130", "I").replace("\u0131", "i").replace("\u017f", "s")
    lower = text.lower()
    position = 0
    for cue, start in zip(doc.words, doc.starts, strict=True):
        if not _is_cue(cue.lower):
            continue
        position, end = max(position, start - _BEFORE_CUE), start + len(cue.lower)
        while opening := patterns.OPENING.search(lower, position, end):
            found = _match_at(text, opening.start())
            position = (found[1] if found else opening).end()
            if found:
                yield found


@lru_cache(maxsize=20_000)
def _is_cue(lower: str) -> bool:
    return patterns.CUE.search(lower) is not None


def _match_at(text: str, start: int) -> tuple[str, re.Match[str]] | None:
    for kind, pattern in patterns.KINDS.items():
        if match := pattern.match(text, start):
            return kind, match
    return None


def _is_time(doc: FlatDoc, kind: str, match: re.Match[str]) -> bool:
    """Return whether the match is a time, and no name, count or frequency."""
    first, last = doc.word_at(match.start()), doc.word_at(match.end() - 1)
    before, after = doc.next_to(first, -1), doc.next_to(last, 1)
    if before.lower in words.BEFORE_NO_DATE:
        return False
    is_led = before.lower in words.BEFORE_A_DATE or before.lower in ("early", "late", "mid", "-")
    if kind in ("year", "years"):
        is_fronted = len(doc.before(first, 2)) == 1
        is_count = after.tag == "NNS" and before.lower == "in" and not is_fronted
        return not is_count and _is_year(int(match["year"]), before, after)
    if kind == "weekday":
        return after.lower not in words.NEWSPAPERS
    if "month" not in match.re.groupindex or kind == "iso":
        return True
    if match["month"] in ("may", "march", "mar", "august") and not doc.text.islower():
        return False
    if kind == "month" and not (match["step"] or match["year"] or match["years"]):
        is_name = after.tag == "NNP" and not match["month"].isupper()
        if match["month"].lower() == "may":
            return is_led and not is_name and after.tag != "VB"
        is_surname = before.tag == "NNP" and not match["month"].isupper()
        return before.lower == "in" or not (is_name or is_surname)
    return True


def _is_year(number: int, before: FlatWord, after: FlatWord) -> bool:
    """Return whether four figures are a year, and no count or house number."""
    if before.lower in ("in", "since", "until", "during", "early", "late"):
        return number > 1000
    if number < 1900 or after.lower == "block":
        return False
    if before.lower in words.DETERMINERS:
        return True
    if after.tag in ("NNS", "NNP"):
        return False
    return before.lower in (*words.BEFORE_A_DATE, "-") or after.is_noun or after.tag == "JJ"


def _can_be_resolved(doc: FlatDoc, kind: str, match: re.Match[str]) -> bool:
    first, last = doc.word_at(match.start()), doc.word_at(match.end() - 1)
    before = doc.next_to(first, -1).lower
    if kind == "near_day":
        # A speaker's "today" need not be the document's.
        sides = (doc.before(first, 60), doc.after(last, 60))
        return not any(sum(doc.words[i].lower in _QUOTES for i in side) % 2 for side in sides)
    if kind == "near_unit":
        return before not in ("the", "his", "her", "its", "their", "my", "our")
    if kind == "weekday":
        return before not in ("following", "previous")
    if kind == "ago":
        return before not in ("half", "-") and doc.next_to(first, -1).tag != "CD"
    if kind == "part_of_year":
        # A firm's year may begin in any month, and a game has quarters too.
        around = doc.words[max(first - 100, 0) : last + 100]
        if any(word.lower in ("fiscal", "ended", "ending") for word in around):
            return False
        has_year = match["year"] or match["years"] or match["year_before"]
        return bool(has_year) or any(word.lower in words.TRADE for word in around)
    return True


def _is_range(text: str, one: Expression, other: Expression) -> bool:
    return one.until is None and bool(patterns.RANGE_LINK.fullmatch(text, one.end, other.start))


def _is_heading(text: str, expression: Expression) -> bool:
    """Return whether a date opens the text on its own, or ends a dateline or a quoted post."""
    if "day" not in expression.fields:
        return False
    if expression.start == 0:
        return text[expression.end : expression.end + 1] in (".", "\n", "\r", "")
    if patterns.SIGNATURE.search(text, max(expression.start - 20, 0), expression.start):
        return True
    is_after_place = text[max(expression.start - 2, 0) : expression.start].startswith(",")
    return is_after_place and bool(patterns.DATELINE_END.match(text, expression.end))
