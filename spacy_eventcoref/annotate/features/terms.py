"""The words that tell a document's story."""

from collections import Counter
from collections.abc import Iterable

from spacy.tokens import Doc, Token

from ..words.head import lemma_of, pos_of
from ..words.per_word import PerWord

_LEAD_TOKENS = 60


@PerWord
def _terms(token: Token) -> tuple[str, int, int]:
    """Return the lemma, its weight, and the word's length, which is 0 if it has no content."""
    has_content = not token.is_stop and any(map(str.isalnum, token.text))
    weight = 2 if pos_of(token) in ("PROPN", "NUM") else 1
    return lemma_of(token), weight, len(token) * has_content


def count_terms(doc: Doc) -> dict[str, int]:
    """Count content lemmas. Names and numbers count double, and so does the lead."""
    return count_terms_within(doc, [(0, len(doc))])[0]


def count_terms_within(doc: Doc, bounds: Iterable[tuple[int, int]]) -> list[dict[str, int]]:
    """Return what each range of tokens adds to the document's counts."""
    # In Chinese, one character is a word.
    shortest = 2 if doc.vocab.writing_system.get("has_letters", True) else 1
    terms, parts = _terms(doc), []
    for start, end in bounds:
        counts: Counter[str] = Counter()
        for i, (lemma, weight, length) in enumerate(terms[start:end], start):
            if length >= shortest:
                counts[lemma] += 2 * weight if i < _LEAD_TOKENS else weight
        parts.append(dict(counts))
    return parts
