"""Lexical weights (Koehn, Och and Marcu 2003): how well a span's words translate one by one."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..aligned import SentencePair, SpanPair
from ..concordance import Reals


def lexical_costs(pairs: Sequence[SentencePair], spans: Sequence[Sequence[SpanPair]]) -> Reals:
    """Return two rows, -log lex(target | source) and its reverse, with a column for each span.

    No link leaves a span, so a rule's cost is that of its whole span less those of its gaps.
    """
    mirrored = [SentencePair(t, s, [link[::-1] for link in links]) for s, t, links in pairs]
    sentences = zip(_running_costs(pairs), _running_costs(mirrored), spans, strict=True)
    costs = [
        (target[high] - target[low], source[end] - source[start])
        for target, source, found in sentences
        for start, end, low, high in found
    ]
    return np.array(costs).reshape(-1, 2).T


def _running_costs(pairs: Sequence[SentencePair]) -> list[list[float]]:
    """Return, for each sentence, the cost of the target words before each position."""
    sentences = list(map(_with_sources, pairs))
    joint = Counter((s, word) for words in sentences for word, sources in words for s in sources)
    totals = Counter(s for words in sentences for _, sources in words for s in sources)

    def cost(word: str, sources: list[str | None]) -> float:
        return -math.log(sum(joint[s, word] / totals[s] for s in sources) / len(sources))

    return [[0.0, *accumulate(cost(*word) for word in words)] for words in sentences]


def _with_sources(pair: SentencePair) -> list[tuple[str, list[str | None]]]:
    """Return each target word with the source words linked to it, or else the empty word."""
    sources: list[list[str | None]] = [[] for _ in pair.target]
    for source, target in sorted(set(pair.links)):
        sources[target].append(pair.source[source])
    return [(word, found or [None]) for word, found in zip(pair.target, sources, strict=True)]
