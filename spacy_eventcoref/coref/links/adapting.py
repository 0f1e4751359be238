"""Add trees to a fitted scorer, so that it learns from a few corrections and keeps the rest."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ...errors import BadInputError
from ...records import DocumentRecord
from ..model import UNKNOWN
from .affinity import pair_keys
from .boosting import grow_forest
from .forest import forest
from .matrices import Floats
from .passes import ForestColumns, SecondPass, log_odds
from .scorer import Scorer
from .table import MentionTable

_TREES, _RATE = 60, 0.1
# A correction counts as much as so many of the pairs that the user left alone.
_CORRECTION_WEIGHT = 10


class Verdict(NamedTuple):
    """Whether two sets of mentions are one event. Mentions are counted through the documents."""

    first: Sequence[int]
    second: Sequence[int]
    corefer: bool


class Lesson(NamedTuple):
    """Some documents, and a user's verdicts on their mentions."""

    documents: Sequence[DocumentRecord]
    verdicts: Sequence[Verdict]


def adapt(scorer: Scorer, lessons: Iterable[Lesson]) -> Scorer:
    """Return the scorer with more trees in its second pass.

    Corrections are all mistakes, and alone would teach it to reverse every decision. So the other
    pairs in their documents are examples too, with the scorer's own chances as their truths.
    """
    parts = [_examples(scorer, lesson) for lesson in lessons]
    if not any(weights.any() for _, _, weights in parts):
        raise BadInputError(
            "No correction has anything to teach. Merge or detach events that `links` compares."
        )
    names = scorer.second.attrs["names"]
    columns = {name: np.concatenate([part[0][name] for part in parts]) for name in names}
    truths, weights = (np.concatenate(each) for each in list(zip(*parts, strict=True))[1:])
    odds, is_judged = log_odds(scorer.second, columns), weights > 0
    truths, weights = np.where(is_judged, truths, expit(odds)), np.where(is_judged, weights, 1)
    added = grow_forest(columns, truths, weights, trees=_TREES, rate=_RATE, start=odds)
    arrays = (
        np.concatenate([scorer.second.attrs[name], added.attrs[name]])
        for name in ("features", "thresholds", "values")
    )
    return scorer._replace(second=forest(names, *arrays))


def _examples(scorer: Scorer, lesson: Lesson) -> tuple[ForestColumns, Floats, Floats]:
    """Return the columns, truths and weights of the pairs that the second pass scores.

    A pair without a verdict has the weight 0.
    """
    size = sum(len(document.mentions) for document in lesson.documents)
    table = MentionTable(lesson.documents, [UNKNOWN] * size)
    second = SecondPass(table, scorer.first)
    a, b = second.pairs
    place = {frozenset(pair): n for n, pair in enumerate(zip(a.tolist(), b.tolist(), strict=True))}
    truths, weights = np.zeros((2, len(a)), np.float32)
    for first, other, corefer in lesson.verdicts:
        rows = (table.row_of[list(side)].tolist() for side in (first, other))
        judged = list({place[p] for p in map(frozenset, product(*rows)) if p in place})
        truths[judged], weights[judged] = corefer, _CORRECTION_WEIGHT / max(1, len(judged))
    columns = second.columns(a, b) | scorer.affinities.look_up(pair_keys(table, a, b))
    return columns, truths, weights
