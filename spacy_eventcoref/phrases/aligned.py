"""Phrases from a parallel corpus: the contiguous spans that are aligned with each other."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import EventCorefError
from .concordance import SPLIT, context_of

MAX_WORDS = 10
TARGET, SOURCE = 0, 1
_SIDES = {"target": (TARGET,), "source": (SOURCE,), "both": (TARGET, SOURCE)}


class SentencePair(NamedTuple):
    """A sentence, its translation, and their links as (source, target) positions."""

    source: Sequence[str]
    target: Sequence[str]
    links: Sequence[tuple[int, int]] = ()


class SpanPair(NamedTuple):
    source_start: int
    source_end: int
    target_start: int
    target_end: int


def find_sides(name: str) -> tuple[int, ...]:
    if name not in _SIDES:
        raise EventCorefError(f"There is no side '{name}'. Choose one of {', '.join(_SIDES)}.")
    return _SIDES[name]


def aligned_spans(pair: SentencePair, max_words: int) -> Iterator[SpanPair]:
    """Yield the tight pairs of spans.

    No link leaves such a pair, and both its spans begin and end with linked words.
    """
    sources: list[list[int]] = [[] for _ in pair.target]
    first_target, last_target = [len(pair.target)] * len(pair.source), [-1] * len(pair.source)
    for source, target in pair.links:
        sources[target].append(source)
        first_target[source] = min(first_target[source], target)
        last_target[source] = max(last_target[source], target)
    for start in range(len(pair.target)):
        if not sources[start]:
            continue
        low, high = len(pair.source), 0
        for end in range(start + 1, min(start + max_words, len(pair.target)) + 1):
            if not (linked := sources[end - 1]):
                continue
            low, high = min(low, *linked), max(high, max(linked) + 1)
            if high - low > max_words or min(first_target[low:high]) < start:
                break
            if max(last_target[low:high]) < end:
                yield SpanPair(low, high, start, end)


def phrase_text(pair: SentencePair, span: SpanPair, sides: Iterable[int]) -> str:
    """Return the span's words on these sides, as a concordance has them."""
    parts = (_side(pair, span, side) for side in sides)
    return SPLIT.join(" ".join(words[start:end]) for words, start, end in parts)


def context_text(
    pair: SentencePair, span: SpanPair, sides: Iterable[int], widths: Iterable[tuple[int, int]]
) -> str:
    """Return the words around the span on these sides, as a concordance has them."""
    return SPLIT.join(
        context_of(*_side(pair, span, side), *width)
        for side, width in zip(sides, widths, strict=True)
    )


def _side(pair: SentencePair, span: SpanPair, side: int) -> tuple[Sequence[str], int, int]:
    if side == TARGET:
        return pair.target, span.target_start, span.target_end
    return pair.source, span.source_start, span.source_end
