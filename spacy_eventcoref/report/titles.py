"""Titles for documents and stories, taken from their own words."""

import math
import re
from collections import Counter
from collections.abc import Sequence

_OPENING_CHARACTERS = 2000
_OPENING_LINES = 6
_LONGEST = 110
# Below this, a title gains nothing by being short.
_HEADLINE_WORDS = 8
_WORD = re.compile(r"[^\W\d_]{2,}")
# What a web page has above its headline: an address, or a short line with a time stamp.
_PAGE_HEADER = re.compile(
    r"https?\s?:|www\s?\.|(?=.{,70}$)((published|posted|updated)\b.*\d|.*\d{4}\b.*\d\s?:\s?\d\d)",
    re.IGNORECASE,
)


def document_title(text: str) -> str:
    """Return the first line that reads like a headline, not a date, a label or an address."""
    opening = text.lstrip()[:_OPENING_CHARACTERS].splitlines()
    lines = [" ".join(line.split()) for line in opening if line.strip()][:_OPENING_LINES]
    title = next(filter(_is_headline, lines), lines[0] if lines else "")
    if len(title) <= _LONGEST:
        return title
    whole_words = title[:_LONGEST].rpartition(" ")[0]
    return (whole_words if len(whole_words) > _LONGEST // 2 else title[:_LONGEST]) + "…"


def _is_headline(line: str) -> bool:
    words = _WORD.findall(line)
    # Chinese and Japanese put no spaces between words.
    is_unspaced = not line.isascii() and any(len(word) >= 6 for word in words) and " " not in line
    return (len(words) >= 3 or is_unspaced) and not _PAGE_HEADER.match(line)


def story_titles(stories_and_texts: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Return, for each story, the document title whose words are most typical of it."""
    titles: dict[str, list[str]] = {}
    holders: dict[str, Counter[str]] = {}
    for story, text in stories_and_texts:
        titles.setdefault(story, []).append(document_title(text))
        holders.setdefault(story, Counter()).update(_words(text[:_OPENING_CHARACTERS]))
    stories_with = Counter(word for words in holders.values() for word in words)

    def merit(story: str, title: str) -> tuple[float, str]:
        words = _words(title)
        weight = math.fsum(
            holders[story][word] * math.log((1 + len(titles)) / (stories_with[word] or 1))
            for word in words
        )
        is_cut = title.endswith("…")
        return weight / max(len(words), _HEADLINE_WORDS) / (1 + is_cut), title

    return {story: max(merit(story, title) for title in own)[1] for story, own in titles.items()}


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
