"""Hiero rules (Chiang 2007): aligned spans, with smaller ones cut out as gaps."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..aligned import SentencePair, SpanPair

# Words and gaps. The gaps are numbered in the source's order.
Side = tuple[str | int, ...]
GAPS = _FIRST, _SECOND = 1, 2
MAX_SYMBOLS = 5
NO_GAP = -1


def sentence_rules(
    pair: SentencePair, spans: Sequence[SpanPair]
) -> Iterator[tuple[Side, Side, int, int, int]]:
    """Yield each rule's two sides, and the places in `spans` of the whole and of its two gaps.

    A source side has at most five symbols, no two gaps in a row, and a linked word.
    """
    source: Side = tuple(pair.source)
    target: Side = tuple(pair.target)
    linked = {position for position, _ in pair.links}
    linked_before = [0, *accumulate(position in linked for position in range(len(source)))]
    linked_in = [
        linked_before[span.source_end] - linked_before[span.source_start] for span in spans
    ]
    starting_at: list[list[tuple[int, SpanPair]]] = [[] for _ in source]
    for place, span in enumerate(spans):
        starting_at[span.source_start].append((place, span))

    def gaps(first_start: int, last_start: int, end: int) -> list[tuple[int, SpanPair]]:
        starts = starting_at[first_start : min(last_start + 1, end)]
        return [gap for found in starts for gap in found if gap[1].source_end <= end]

    for whole, (start, end, low, high) in enumerate(spans):
        if end - start <= MAX_SYMBOLS:
            yield source[start:end], target[low:high], whole, NO_GAP, NO_GAP
        for first, (start1, end1, low1, high1) in gaps(start, start + MAX_SYMBOLS - 1, end):
            if not (linked_left := linked_in[whole] - linked_in[first]):
                continue
            opening = (*source[start:start1], _FIRST)
            room = MAX_SYMBOLS - len(opening)
            if end - end1 <= room:
                translation = (*target[low:low1], _FIRST, *target[high1:high])
                yield opening + source[end1:end], translation, whole, first, NO_GAP
            for second, (start2, end2, low2, high2) in gaps(end1 + 1, end1 + room - 1, end):
                if start2 - end1 + end - end2 >= room or linked_in[second] == linked_left:
                    continue
                if low1 < low2:
                    to_last_gap = (*target[low:low1], _FIRST, *target[high1:low2], _SECOND)
                else:
                    to_last_gap = (*target[low:low2], _SECOND, *target[high2:low1], _FIRST)
                translation = to_last_gap + target[max(high1, high2) : high]
                side = (*opening, *source[end1:start2], _SECOND, *source[end2:end])
                yield side, translation, whole, first, second
