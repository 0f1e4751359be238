"""A mention as the readers of its facts take it."""

from collections.abc import Mapping
from typing import NamedTuple

from spacy.tokens import Span, Token


class Predicate(NamedTuple):
    """A mention with its head word, its FrameNet frame, and its arguments by PropBank role."""

    span: Span
    head: Token
    frame: str | None
    arguments: Mapping[str, Span]
