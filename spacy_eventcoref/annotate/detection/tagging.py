"""Between spans and the network's scores, in both directions."""

from collections.abc import Iterable

import numpy as np
from scipy.special import softmax
from spacy.tokens import Doc, Span

from ...records import TIMEML_CLASSES
from ..learning.loss import Scores, cross_entropy
from ..words.head import head_of
from .no_events import can_name_event, ends_company_name
from .tokens import word_positions

_OUTSIDE, _BEGIN, _INSIDE = range(3)
# A token's scores. Corpora that draw mentions in another way are fitted by the tags' scores plus
# a correction, so that they teach what events look like but not where our mentions end.
_TAGS, _CORRECTION, _CLASSES = slice(0, 3), slice(3, 6), slice(6, None)
N_OUTPUTS = 6 + len(TIMEML_CLASSES)
# Few tokens have a class, so the shared layers would otherwise serve the tags alone.
_CLASS_WEIGHT = 2


def find_mentions(doc: Doc, scores: Scores, threshold: float) -> list[Span]:
    positions = word_positions(doc).tolist()
    tags = softmax(scores[:, _TAGS], axis=1)
    bounds: list[tuple[int, int]] = []
    for row in np.flatnonzero(1 - tags[:, _OUTSIDE] > threshold).tolist():
        start, end = _hyphenated_word(doc, positions[row])
        continues = row and tags[row, _INSIDE] > tags[row, _BEGIN]
        if bounds and bounds[-1][1] > (min(start, positions[row - 1]) if continues else start):
            start = bounds.pop()[0]
        bounds.append((start, end))
    mentions = []
    for start, end in bounds:
        words = [token for token in doc[start:end] if any(map(str.isalnum, token.text))]
        if len(words) > 1 and words[-1].tag_ == "DT":
            words.pop()
        if words:
            mentions.append(doc[words[0].i : words[-1].i + 1])
    return [span for span in mentions if can_name_event(span.text) and not ends_company_name(span)]


def _hyphenated_word(doc: Doc, i: int) -> tuple[int, int]:
    """The bounds of the word that token i is part of: spaCy cuts "break-in" into three."""

    def is_hyphen(j: int) -> bool:
        is_inner = 0 < j < len(doc) - 1 and doc[j].text == "-" and not doc[j + 1].is_space
        return is_inner and not (
            doc[j - 1].is_space or doc[j - 1].whitespace_ or doc[j].whitespace_
        )

    first = last = i
    while is_hyphen(first) or is_hyphen(first - 1):
        first -= 1
    while is_hyphen(last) or is_hyphen(last + 1):
        last += 1
    return first, last + 1


def classify(doc: Doc, spans: Iterable[Span], scores: Scores) -> list[str]:
    """The best class at each span's head."""
    best = np.zeros(len(doc), dtype=int)
    best[word_positions(doc)] = scores[:, _CLASSES].argmax(axis=1)
    return [TIMEML_CLASSES[best[head_of(span).i] if len(span) else 0] for span in spans]


def loss_and_gradient(
    doc: Doc, gold: Iterable[Span], scores: Scores, *, auxiliary: bool
) -> tuple[float, Scores]:
    """Cross-entropy of the tags, and of the classes where a gold span has one."""
    positions = word_positions(doc)
    tags, classes = np.full(len(doc), _OUTSIDE), np.full(len(doc), -1)
    for span in gold:
        tags[span.start], tags[span.start + 1 : span.end] = _BEGIN, _INSIDE
        if span.label_ in TIMEML_CLASSES:
            classes[span.start : span.end] = TIMEML_CLASSES.index(span.label_)

    gradient = np.zeros_like(scores)
    tag_scores = scores[:, _TAGS] + auxiliary * scores[:, _CORRECTION]
    tag_loss, gradient[:, _TAGS] = cross_entropy(tag_scores, tags[positions])
    gradient[:, _CORRECTION] = auxiliary * gradient[:, _TAGS]
    class_loss, gradient[:, _CLASSES] = cross_entropy(scores[:, _CLASSES], classes[positions])
    gradient[:, _CLASSES] *= _CLASS_WEIGHT
    return tag_loss + _CLASS_WEIGHT * class_loss, gradient
