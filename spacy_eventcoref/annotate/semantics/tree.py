"""The dependency trees of some Docs as arrays. Shipped weights depend on every key here."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..learning.keys import NO_TOKEN, Keys, Positions, at, columns, join, key_table, word_keys
from ..words.head import lemma_of, pos_of
from ..words.per_word import PerWord

_COLUMNS: list[int | str] = [
    "HEAD",
    "IS_SPACE",
    "IS_PUNCT",
    "IS_STOP",
    "LOWER",
    "TAG",
    "DEP",
    "SHAPE",
    "SUFFIX",
]
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_COMPLEMENTS = ("dobj", "dative", "xcomp", "ccomp", "prt", "acomp", "attr", "auxpass", "oprd")
_CURRENCIES = ("dollar", "buck", "cent", "euro", "yen", "price")
# News has typographic quotes, and the training corpora have plain ones.
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_word_keys = PerWord(lambda token: word_keys(lemma_of(token).translate(_QUOTES), pos_of(token)))


def _attributes(doc: Doc) -> Keys:
    table: Any = doc.to_array(_COLUMNS)
    spellings = [_COLUMNS.index(name) for name in ("LOWER", "SHAPE", "SUFFIX")]
    for i in np.flatnonzero(doc.to_array("IS_ASCII") == 0).tolist():
        plain = (form.translate(_QUOTES) for form in (doc[i].lower_, doc[i].shape_, doc[i].suffix_))
        table[i, spellings] = np.array(list(map(get_string_id, plain)), np.uint64)
    return table


def is_among(keys: Keys, *strings: str) -> NDArray[np.bool_]:
    wanted = np.array([get_string_id(string) for string in strings], np.uint64)
    return np.asarray((keys[:, None] == wanted).any(axis=1))


class Tree:
    """Tokens are numbered through all the Docs. A sentence's root has the head NO_TOKEN."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        table: Any = np.concatenate([_attributes(doc) for doc in docs])
        offset, is_space, is_punct, is_stop, self.lower, self.tag, self.dep, shape, suffix = table.T
        facts_by_kind = key_table(docs, _word_keys).T
        self.lemma, self.pos, self.verb, _, self.synonyms, self.file = facts_by_kind
        self.doc_starts = np.cumsum([0, *map(len, docs)])

        tokens = np.arange(len(table))
        self.head = np.where(offset == 0, NO_TOKEN, tokens + offset.astype(np.int64))
        self.is_word = (is_space == 0) & (is_punct == 0)
        dependents = tokens[self.is_word & (self.head != NO_TOKEN)]
        self._children = dependents[np.argsort(self.head[dependents], kind="stable")]
        self._first = np.searchsorted(self.head[self._children], np.arange(len(table) + 1))
        self._visible = np.flatnonzero(is_space == 0)
        # Distances are counted without white space, so that line breaks do not stretch them.
        self.rank = np.cumsum(is_space == 0) - 1

        self.subject = self.first_child(*_SUBJECTS)
        self.object = self.first_child("dobj", "attr", "acomp")
        self.particle = self.first_child("prt")
        # What a preposition governs, or else the token itself.
        governed = self.first_child("pobj", "pcomp")
        self.content = np.where(governed == NO_TOKEN, tokens, governed)
        self.function_word: Keys = self.lower * is_stop
        self.marker = at(self.lower, self.first_child("mark", "aux", "case", "det"))
        # A bit for each kind of complement that the word has.
        self.valence = (self.subject != NO_TOKEN).astype(np.uint64)
        for bit, label in enumerate(_COMPLEMENTS, start=1):
            self.valence[self.first_child(label) != NO_TOKEN] |= np.uint64(1 << bit)
        self.kind = self._kinds()
        self.grammar = columns(
            *(self.tag, self.dep, self.kind, shape, suffix, self.function_word, self.marker),
            *(self.valence, join(self.tag, self.dep), at(self.lower, self.particle)),
        )

    def _kinds(self) -> Keys:
        """Money, another number, or else the word's lexicographer file."""
        money, number = (np.uint64(get_string_id(tag)) for tag in ("$", "CD"))
        kinds = np.where(self.tag == number, number, self.file)
        signs = np.flatnonzero((self.tag == money) & (self.head != NO_TOKEN))
        kinds[self.head[signs]] = kinds[self.tag == money] = money
        kinds[is_among(self.lemma, *_CURRENCIES)] = money
        return kinds

    def has_dep(self, tokens: Positions, *labels: str) -> NDArray[np.bool_]:
        return is_among(self.dep[tokens], *labels)

    def first_child(self, *labels: str) -> Positions:
        children = self._children[self.has_dep(self._children, *labels)]
        heads, first = np.unique(self.head[children], return_index=True)
        found = np.full(len(self.head), NO_TOKEN)
        found[heads] = children[first]
        return found

    def children(self, parents: Positions) -> tuple[Positions, Positions]:
        """The words under the parents, and before them which of the parents each belongs to."""
        counts = self._first[parents + 1] - self._first[parents]
        owners = np.repeat(np.arange(len(parents)), counts)
        within = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        return owners, self._children[self._first[parents][owners] + within]

    def beside(self, tokens: Positions, step: int) -> Positions:
        """The token so many places further on in the same Doc, white space aside."""
        padded = np.append(self._visible, NO_TOKEN)
        found = padded[np.clip(self.rank[tokens] + step, -1, len(self._visible))]
        docs = np.searchsorted(self.doc_starts, [tokens, found], side="right")
        return np.where(docs[0] == docs[1], found, NO_TOKEN)
