"""What stands in or around an article and is no part of it, masked so that no character moves."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..records import Offsets
from . import scrap_patterns as patterns
from .front_matter import front_matter
from .markup import GONE, TAIL
from .spellings import ABBREVIATIONS, shipped_spellings

# A wrapped line goes on where the next begins in lower case.
_LINE = re.compile(r"[^\r\n]+(?:\r*\n[ \t]{0,20}[a-z][^\r\n]*)*")
_VISIBLE = re.compile(rf"[^\s{GONE}{TAIL}]+")
_STOP = re.compile(r"(?<!\w)(\w*)([.!?])[\"')\]\u201d]* (?![a-z])")
_BULLET = re.compile(r"[-*>\u2022\u25ba\xbb ]*")
_DURATION = re.compile(r"\s*(\d\d?):(\d\d) +(?![AaPp]\.?[Mm]\b|[A-Z]{1,3}T\b|UTC)[\w'\"]")
_LONGEST_CAPTION = 400
_LONGEST_HEADLINE = 150


def mask_scraps(text: str) -> str:
    """Return the text without truncation marks, bylines, captions, notices and links to others."""
    if start := front_matter(text)[1]:
        text = _masked(text, iter([(0, start)]))
    text = _masked(text, _truncations(text))
    return _masked(text, _scraps(text))


def _masked(text: str, stretches: Iterator[Offsets]) -> str:
    letters = None
    for start, end in stretches:
        letters = letters or list(text)
        # Line breaks stay, since they say where the paragraphs around a scrap end.
        letters[start:end] = re.sub(r"[^\r\n]", GONE, text[start:end])
    return "".join(letters) if letters else text


def _truncations(text: str) -> Iterator[Offsets]:
    if "[" in text:
        yield from (match.span() for match in patterns.TRUNCATION.finditer(text))
    if "\u2026" in text or "..." in text or "[truncated]" in text:
        for match in patterns.ELISION.finditer(text):
            word = match["word"]
            is_cut = word and word.islower() and shipped_spellings().usual(word) is None
            if is_cut or not match["dots"]:
                yield match.span()


def _scraps(text: str) -> Iterator[Offsets]:
    lines = [line for line in _LINE.finditer(text) if _VISIBLE.search(line[0])]
    yield from _playlists(lines)
    is_in_list = False
    for number, match in enumerate(lines):
        line = _Line(match)
        is_first, is_alone = number == 0, len(lines) == 1
        is_in_list = is_in_list and len(line.text) < _LONGEST_HEADLINE and line.text[-1] != "."
        if not is_first and patterns.LIST_HEADING.fullmatch(line.text):
            is_in_list = True
        if is_in_list or (not is_alone and _is_whole_scrap(line.text)):
            yield match.span()
        else:
            yield from (line.in_text(*stretch) for stretch in _scraps_in(line.text))


def _playlists(lines: list[re.Match[str]]) -> Iterator[Offsets]:
    """Yield the lists of videos. Their lengths are in no order, unlike the hours of a timeline."""
    timed = [(_DURATION.match(line[0]), line) for line in lines]
    for _, group in groupby(timed, key=lambda pair: pair[0] is None):
        run = [((int(length[1]), int(length[2])), line) for length, line in group if length]
        rises = [one < other for (one, _), (other, _) in pairwise(run) if one != other]
        # A timeline turns back once, at noon or midnight.
        if min(rises.count(True), rises.count(False)) > 1:
            yield run[0][1].start(), run[-1][1].end()


class _Line:
    """A line with single spaces and nothing masked, and the way back to the whole text."""

    def __init__(self, match: re.Match[str]) -> None:
        self._match = match
        self.text = " ".join(match[0].replace(GONE, "").replace(TAIL, "").split())
        self._offsets: list[int] = []

    def in_text(self, start: int, end: int) -> Offsets:
        if not self._offsets:
            runs = _VISIBLE.finditer(self._match.string, *self._match.span())
            visible = iter(offset for run in runs for offset in range(*run.span()))
            self._offsets = [-1 if letter == " " else next(visible) for letter in self.text]
        shown = [offset for offset in self._offsets[start:end] if offset >= 0]
        return (shown[0], shown[-1] + 1) if shown else (0, 0)


def _is_whole_scrap(line: str) -> bool:
    if len(line) > _LONGEST_CAPTION:
        return False
    line = line[len(_BULLET.match(line)[0]) :]  # type: ignore[index]
    if patterns.CAPTION.match(line) or patterns.POINTER.match(line) or _is_byline(line):
        return True
    if patterns.STAMP.match(line):
        return _has_no_prose(line)
    return any(credit.end() >= len(line) - 1 for credit in patterns.CREDIT.finditer(line))


def _is_byline(line: str) -> bool:
    byline = patterns.BYLINE.match(line)
    if (
        byline is None
        or len(line) > _LONGEST_HEADLINE
        or line.startswith(("'", "\u2019"), byline.end())
    ):
        return False
    has_role = not line.endswith(".") and patterns.ROLE.search(line[: byline.end() + 30])
    return bool(has_role) or _has_no_prose(line[byline.end() :])


def _has_no_prose(text: str) -> bool:
    words = (word.strip(",;:()|") for word in text.split())
    return all(patterns.AFTER_A_BYLINE.fullmatch(word) for word in words if word[:1].islower())


def _scraps_in(line: str) -> Iterator[Offsets]:
    """Yield the sentences of a line that are scraps. A whole article may be one line."""
    bounds = [0, *_sentence_ends(line), len(line)]
    for start, end in pairwise(bounds):
        sentence = line[start:end].rstrip()
        if len(sentence) > _LONGEST_CAPTION:
            continue
        if patterns.COPYRIGHT.match(sentence) and len(line) - start < _LONGEST_CAPTION / 2:
            yield start, len(line)
            return
        is_scrap = patterns.APPEAL.match(sentence) or patterns.COPYRIGHT.match(sentence)
        if (is_scrap or patterns.CAPTION.match(sentence)) and not patterns.REPORTED.search(
            sentence
        ):
            yield start, end
        elif credit := patterns.CREDIT.search(sentence):
            yield start + credit.start(), start + credit.end()


def _sentence_ends(line: str) -> Iterator[int]:
    for match in _STOP.finditer(line):
        word = match[1].lower()
        if match[2] != "." or not (word in ABBREVIATIONS or (len(word) == 1 and word.isalpha())):
            yield match.end()
