"""The way between the offsets of a tidy text and those of the text as given."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ..records import Offsets


class Alignment(NamedTuple):
    """The stretches that both texts have: where each begins in either, and its length.

    `tails` counts the given characters after a stretch that belong to its last letter, such as an
    accent. Saved Docs hold all four.
    """

    starts: Sequence[int]
    given_starts: Sequence[int]
    lengths: Sequence[int]
    tails: Sequence[int]

    @classmethod
    def identity(cls, length: int) -> "Alignment":
        return cls((0,), (0,), (length,), (0,))

    def to_given(self, start: int, end: int) -> Offsets:
        """Return the given text's offsets for some of the tidy text."""
        own = bisect_right(self.starts, start) - 1
        # Most words lie inside one stretch.
        if own >= 0 and start < end < self.starts[own] + self.lengths[own]:
            shift = self.given_starts[own] - self.starts[own]
            return start + shift, end + shift
        start, end = self._move(start, end, self.starts, self.given_starts)
        last = max(bisect_left(self.given_starts, end) - 1, 0)
        ends_stretch = start < end == self.given_starts[last] + self.lengths[last]
        return start, end + self.tails[last] * ends_stretch

    def from_given(self, start: int, end: int) -> Offsets:
        """Return the tidy text's offsets for some of the given text."""
        return self._move(start, end, self.given_starts, self.starts)

    def _move(self, start: int, end: int, old: Sequence[int], new: Sequence[int]) -> Offsets:
        """Return the characters that both texts have, which may be none."""
        first, last = max(bisect_right(old, start) - 1, 0), max(bisect_left(old, end) - 1, 0)
        if start - old[first] >= self.lengths[first] and first < last:
            first += 1
        return (
            new[first] + min(max(start - old[first], 0), self.lengths[first]),
            new[last] + min(max(end - old[last], 0), self.lengths[last]),
        )
