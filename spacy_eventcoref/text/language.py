"""Whether a text is plainly in another language than English."""

import re
from collections.abc import Sequence

from .markup import without_markup
from .spellings import shipped_spellings

_SAMPLED = 1_000
_WORD = re.compile(r"(?:https?://|www\.|[@#])\S+|([^\W\d_]{2,})")
# Frequent in English, and hardly words in any other language.
_ENGLISH = re.compile(
    r"\b(?:the|and|that|with|said|says|from|were|have|been|this|their|after|would|which)\b",
    re.IGNORECASE,
)
_WORDS_PER_ENGLISH = 25
_FEWEST_BYTES = 24
_MOST_KNOWN = 0.7
_MOST_KNOWN_IN_TITLE_CASE = 0.25
# How much likelier than English the language must be, in nats for each root of a byte.
_MARGIN = 3.0


class NotEnglishWarning(UserWarning):
    """A document is in another language, so no events were looked for in it."""


def other_language(text: str) -> str | None:
    """Return the language's code, or None for a text that may be English, even in part."""
    sample = without_markup(_sample(text))
    if len(_ENGLISH.findall(sample)) * _WORDS_PER_ENGLISH > sample.count(" "):
        return None
    # The model takes a second to load, so only what the word list does not know gets that far.
    words = [word for word in _WORD.findall(sample) if word]
    prose = " ".join(words)
    size = len(prose.encode("utf-8", "replace"))
    if size < _FEWEST_BYTES or _has_english_words(words):
        return None
    from py3langid import rank

    scores = dict(rank(prose))
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores["en"] > _MARGIN * size**0.5 else None


def _has_english_words(words: Sequence[str]) -> bool:
    """Return whether it is mostly known words, apart from names, which may be of any language."""
    plain = [word for word in words if not word.istitle()]
    known = sum(shipped_spellings().usual(word.lower()) is not None for word in plain or words)
    return known > (_MOST_KNOWN * len(plain) if plain else _MOST_KNOWN_IN_TITLE_CASE * len(words))


def _sample(text: str) -> str:
    """Return the text's start, middle and end."""
    if len(text) <= 3 * _SAMPLED:
        return text
    middle = len(text) // 2
    return " ".join((text[:_SAMPLED], text[middle : middle + _SAMPLED], text[-_SAMPLED:]))


def not_english(doc_id: str, language: str) -> str:
    """Return the warning for a document in this language."""
    return (
        f"The document {doc_id!r} is not English (it looks like {language!r}), so no events are "
        "looked for in it. Translate it first."
    )
