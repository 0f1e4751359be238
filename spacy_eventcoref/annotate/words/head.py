"""The word that a mention's features describe."""

from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Span, Token

from .lexicon import Lexicon, LexiconEntry

_WORDNET_POS = {"VERB": "v", "AUX": "v", "NOUN": "n", "PROPN": "n", "ADJ": "a"}
_PENN_PREFIXES = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "CD": "NUM"}


class Word(NamedTuple):
    """A token's base form, with its WordNet entry if it has one."""

    lemma: str
    entry: LexiconEntry | None

    @property
    def verb(self) -> str:
        """Return the verb behind a noun ("acquisition" -> "acquire"), or else the lemma."""
        return self.entry.verb if self.entry and self.entry.verb else self.lemma


def lemma_of(token: Token) -> str:
    """Return the lemma in lower case, or the word itself if the pipeline gives no lemmas."""
    return (token.lemma_ or token.text).lower()


def pos_of(token: Token) -> str:
    """Return the coarse part of speech, also where a pipeline gives Penn tags alone."""
    if token.pos_:
        return token.pos_
    return next((pos for tag, pos in _PENN_PREFIXES.items() if token.tag_.startswith(tag)), "")


@lru_cache(maxsize=10_000)
def look_up(lemma: str, pos: str, lexicon: Lexicon | None) -> Word:
    """Return the word under WordNet's base form and with its entry, if WordNet has it."""
    if lexicon is None or pos not in _WORDNET_POS:
        return Word(lemma, None)
    entry = lexicon.find(lemma, _WORDNET_POS[pos])
    # Taggers take the capitalised verbs of headlines for names, and leave them inflected.
    if entry is None and pos == "PROPN":
        entry = lexicon.find(lemma, "v")
    return Word(entry.word if entry else lemma, entry)


def head_of(span: Span) -> Token:
    """Return the span's syntactic head, or the word under it when that is a function word."""
    root = span.root
    if pos_of(root) in ("VERB", "NOUN", "PROPN", "ADJ"):
        return root
    # "in custody", "on trial"
    return next((token for token in reversed(span) if pos_of(token) in ("VERB", "NOUN")), root)
