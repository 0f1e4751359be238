"""Ordinary case for sentences in capitals, title case or lower case, which parsers misread."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .spellings import (
    ABBREVIATIONS,
    BEFORE_MONTHS,
    COMPANY_SUFFIXES,
    FUNCTION_WORDS,
    shipped_spellings,
)

_Word = re.Match[str]
# Tickers, addresses and initials are matched only to be passed over.
_WORD = re.compile(
    r"<[^\s<>]{1,20}>|\((?i:nyse|nasdaq|amex|lse|tsx|asx|otc) ?: ?[\w.]{1,10}\)|(?i:https?://|www\.)\S+"
    r"|[$#@][^\W\d]\w*|[^\W\d]\w*(?:[.&@]\w+)+|(\w+)"
)
_STOP = re.compile(r"(?<!\w)(\w*)([.!?])[\"')\]]* ")
_NUMBER_WITH_UNIT = re.compile(r"\d+(?:st|nd|rd|th|s|bn|bln|mln|mn|km|kg|am|pm|yo)")
_SMALL_INITIALS = re.compile(r"(?<![\w.])(?![ap]\.m|e\.g|i\.e)(?:[a-z]\.){2,4}(?!\w)")
_SMALL_VERB = re.compile(r" (?:is|are|was|were|has|have|had|will) ")
_CONTRACTIONS = frozenset(("s", "t", "d", "l", "m", "ll", "re", "ve"))
_LONGEST_NAME = 4
_LONGEST_ACRONYM = 3


def restore_case(text: str, breaks: Iterable[int] = ()) -> str:
    """Return the text with the same length, and each such sentence cased as prose would have it.

    `breaks` are the offsets at which a paragraph begins.
    """
    bounds = sorted({0, *breaks, *_sentence_starts(text), len(text)})
    sentences = [text[start:end] for start, end in pairwise(bounds)]
    if text.islower():
        if not _is_english(text):
            return text
        prose = _Prose([])
        cased = "".join(_recase(sentence, prose) for sentence in sentences)
        return _SMALL_INITIALS.sub(lambda match: match[0].upper(), cased)
    is_odd = [s.isupper() or _is_headline(s, is_first=i == 0) for i, s in enumerate(sentences)]
    if not any(is_odd):
        return text
    prose = _Prose(s for s, odd in zip(sentences, is_odd, strict=True) if not odd)
    return "".join(
        _recase(s, prose) if odd else s for s, odd in zip(sentences, is_odd, strict=True)
    )


class _Prose:
    """How a document's ordinary sentences spell their words."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self.small: set[str] = set()
        self.capitalised: dict[str, str] = {}
        # The words that begin a name, and the neighbours within one.
        self.first_in_name: set[str] = set()
        self.pairs: set[tuple[str, str]] = set()
        for sentence in sentences:
            self._read(_words(sentence))

    def _read(self, words: Sequence[_Word]) -> None:
        before = None
        for i, match in enumerate(words):
            word, key = match[0], match[0].lower()
            if word == key:
                self.small.add(key)
            if word == key or key in FUNCTION_WORDS:
                before = None
                continue
            # A dateline has in capitals what the rest of the text does not.
            if self.capitalised.get(key, "A").isupper():
                self.capitalised[key] = word
            if before and _are_adjacent(before, match):
                self.pairs.add((before[0].lower(), key))
            elif i and (word.istitle() or len(word) <= _LONGEST_ACRONYM):
                self.first_in_name.add(key)
            before = match


def _words(sentence: str) -> list[_Word]:
    return [match for match in _WORD.finditer(sentence) if match[1]]


def _are_adjacent(first: _Word, second: _Word) -> bool:
    return first.string[first.end() : second.start()] in (" ", "-")


def _sentence_starts(text: str) -> Iterator[int]:
    for match in _STOP.finditer(text):
        word = match[1].lower()
        if match[2] != "." or not (word in ABBREVIATIONS or (len(word) == 1 and word.isalpha())):
            yield match.end()


def _is_english(text: str) -> bool:
    words = [match[0] for match in _words(text) if match[0].isalpha()]
    return 2 * sum(shipped_spellings().usual(word) is not None for word in words) > len(words)


