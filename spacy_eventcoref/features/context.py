"""What a feature function is given."""

from collections.abc import Callable
from typing import NamedTuple

from spacy.tokens import Span, Token

from .head import Word
from .lexicon import Lexicon


class MentionContext(NamedTuple):
    span: Span
    head: Token
    word: Word
    previous_mention: Word | None
    next_mention: Word | None
    lexicon: Lexicon | None


# None means that the mention does not have the feature.
Feature = Callable[[MentionContext], str | None]
