"""Words and their combinations as 64-bit keys. Saved weights depend on every value."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from ..features.head import look_up
from ..features.lexicon import shipped_lexicon

Keys = NDArray[np.uint64]
Positions = NDArray[np.intp]
NO_TOKEN = -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=50_000)
def word_keys(lemma: str, pos: str) -> tuple[int, ...]:
    """The lemma, part of speech, verb, whether it has one, synonyms and lexicographer file."""
    word = look_up(lemma, pos, shipped_lexicon())
    entry = word.entry
    facts = (
        word.lemma,
        pos,
        word.verb,
        str(bool(entry and entry.verb)),
        entry.first_sense_cluster if entry else word.lemma,
        entry.lexicographer_file if entry else "",
    )
    return tuple(map(get_string_id, facts))


def at(keys: Keys, positions: Positions) -> Keys:
    return np.where(positions == NO_TOKEN, np.uint64(0), keys[positions])


def join(first: Keys, *others: Keys) -> Keys:
    """One key for each combination. The arithmetic wraps around, as a hash should."""
    joined = first * _MIXER
    for part in others:
        joined = (joined + part) * _MIXER
    return joined


def columns(*keys: Keys) -> Keys:
    """Side by side, with the same value getting another key in each column."""
    return join(np.column_stack(keys), np.arange(len(keys), dtype=np.uint64))
