"""The events that a sentence sets days or more apart from its own."""

from .flat import FARTHEST, FlatDoc

_UNITS = ("day", "night", "week", "month", "year", "decade")


def is_across_gap(doc: FlatDoc, i: int) -> bool:
    """Return whether a word is as "quake" is in "a day after the quake"."""
    for j in doc.before(i, FARTHEST):
        word = doc[j]
        if word.text in (",", ";"):
            break
        if word.lower in ("after", "before") and doc[j - 1].lemma in _UNITS:
            # "On Monday night after a quarrel" names no gap.
            return doc[j - 2].pos != "PROPN" and doc[j - 2].lower not in ("at", "last", "this")
    return False