def _is_headline(sentence: str, *, is_first: bool) -> bool:
    """Return whether it is in title case. Further down, only a verb tells that from a long name."""
    words = [word.strip("\"'().,:;!?") for word in sentence.split()]
    if any(word.islower() and word.isalpha() and word not in FUNCTION_WORDS for word in words):
        return False
    # "Norvik Shipping is in Oslo" is prose.
    if sum(word[:1].isupper() for word in words) < 3 or _SMALL_VERB.search(sentence):
        return False
    inflected = (word.lower() for word in words[1:-1] if word.endswith(("s", "ed")))
    return is_first or any(map(shipped_spellings().is_verb, inflected))


def _recase(sentence: str, prose: _Prose) -> str:
    words = _words(sentence)
    in_names = _words_in_names(words, prose)
    in_capitals = sentence.isupper()
    spelt = [
        _spell(words, i, prose, is_in_name=i in in_names)
        # Elsewhere, "US" and "iPhone" are as their writer meant them.
        if in_capitals or match[0].istitle() or match[0].islower()
        else match[0]
        for i, match in enumerate(words)
    ]
    # A name or a dateline on a line of its own is no sentence.
    if len(words) < 2 or not any(word.islower() for word in spelt):
        return sentence
    if spelt[0].islower() and not any(map(str.isalnum, sentence[: words[0].start()])):
        spelt[0] = spelt[0][0].upper() + spelt[0][1:]
    letters = list(sentence)
    for match, word in zip(words, spelt, strict=True):
        # Some letters, such as the German sharp s, change in number with their case.
        if len(word) == len(match[0]) and word.casefold() == match[0].casefold():
            letters[match.start() : match.end()] = word
    return "".join(letters)


def _words_in_names(words: Sequence[_Word], prose: _Prose) -> set[int]:
    """Return the indices of the words that their neighbours show to be part of a name."""
    known, keys = shipped_spellings(), [match[0].lower() for match in words]
    found = set()
    for i in range(1, len(words)):
        pair = keys[i - 1], keys[i]
        if _are_adjacent(words[i - 1], words[i]) and (pair in prose.pairs or known.is_name(*pair)):
            found |= {i - 1, i}
        if keys[i] in COMPANY_SUFFIXES and not words[i].string.startswith("-", words[i].end()):
            found.add(i)
            for j in range(i - 1, max(i - 1 - _LONGEST_NAME, -1), -1):
                is_outside = keys[j] in FUNCTION_WORDS or (j < i - 1 and known.is_verb(keys[j]))
                if is_outside or not _are_adjacent(words[j], words[j + 1]):
                    break
                found.add(j)
    return found


def _spell(words: Sequence[_Word], i: int, prose: _Prose, *, is_in_name: bool) -> str:
    match = words[i]
    word, key, sentence = match[0], match[0].lower(), match.string
    if not word.isalpha():
        return key if _NUMBER_WITH_UNIT.fullmatch(key) else word
    if key in _CONTRACTIONS and i and sentence[words[i - 1].end() : match.start()] == "'":
        return key
    if len(word) == 1 and key != "a":
        return word
    if key in FUNCTION_WORDS:
        return key
    if word == "WHO" and not i and "?" not in sentence:
        return word
    if key in ("may", "march") and not is_in_name:
        return key.capitalize() if _is_month(words, i) else key
    if key in prose.small and not is_in_name:
        return key
    usual = shipped_spellings().usual(key)
    if usual == key and not is_in_name and key not in prose.first_in_name:
        return key
    return word if word.istitle() else _as_name(word, usual, prose.capitalised.get(key))


def _is_month(words: Sequence[_Word], i: int) -> bool:
    before = words[i - 1][0].lower() if i else ""
    after = words[i + 1][0] if i + 1 < len(words) else ""
    is_dated = before in BEFORE_MONTHS or before.isdigit() or after[:1].isdigit()
    # "March" is seldom the verb unless a preposition follows, and "may" is seldom the month.
    return is_dated or (words[i][0].lower() == "march" and after.lower() not in FUNCTION_WORDS)


def _as_name(word: str, usual: str | None, in_prose: str | None) -> str:
    is_short = len(word) <= _LONGEST_ACRONYM
    if in_prose and (is_short or not (in_prose.isupper() and usual)):
        return in_prose
    if usual:
        return word.capitalize() if usual.islower() else usual
    return word if is_short or not re.search("[aeiouy]", word.lower()) else word.capitalize()
