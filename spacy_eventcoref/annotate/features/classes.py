"""The paper's class features."""

from ..words.head import pos_of
from .context import Feature

_WORD_CLASSES = {
    "VERB": "VERB",
    "AUX": "VERB",
    "NOUN": "NOUN",
    "PROPN": "NOUN",
    "ADJ": "ADJECTIVE",
}

FEATURES: dict[str, Feature] = {
    "POS": lambda mention: mention.head.tag_ or mention.head.pos_ or None,
    "HWC": lambda mention: _WORD_CLASSES.get(pos_of(mention.head), "OTHER"),
    "EC": lambda mention: mention.span.label_ or None,
}
