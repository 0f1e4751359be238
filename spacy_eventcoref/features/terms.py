"""The words that tell a document's story."""

from collections import Counter

from spacy.tokens import Doc

from .head import lemma_of, pos_of

_LEAD_TOKENS = 60


def count_terms(doc: Doc) -> dict[str, int]:
    """Count content lemmas. Names and numbers count double, and so does the lead."""
    counts: Counter[str] = Counter()
    # In Chinese, one character is a word.
    shortest = 2 if doc.vocab.writing_system.get("has_letters", True) else 1
    for token in doc:
        if not token.is_stop and len(token) >= shortest and any(map(str.isalnum, token.text)):
            weight = 2 if pos_of(token) in ("PROPN", "NUM") else 1
            counts[lemma_of(token)] += 2 * weight if token.i < _LEAD_TOKENS else weight
    return dict(counts)
