"""cdec's synchronous grammars.

[X_3] ||| [X_7,1] de [X_0,2] ||| [2] of [1] ||| EgivenF=0.6931 Rule=1
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from .grammar import FEATURES, UNLABELLED, Rule

# What cdec or its language model would take for a mark, in a grammar or in a line of input.
_MARK = re.compile(
    r"""\|\|\| | ^\[.+\]$ | ^\*EPS\*$ | ^<(/?s|unk)>$ | ^<(seg|Seg|SEG) | </seg>
    | ^\(\(\(' | ^\{"rules": """,
    re.VERBOSE,
)
_WORD_ESCAPES = str.maketrans(
    {"<": "&lt;", ">": "&gt;", **{mark: f"&#{ord(mark)};" for mark in "|[]*({"}}
)
_LABEL_ESCAPES = str.maketrans({mark: f"&#{ord(mark)};" for mark in "&,[]"})
# cdec's own names for a sentence and for any phrase. Prefixes keep labels from clashing with them.
_SENTENCE, _PHRASE = "S", "X"
_LABELLED, _OPEN_GAP = "X_", "G_"


@lru_cache(maxsize=2**16)
def escape_word(word: str) -> str:
    """Return the word, with XML escapes if cdec would take it for a mark."""
    return word.translate(_WORD_ESCAPES) if _MARK.search(word) else word


def format_rule(rule: Rule, backoff: bool) -> str:
    gap = _OPEN_GAP if backoff else _LABELLED
    source = (
        escape_word(s) if isinstance(s, str) else f"[{_symbol(rule.labels[s], gap)},{s}]"
        for s in rule.source
    )
    target = (escape_word(s) if isinstance(s, str) else f"[{s}]" for s in rule.target)
    features = (
        f"{name}={value:.5g}" for name, value in zip(FEATURES, rule.values, strict=True) if value
    )
    return _line(_symbol(rule.labels[0]), " ".join(source), " ".join(target), " ".join(features))


def format_glue(labels: Iterable[str], backoff: bool) -> Iterator[str]:
    """Yield the rules that make a sentence a row of phrases with any labels.

    With `backoff`, they also let any phrase fill any gap.

    cdec drops cycles of unary rules, so labels cannot rewrite as each other. Gaps get symbols of
    their own instead, which rewrite as their label or, at a cost, as any phrase.
    """
    yield _unary(_SENTENCE, _PHRASE)
    yield _line(_SENTENCE, f"[{_SENTENCE},1] [{_PHRASE},2]", "[1] [2]", "Glue=1")
    for label in sorted(set(labels) - {UNLABELLED}):
        yield _unary(_PHRASE, _symbol(label))
        if backoff:
            yield _unary(_symbol(label, _OPEN_GAP), _symbol(label))
            yield _unary(_symbol(label, _OPEN_GAP), _PHRASE, "BackOff=1")


@lru_cache(maxsize=2**12)
def _symbol(label: str, prefix: str = _LABELLED) -> str:
    return _PHRASE if label == UNLABELLED else prefix + label.translate(_LABEL_ESCAPES)


def _unary(left: str, right: str, features: str = "") -> str:
    return _line(left, f"[{right},1]", "[1]", features)


def _line(left: str, *fields: str) -> str:
    return " ||| ".join((f"[{left}]", *filter(None, fields))) + "\n"
