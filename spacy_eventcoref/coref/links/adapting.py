"""Add trees to a fitted scorer, so that it learns from a few corrections and keeps the rest."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ...errors import BadInputError
from ...records import DocumentRecord
from ..model import UNKNOWN
from .boosting import grow_forest
from .forest import forest
from .matrices import Floats
from .passes import ForestColumns, SecondPass, log_odds
from .scorer import Scorer
from .table import MentionTable

_TREES, _RATE = 60, 0.1
# A correction counts as much as so many of the pairs that the user left alone.
_CORRECTION_WEIGHT = 20


class Lesson(NamedTuple):
    """Some documents, each mention's event as the user left it, and each correction's two sides.

    Mentions are counted through the documents.
    """

    documents: Sequence[DocumentRecord]
    events: Sequence[str]
    corrections: Sequence[Sequence[Sequence[int]]]


def adapt(scorer: Scorer, lessons: Iterable[Lesson]) -> Scorer:
    """Return the scorer with more trees in its second pass.

    Corrections are all mistakes, and alone would teach it to reverse every decision. So the other
    pairs of the same documents are examples too, whose scores should stay as they are.
    """
    parts = [_examples(scorer, lesson) for lesson in lessons]
    if not any((weights > 1).any() for _, _, weights in parts):
        raise BadInputError(
            "No correction has anything to teach. Merge or detach events that `links` compares."
        )
    names = scorer.second.attrs["names"]
    columns = {name: np.concatenate([part[0][name] for part in parts]) for name in names}
    truths, weights = (np.concatenate(each) for each in list(zip(*parts, strict=True))[1:])
    odds = log_odds(scorer.second, columns)
    truths = np.where(weights > 1, truths, expit(odds))
    added = grow_forest(columns, truths, weights, trees=_TREES, rate=_RATE, start=odds)
    arrays = (
        np.concatenate([scorer.second.attrs[name], added.attrs[name]])
        for name in ("features", "thresholds", "values")
    )
    return scorer._replace(second=forest(names, *arrays))


def _examples(scorer: Scorer, lesson: Lesson) -> tuple[ForestColumns, Floats, Floats]:
    """Return the columns, truths and weights of the pairs that the second pass scores."""
    table = MentionTable(lesson.documents, [UNKNOWN] * len(lesson.events))
    second = SecondPass(table, scorer.first)
    a, b = second.pairs
    place = {frozenset(pair): n for n, pair in enumerate(zip(a.tolist(), b.tolist(), strict=True))}
    events, weights = np.zeros(len(table.mentions), int), np.ones(len(a), np.float32)
    events[table.row_of] = np.unique(lesson.events, return_inverse=True)[1]
    for sides in lesson.corrections:
        rows = (table.row_of[list(side)].tolist() for side in sides)
        judged = list({place[p] for p in map(frozenset, product(*rows)) if p in place})
        weights[judged] += _CORRECTION_WEIGHT / max(1, len(judged))
    columns = scorer.columns(second, a, b)
    return columns, (events[a] == events[b]).astype(np.float32), weights
