"""Semi-supervised training: the tag that a single word is clamped to."""

from spacy.tokens import Doc

from ..errors import EventCorefError
from .concordance import FREE

# Universal Dependencies' parts of speech. A tag's number is its place here.
POS_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
_NUMBERS = {pos: number for number, pos in enumerate(POS_TAGS)}


def pos_clamps(doc: Doc) -> list[int]:
    """Return, for each token, the tag that stands for its part of speech, or FREE."""
    if not doc.has_annotation("POS"):
        raise EventCorefError(
            "Clamping needs parts of speech. Use a pipeline that gives them, such as "
            "en_core_web_sm."
        )
    return [_NUMBERS.get(token.pos_, FREE) for token in doc]
