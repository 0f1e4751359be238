"""Titles for documents and stories, taken from their own words."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ..records import InputDocument

_OPENING_CHARACTERS = 2000
_OPENING_LINES = 6
_LONGEST = 110
# Below this, a title gains nothing by being short.
_HEADLINE_WORDS = 8
_STEM = 3
_SITE_NAME = re.compile(r"(?<=.{30}) [-|] .*")
_WORD = re.compile(r"[^\W\d_]{2,}")
# What a web page has above its headline: an address, or a short line with a time stamp.
_PAGE_HEADER = re.compile(
    r"https?\s?:|www\s?\.|(?=.{,70}$)((published|posted|updated)\b.*\d|.*\d{4}\b.*\d\s?:\s?\d\d)",
    re.IGNORECASE,
)


def document_title(text: str, given: str | None = None) -> str:
    """Return the given title, or else the first line that reads like a headline."""
    if given and given.strip():
        return " ".join(given.split())
    opening = text.lstrip()[:_OPENING_CHARACTERS].splitlines()
    lines = [" ".join(line.split()) for line in opening if line.strip()][:_OPENING_LINES]
    title = next(filter(_is_headline, lines), lines[0] if lines else "")
    if len(title) > _LONGEST:
        title = _SITE_NAME.sub("", title)
    if len(title) <= _LONGEST:
        return title
    whole_words = title[:_LONGEST].rpartition(" ")[0]
    return (whole_words if len(whole_words) > _LONGEST // 2 else title[:_LONGEST]) + "…"


def _is_headline(line: str) -> bool:
    words = _WORD.findall(line)
    # Chinese and Japanese put no spaces between words.
    is_unspaced = not line.isascii() and any(len(word) >= 6 for word in words) and " " not in line
    return (len(words) >= 3 or is_unspaced) and not _PAGE_HEADER.match(line)


def story_headlines(
    members: Sequence[tuple[str, InputDocument]],
    deeds: Mapping[str, str],
    outdated: Collection[str | None] = (),
) -> dict[str, str]:
    """Return, for each story, the title of one of its documents.

    It shares most words with what `deeds` says happened, and is otherwise the most typical.
    The ids that are `outdated` come last, so that no old toll stands above the present one.
    """
    documents: dict[str, list[InputDocument]] = {}
    holders: dict[str, Counter[str]] = {}
    for story, document in members:
        documents.setdefault(story, []).append(document)
        opening = f"{document.title or ''} {document.text[:_OPENING_CHARACTERS]}"
        holders.setdefault(story, Counter()).update(_words(opening))
    stories_with = Counter(word for words in holders.values() for word in words)

    def merit(story: str, document: InputDocument) -> tuple[bool, int, float, str]:
        title = document_title(document.text, document.title)
        words = _words(title)
        weight = math.fsum(
            holders[story][word] * math.log((1 + len(documents)) / (stories_with[word] or 1))
            for word in words
        )
        is_cut = title.endswith("…")
        typicality = weight / max(len(words), _HEADLINE_WORDS) / (1 + is_cut)
        shared = len(_stems(title) & _stems(deeds.get(story, "")))
        return document.id not in outdated, shared, typicality, title

    return {story: max(merit(story, each) for each in own)[-1] for story, own in documents.items()}


def _stems(text: str) -> set[str]:
    """Return the numbers, and the beginnings of all but the shortest words: "buys" is "buy"."""
    stems = {word[:_STEM] for word in _words(text) if len(word) >= _STEM}
    return stems.union(re.findall(r"\d+", text))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
