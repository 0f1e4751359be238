"""Phrases as they are compared and matched: in lower case, with all numbers alike."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from sys import intern
from typing import Any

from spacy.tokens import Token

# Stands for a number, however many tokens it has. No word in lower case can equal it.
NUMBER = "NUMBER"
Key = tuple[str, ...]


def word_key(token: Token) -> str:
    return NUMBER if token.like_num else intern(token.lower_)


def phrase_key(words: Iterable[str]) -> Key:
    """Return the words' keys with each run of numbers as one."""
    return tuple(word for last, word in pairwise(["", *words]) if not last == word == NUMBER)


def token_pattern(key: Sequence[str]) -> list[dict[str, Any]]:
    """Return a pattern for spaCy's Matcher, which also matches across a line break."""
    pattern: list[dict[str, Any]] = []
    for word in key:
        if pattern:
            pattern.append({"IS_SPACE": True, "OP": "?"})
        pattern.append({"LIKE_NUM": True, "OP": "+"} if word == NUMBER else {"LOWER": word})
    return pattern
