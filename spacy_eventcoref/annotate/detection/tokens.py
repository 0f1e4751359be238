"""A Doc's annotations as the integer arrays that the network reads.

Saved weights depend on every key and column here. A change needs a new architecture version.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..learning.keys import NO_TOKEN, Keys, Positions, at, columns, join, key_table, word_keys
from ..words.head import lemma_of, pos_of
from ..words.lexicon import shipped_lexicon
from ..words.per_word import PerWord

_CHILDREN = (("dobj", "attr", "acomp"), ("xcomp", "ccomp"), ("prt", "prep"))
_FRAME = ("dobj", "xcomp", "ccomp", "prt", "acomp", "attr", "auxpass", "oprd")
# The previous and the next word, the head, and the children above.
N_NEIGHBOURS = 3 + len(_CHILDREN)
_word_keys = PerWord(lambda token: word_keys(lemma_of(token), pos_of(token)))


class Tokens(NamedTuple):
    """A row for each token that is not white space."""

    lemmas: Keys
    # Keys of three kinds: frequent ones, ones that name a word, and conjunctions with a word.
    grammar: Keys
    words: Keys
    conjunctions: Keys
    # The token itself, then its neighbours.
    slots: Positions

    def in_parts(self, size: int) -> Iterator["Tokens"]:
        """Yield inputs that give the scores of `size` rows each, with the tokens they look at."""
        if len(self.slots) <= size:
            yield self
            return
        for start in range(0, len(self.slots), size):
            slots = self.slots[start : start + size]
            seen = np.unique(slots[slots != NO_TOKEN])
            yield Tokens(
                self.lemmas[seen],
                self.grammar[seen],
                self.words[seen],
                self.conjunctions[start : start + size],
                np.where(slots == NO_TOKEN, NO_TOKEN, np.searchsorted(seen, slots)),
            )


def word_positions(doc: Doc) -> Positions:
    """The index in the Doc of each row. White space must not stand between two words."""
    return np.flatnonzero(doc.to_array("IS_SPACE") == 0)


def read_tokens(docs: Sequence[Doc]) -> Tokens:
    """The rows of all the Docs, one after the other."""
    table = np.concatenate([_attributes(doc) for doc in docs])
    sentence = np.cumsum(table[:, 0] == 1)
    positions = np.flatnonzero(table[:, 1] == 0)
    head_offset, lower, tag, dep, shape, suffix, space = table[positions, 2:].T
    lemma, pos, verb, has_verb, synonyms, file = key_table(docs, _word_keys)[positions].T

    rows = np.arange(len(positions))
    row_at = np.full(len(table), NO_TOKEN)
    row_at[positions] = rows
    head = np.where(head_offset == 0, NO_TOKEN, row_at[positions + head_offset.astype(np.int64)])
    previous = np.where(np.diff(sentence[positions], prepend=-1) == 0, rows - 1, NO_TOKEN)
    following = np.where(np.diff(sentence[positions], append=-1) == 0, rows + 1, NO_TOKEN)

    def children(labels: Sequence[str]) -> Positions:
        label_keys = np.array([get_string_id(label) for label in labels], np.uint64)
        return rows[(dep[:, None] == label_keys).any(axis=1) & (head != NO_TOKEN)]

    def first_child(labels: Sequence[str]) -> Positions:
        found = np.full(len(rows), len(rows))
        candidates = children(labels)
        np.minimum.at(found, head[candidates], candidates)
        return np.where(found == len(rows), NO_TOKEN, found)

    obj, clause, particle = map(first_child, _CHILDREN)
    # A bit for each kind of complement that the word has.
    frame = np.zeros(len(rows), np.uint64)
    for bit, label in enumerate(_FRAME):
        frame[head[children([label])]] |= np.uint64(1 << bit)
    # Whether WordNet lists the word and the next as a phrase, or as the start of one.
    pairs = np.array([join(x, at(y, following)) for x in (lemma, lower) for y in (lemma, lower)])
    listed, codes = _phrases()
    places = np.searchsorted(listed, pairs) % len(listed)
    begins = (codes[places] * (listed[places] == pairs)).max(axis=0)
    phrase = join(begins, at(begins, previous))
    spacing = join(space, at(space, previous))
    return Tokens(
        lemmas=lemma,
        grammar=columns(tag, pos, dep, suffix, shape, file, has_verb, frame, phrase, spacing),
        words=columns(lemma, verb),
        conjunctions=columns(
            lower,
            verb,
            join(synonyms, pos),
            join(at(lemma, previous), lower),
            join(at(lower, previous), lower, at(lower, following)),
            join(verb, at(lower, particle)),
            join(phrase, tag, dep),
            join(at(pos, previous), at(dep, previous), lower, dep),
            *(join(lemma, keys) for keys in (pos, tag, dep, frame)),
            *(join(lemma, at(keys, following)) for keys in (lower, tag)),
            *(join(lemma, at(keys, obj)) for keys in (lemma, file)),
            join(lemma, at(lemma, head)),
            join(lemma, at(tag, clause)),
        ),
        slots=np.column_stack([rows, previous, following, head, obj, clause, particle]),
    )


def _attributes(doc: Doc) -> Keys:
    table: Any = doc.to_array(
        ["SENT_START", "IS_SPACE", "HEAD", "LOWER", "TAG", "DEP", "SHAPE", "SUFFIX", "SPACY"]
    )
    table[:1, 0] = 1
    return table


@lru_cache(maxsize=1)
def _phrases() -> tuple[Keys, Keys]:
    """The sorted keys of phrases' first two words, and codes for part of speech and length."""
    codes: dict[int, int] = {}
    for code, pos in enumerate("nv", start=1):
        phrases = [word.split("_") for word in shipped_lexicon().words(pos) if "_" in word]
        keys = [(get_string_id(words[0]), get_string_id(words[1])) for words in phrases]
        joined = join(*np.array(keys, np.uint64).reshape(-1, 2).T).tolist()
        for key, words in zip(joined, phrases, strict=True):
            codes[key] = max(codes.get(key, 0), code + 2 * (len(words) == 2))
    listed, found = np.array(sorted(codes.items()), np.uint64).T.copy()
    return listed, found
