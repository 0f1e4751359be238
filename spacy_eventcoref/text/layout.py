"""Text as a parser expects it, whatever its layout, with the way back to the offsets as given."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import category

from .alignment import Alignment
from .casing import restore_case
from .markup import GONE, TAIL, mask_markup
from .runs import cuts_in_runs, mask_symbol_runs
from .scraps import mask_scraps
from .spellings import ABBREVIATIONS

_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_INVISIBLE = rf"\xad\ufeff{GONE}{TAIL}"
_LINE = re.compile(rf"[^\s{_INVISIBLE}](?:[^{_BREAKS}]*[^\s{_INVISIBLE}])?")
_BREAK = re.compile(rf"\r*\n|[{_BREAKS}]")
_ODD_GAP = re.compile(rf"[\s{_INVISIBLE}]{{2,}}|[^\S ]|[{_INVISIBLE}]")
_TAILS = re.compile(f"{TAIL}+")
_CLOSERS = "\"')]*_\u2019\u201d\xbb"
_OPENERS = "\"'([\u2018\u201c"
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_BULLET = re.compile(r"(?:[-*\u2022#>]+|\d{1,2}[.)]) ")
# No headline or sentence ends like this.
_UNFINISHED = re.compile(r"(?:,|\b(?:an?|and|as|at|by|from|its|of|or|the|their|to|with))$")
_FRESH_START = re.compile(r"(?:An?|After|As|At|But|He|In|It|On|She|The|They|This|We) [a-z]")
# With a full stop straight after it, the letter of "Plan B" would pass for an initial.
_LONE_CAPITAL = re.compile(r"[ /&][A-Z]$")
_LAST_WORD = re.compile(r"\b([^\W\d_]+)\.$")
_WIDTHS = range(25, 133)
# Lines that were set in a proportional font end short of the widest.
_SHORTEST_LINE = 0.8
# A body's first line is shorter still where a dateline was cut from it.
_SHORTEST_LEAD = 0.25
# A stretch of the given text to keep, and what to put after it.
_Piece = tuple[int, int, str]


class _Line(NamedTuple):
    """A line that is not blank, without the white space around it."""

    start: int
    text: str
    indent: int
    after_blank: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return self.indent + len(self.text)

    @property
    def lacks_stop(self) -> bool:
        last = self.text.rstrip(_CLOSERS)[-1:]
        return last in ("%", ">") or (bool(last) and category(last)[0] in "LMN")

    @property
    def ends_in_abbreviation(self) -> bool:
        last = _LAST_WORD.search(self.text.rstrip(_CLOSERS)[-20:])
        return last is not None and (len(last[1]) == 1 or last[1].lower() in ABBREVIATIONS)


class TidyText:
    """`text` has single spaces, straight quotes, a full stop after each headline, and no markup.

    English sentences in capitals or title case, and a text in lower case, are cased as prose.
    Bylines, captions and the like are left out, unless `scraps` keeps them.
    Tokenised text with a sentence a line stays as it is: the shipped weights were trained on that.
    """

    def __init__(
        self, given: str, *, keep: bool = False, is_english: bool = True, scraps: bool = False
    ) -> None:
        self.given = given
        masked = given if keep else mask_symbol_runs(mask_markup(given, asides=not scraps))
        lines = [] if keep else list(_lines(masked))
        width = _wrapping_width(lines)
        is_void = not lines and (keep or scraps or masked == given)
        stays = is_void or (is_tokenised(given) and not _is_wrapped(lines, width))
        if stays:
            pieces, self._plain = [(0, len(given), "")], given
        else:
            if is_english and not scraps and (article := mask_scraps(masked)) != masked:
                masked, lines = article, list(_lines(article))
                width = _wrapping_width(lines)
            pieces = list(_pieces(lines, width)) or [(0, 0, "")]
            self._plain = masked.translate(_STRAIGHT_QUOTES)
        self.text = _joined(pieces, self._plain)
        if not keep and (cuts := list(cuts_in_runs(self.text))):
            pieces = list(_cut(pieces, cuts))
            self.text = _joined(pieces, self._plain)
        self.alignment = _align(pieces, self._plain)
        self.to_given, self.from_given = self.alignment.to_given, self.alignment.from_given
        if is_english and not stays:
            breaks = (self.from_given(start, start + 1)[0] for start in _fresh_starts(lines))
            self.text = restore_case(self.text, breaks)


def _joined(pieces: Sequence[_Piece], plain: str) -> str:
    return "".join(plain[start:end] + after for start, end, after in pieces)


def _cut(pieces: Sequence[_Piece], cuts: Sequence[int]) -> Iterator[_Piece]:
    """Yield the pieces with a space put in at each of these offsets of their joined text."""
    position = 0
    for start, end, after in pieces:
        shift, stop = start - position, position + end - start
        for cut in cuts[bisect_left(cuts, position) : bisect_left(cuts, stop)]:
            yield start, cut + shift, " "
            start = cut + shift
        yield start, end, after
        position = stop + len(after)


def _align(pieces: Sequence[_Piece], plain: str) -> Alignment:
    steps = (end - start + len(after) for start, end, after in pieces[:-1])
    tails = (_TAILS.match(plain, end) for _, end, _ in pieces)
    return Alignment(
        starts=list(accumulate(steps, initial=0)),
        given_starts=[start for start, _, _ in pieces],
        lengths=[end - start for start, end, _ in pieces],
        tails=[len(tail[0]) if tail else 0 for tail in tails],
    )


def _lines(text: str) -> Iterator[_Line]:
    end = 0
    for match in _LINE.finditer(text):
        *breaks, indent = _BREAK.split(text[end : match.start()])
        yield _Line(match.start(), match[0], len(indent), len(breaks) > 1)
        end = match.end()


def _fresh_starts(lines: Sequence[_Line]) -> Iterator[int]:
    """Yield where a sentence begins even if an abbreviation, such as "U.S.", stands before it."""
    return (following.start for line, following in pairwise(lines) if _is_set_off(line, following))


def _is_set_off(line: _Line, following: _Line) -> bool:
    ends_capitals = line.text.isupper() and not following.text.isupper()
    return following.after_blank or (ends_capitals and not _surely_runs_on(line, following))


def _pieces(lines: Sequence[_Line], width: int) -> Iterator[_Piece]:
    """Yield the stretches to keep, each with what to put after it."""
    for i, line in enumerate(lines):
        start = line.start
        for gap in _ODD_GAP.finditer(line.text):
            yield start, line.start + gap.start(), " " if re.search(r"\s", gap[0]) else ""
            start = line.start + gap.end()
        if i + 1 == len(lines):
            after = ""
        elif line.lacks_stop:
            reach = _SHORTEST_LEAD if i == 1 and _opens_wrapped_body(lines) else _SHORTEST_LINE
            stop = " . " if _LONE_CAPITAL.search(line.text[-2:]) else ". "
            after = " " if _runs_on(line, lines[i + 1], width, reach if i else 1) else stop
        elif line.ends_in_abbreviation and _is_set_off(line, lines[i + 1]):
            after = " . "
        else:
            after = "" if _is_cut_at_hyphen(line, lines[i + 1]) else " "
        yield start, line.end, after


def _is_cut_at_hyphen(line: _Line, following: _Line) -> bool:
    """Return whether a word goes on in the next line: "state-owned", not "short- and long"."""
    is_suspended = following.text.partition(" ")[0] in ("and", "or", "to")
    return bool(re.search(r"\w-$", line.text[-2:])) and not (following.after_blank or is_suspended)


def _surely_runs_on(line: _Line, following: _Line) -> bool:
    word = following.text.lstrip(_OPENERS).partition(" ")[0].partition("-")[0]
    # "iPhone" may begin a sentence.
    begins_small = word[:1].islower() and word.islower() and "://" not in word
    return not following.after_blank and (begins_small or bool(_UNFINISHED.search(line.text[-7:])))


def _opens_wrapped_body(lines: Sequence[_Line]) -> bool:
    """Return whether the second line begins a wrapped body, under a headline that is set off."""
    is_wrapped = any(_surely_runs_on(a, b) for a, b in pairwise(lines[2:6]))
    return is_wrapped and lines[1].after_blank and not lines[1].text.lower().startswith("by ")


def _runs_on(line: _Line, following: _Line, width: int, reach: float) -> bool:
    """Return whether a line without a full stop was wrapped, and is no headline or list item.

    `reach` is the share of the width that such a line must fill.
    """
    if _surely_runs_on(line, following):
        return True
    if following.after_blank or width not in _WIDTHS or following.indent > line.indent:
        return False
    is_in_capitals = line.text.isupper() and not following.text.isupper()
    if is_in_capitals or _FRESH_START.match(following.text):
        return False
    if _is_full(line, following, width):
        return True
    return not _BULLET.match(following.text) and _is_full(line, following, reach * width)


def _is_full(line: _Line, following: _Line, width: float) -> bool:
    return line.width + 1 + len(following.text.partition(" ")[0]) > width


def _wrapping_width(lines: Sequence[_Line]) -> int:
    """Return the width of the lines that surely run on, since a headline may be wider."""
    sure = [a.width for a, b in pairwise(lines) if _surely_runs_on(a, b)]
    widths = [line.width for line in lines]
    widest = 1.25 * max(sure or widths, default=0)
    return max((width for width in widths if width <= widest), default=0)


def _is_wrapped(lines: Sequence[_Line], width: int) -> bool:
    wrapped = sum(_surely_runs_on(a, b) and _is_full(a, b, width) for a, b in pairwise(lines))
    return width in _WIDTHS and wrapped >= max(2, len(lines) / 3)


def is_tokenised(text: str) -> bool:
    """Return whether more stops, commas and quotes stand alone than stops and commas end words."""
    alone = re.findall(r"\s(?:[.,\u201c\u201d]|'')(?!\S)", text)
    return len(alone) > len(re.findall(r"\w{4}[.,](?!\S)", text))
