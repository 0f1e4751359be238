"""What a feature function is given."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..words.head import Word
from ..words.lexicon import Lexicon


class SpanArgument(NamedTuple):
    """The words that fill a role, as a Span of their Doc.

    `head` is the word under a preposition, and `element` the role's name in the frame.
    """

    span: Span
    head: Token
    element: str | None


class Reading(NamedTuple):
    """A mention's frame, its arguments by role, and phrase categories by feature type."""

    frame: str | None
    arguments: Mapping[str, SpanArgument]
    categories: Mapping[str, str] = MappingProxyType({})

    @property
    def spans(self) -> dict[str, Span]:
        return {role: argument.span for role, argument in self.arguments.items()}


class MentionContext(NamedTuple):
    """All that a feature function may read of one mention."""

    span: Span
    head: Token
    word: Word
    previous_mention: Word | None
    next_mention: Word | None
    reading: Reading
    lexicon: Lexicon | None


# None means that the mention does not have the feature.
Feature = Callable[[MentionContext], str | None]
