"""Which rules can apply to a given text."""

from collections.abc import Sequence
from itertools import groupby

from .rules import GAPS, MAX_SYMBOLS, Side


class RuleFilter:
    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self._lengths = list(map(len, sentences))
        self._symbols = {*GAPS, *(word for sentence in sentences for word in sentence)}
        # For each n-gram and each sentence that has it, where it starts, from left to right.
        self._starts: dict[Side, dict[int, list[int]]] = {}
        for number, sentence in enumerate(sentences):
            for start in range(len(sentence)):
                for end in range(start + 1, min(start + MAX_SYMBOLS, len(sentence)) + 1):
                    found = self._starts.setdefault(tuple(sentence[start:end]), {})
                    found.setdefault(number, []).append(start)

    def matches(self, source: Side) -> bool:
        """Return whether one sentence has the side's words in order, and a word or more a gap."""
        if not self._symbols.issuperset(source):
            return False
        runs = [tuple(run) for is_gap, run in groupby(source, GAPS.__contains__) if not is_gap]
        starts = [self._starts.get(run, {}) for run in runs]
        for sentence in min(starts, key=len):
            # The earliest place for each run of words leaves the most room for the rest.
            earliest = int(source[0] in GAPS)
            for run, found in zip(runs, starts, strict=True):
                start = next((i for i in found.get(sentence, ()) if i >= earliest), None)
                if start is None:
                    break
                earliest = start + len(run) + 1
            else:
                if source[-1] not in GAPS or earliest <= self._lengths[sentence]:
                    return True
        return False
