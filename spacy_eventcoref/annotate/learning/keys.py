"""Words and their combinations as 64-bit keys. Saved weights depend on every value."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..words.head import look_up
from ..words.lexicon import shipped_lexicon
from ..words.per_word import PerWord

Keys = NDArray[np.uint64]
Positions = NDArray[np.intp]
NO_TOKEN = -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=20_000)
def word_keys(lemma: str, pos: str) -> bytes:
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
    return array("Q", map(get_string_id, facts)).tobytes()


def key_table(docs: Iterable[Doc], keys_of: PerWord[bytes]) -> Keys:
    """A row of `word_keys` for each token."""
    return np.frombuffer(b"".join(chain.from_iterable(map(keys_of, docs))), np.uint64).reshape(
        -1, 6
    )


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
