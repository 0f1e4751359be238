"""Find the mentions of a document's old text in its new one."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from ..records import MentionRecord, Offsets

_TOKEN = re.compile(r"\w+|\S")


def follow_mentions(
    old: str, new: str, places: Mapping[int, Offsets], mentions: Sequence[MentionRecord]
) -> dict[int, int]:
    """Return for some places in the old text the number of the mention that has their words now.

    A place whose words were rewritten has none, and no two places have the same.
    """
    before, after = (list(_TOKEN.finditer(text)) for text in (old, new))
    matcher = SequenceMatcher(None, [t[0] for t in before], [t[0] for t in after])
    shifts = {
        offset: after[j + n].start() - before[i + n].start()
        for i, j, size in matcher.get_matching_blocks()
        for n in range(size)
        for offset in range(*before[i + n].span())
    }
    moved = {
        key: (start + shifts[start], end + shifts[start])
        for key, (start, end) in places.items()
        if start in shifts
    }
    return match_mentions(moved, mentions)


def match_mentions(
    places: Mapping[int, Offsets], mentions: Sequence[MentionRecord]
) -> dict[int, int]:
    """Return for some places the number of the overlapping mention that fits best, each once."""
    fits = sorted(
        (abs(m.start - start) + abs(m.end - end), key, number)
        for key, (start, end) in places.items()
        for number, m in enumerate(mentions)
        if m.start < end and start < m.end
    )
    matched: dict[int, int] = {}
    for _, key, number in fits:
        if key not in matched and number not in matched.values():
            matched[key] = number
    return matched
