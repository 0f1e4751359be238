"""How well predicted mentions agree with gold ones."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .metrics import Score, ratio


class Located(Protocol):
    """A mention's offsets and class, whether it is gold or predicted."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def label(self) -> str: ...


def match_mentions(gold: Sequence[Located], predicted: Sequence[Located]) -> dict[int, int]:
    """Pair overlapping mentions one to one, the best overlap first: predicted -> gold."""
    order = sorted(range(len(gold)), key=lambda g: gold[g].start)
    starts = [gold[g].start for g in order]
    longest = max((mention.end - mention.start for mention in gold), default=0)
    pairs = []
    for p, guess in enumerate(predicted):
        for g in order[bisect_left(starts, guess.start - longest) : bisect_left(starts, guess.end)]:
            shared = min(guess.end, gold[g].end) - max(guess.start, gold[g].start)
            if shared > 0:
                together = max(guess.end, gold[g].end) - min(guess.start, gold[g].start)
                pairs.append((-shared / together, p, g))
    matches: dict[int, int] = {}
    matched_gold = set()
    for _, p, g in sorted(pairs):
        if p not in matches and g not in matched_gold:
            matches[p] = g
            matched_gold.add(g)
    return matches


@dataclass
class MentionCounts:
    """Totals over documents. Classes count where a matched gold mention has one."""

    gold: int = 0
    predicted: int = 0
    overlapping: int = 0
    exact: int = 0
    with_class: int = 0
    right_class: int = 0

    def add(self, gold: Sequence[Located], predicted: Sequence[Located]) -> dict[int, int]:
        """Count one document, and return its matches."""
        matches = match_mentions(gold, predicted)
        self.gold += len(gold)
        self.predicted += len(predicted)
        self.overlapping += len(matches)
        for p, g in matches.items():
            self.exact += (gold[g].start, gold[g].end) == (predicted[p].start, predicted[p].end)
            self.with_class += bool(gold[g].label)
            self.right_class += bool(gold[g].label) and gold[g].label == predicted[p].label
        return matches

    def scores(self) -> dict[str, Score]:
        """Return recall and precision by overlap and by exact span."""
        found = {"overlap": self.overlapping, "exact": self.exact}
        return {k: Score(ratio(n, self.gold), ratio(n, self.predicted)) for k, n in found.items()}

    @property
    def class_accuracy(self) -> float | None:
        return self.right_class / self.with_class if self.with_class else None
