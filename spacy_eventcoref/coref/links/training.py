"""Fit the scorer of `links` to annotated collections.

Each later stage learns from what the stage before it says of stories that it has not seen.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from thinc.api import Model

from ...errors import EventCorefError
from ..calibration import true_confidences
from .affinity import fit_affinities, pair_keys
from .annotated import Annotated
from .boosting import best_columns, grow_forest
from .candidates import Pairs
from .comparison import compare
from .confidence import describe_links
from .conflicts import Conflicts
from .forest import mean_forest
from .linkage import DEFAULT_THRESHOLD, link
from .matrices import Floats, Rows
from .merging import MEAN, SURE, ScoredPairs, describe_merges, kept_values, make_events
from .passes import FIRST_PASS, ForestColumns, SecondPass, log_odds
from .scorer import Scorer

_HALVES = (0, 1)
_MOST_CANDIDATES = 400_000
# How many missed links a wrong one is as bad as. Passing mentions, deep in whole articles, add
# little to a table of what happened, and a stray among them spoils an event.
_WRONG_LINK, _WRONG_LINK_IN_PASSING = 1.3, 5.0
_LEAD_SENTENCES = 2
_FEWEST_MERGES = 200
# The first pass sees every candidate, so its columns are most of the cost of linking.
_FIRST_COLUMNS = 36
# These decide few pairs, and those are the look-alikes that must not inherit from each other.
_ALWAYS_FIRST = (
    *(f"participants:{name}" for name in ("parties", "roles", "anyone", "arguments", "names")),
    *("participants:parties_in_document", "numbers:numbers", "place:places", "time:days"),
)


class _Examples(NamedTuple):
    """The labelled pairs of all collections. `source` is the number of each one's collection."""

    columns: ForestColumns
    truths: Floats
    weights: Floats
    stories: Rows
    source: Rows
    a: Rows
    b: Rows

    def grow(self, trees: int, rate: float, *, without_half: int | None = None) -> Model:
        """Return a forest fitted to all stories, or without the even (0) or the odd (1) ones."""
        kept = self.stories % 2 != without_half
        # With a single story there is nothing to hold out.
        kept |= len(np.unique(self.truths[kept])) < 2
        columns = {name: values[kept] for name, values in self.columns.items()}
        return grow_forest(columns, self.truths[kept], self.weights[kept], trees=trees, rate=rate)


def _examples(
    collections: Sequence[Annotated],
    parts: Sequence[tuple[int, Pairs, ForestColumns]],
) -> _Examples:
    """Return the pairs of all parts with their truths and weights."""
    rows = []
    for number, (a, b), _ in parts:
        each = collections[number]
        rows.append((*each.judge(a, b), each.stories[a], np.full(len(a), number), a, b))
    columns = {name: np.concatenate([part[2][name] for part in parts]) for name in parts[0][2]}
    examples = _Examples(columns, *map(np.concatenate, zip(*rows, strict=True)))
    if len(np.unique(examples.truths)) < 2:
        raise EventCorefError(
            "Training needs mentions that corefer and mentions that do not. "
            'Give the mentions of one event the same "event".'
        )
    return examples


def fit(
    collections: Sequence[Annotated],
    *,
    held_out: Collection[int] = (),
) -> Scorer:
    """Return a scorer fitted to the collections, less the stories `held_out`."""
    firsts = _grow_firsts(collections, held_out)
    parts = _second_parts(collections, firsts, held_out, all_candidates=False)
    truths = np.concatenate([collections[number].judge(*pairs)[0] for number, pairs, _ in parts])
    if len(np.unique(truths)) < 2:
        # The first pass has left nothing to tell apart.
        parts = _second_parts(collections, firsts, held_out, all_candidates=True)
    examples = _examples(collections, parts)
    keys = [pair_keys(collections[number].table, *pairs) for number, pairs, _ in parts]
    every_key = np.concatenate([part[name] for name in keys[0] for part in keys])
    errors = examples.truths - expit(examples.columns[FIRST_PASS])
    affinities, left_out = fit_affinities(
        every_key, np.tile(examples.stories, len(keys[0])), np.tile(errors, len(keys[0]))
    )
    examples.columns.update(zip(keys[0], left_out.reshape(len(keys[0]), -1), strict=True))
    graphs = _score_unseen(len(collections), examples)
    merging = _grow_merging(collections, graphs)
    confidence = _calibrate(collections, graphs, merging)
    return Scorer(mean_forest(firsts), examples.grow(300, 0.06), confidence, affinities, merging)


def _grow_firsts(collections: Sequence[Annotated], held_out: Collection[int]) -> list[Model]:
    """Return a first forest for each half of the stories, on the columns that help most."""
    labelled = [each.labelled(each.candidates, held_out) for each in collections]
    # Most candidates are plainly different events, and a share of those teaches as much as all.
    share = min(1, _MOST_CANDIDATES / max(1, sum(len(a) for a, _ in labelled)))
    parts, random = [], np.random.default_rng(0)
    for number, (each, (a, b)) in enumerate(zip(collections, labelled, strict=True)):
        kept = (each.judge(a, b)[0] > 0) | (random.random(len(a)) < share)
        parts.append((number, (a[kept], b[kept]), dict(compare(each.table, a[kept], b[kept]))))
    examples = _examples(collections, parts)
    examples.weights[examples.truths == 0] /= share
    best = best_columns(examples.columns, examples.truths, examples.weights, _FIRST_COLUMNS)
    kept_columns = {n: v for n, v in examples.columns.items() if n in best or n in _ALWAYS_FIRST}
    examples = examples._replace(columns=kept_columns)
    return [examples.grow(70, 0.15, without_half=half) for half in _HALVES]


def _second_parts(
    collections: Sequence[Annotated],
    firsts: Sequence[Model],
    held_out: Collection[int],
    *,
    all_candidates: bool,
) -> list[tuple[int, Pairs, ForestColumns]]:
    """Return the second pass's pairs and columns, each from a first forest that has not seen it."""
    parts = []
    for number, each in enumerate(collections):
        for half, first in zip(_HALVES, firsts, strict=True):
            if (each.stories % 2 == half).any():
                second = SecondPass(each.table, first, each.candidates)
                a, b = each.labelled(each.candidates if all_candidates else second.pairs, held_out)
                pairs = a[each.stories[a] % 2 == half], b[each.stories[a] % 2 == half]
                parts.append((number, pairs, second.columns(*pairs)))
    return parts


def _score_unseen(count: int, examples: _Examples) -> list[ScoredPairs]:
    """Return each collection's labelled pairs, scored by a forest that has not seen their story."""
    odds = [
        log_odds(examples.grow(100, 0.15, without_half=half), examples.columns) for half in _HALVES
    ]
    scores = expit(np.where(examples.stories % 2 == 0, *odds))
    a, b, values = examples.a, examples.b, kept_values(examples.columns)
    parts = starmap(slice, pairwise(np.searchsorted(examples.source, np.arange(count + 1))))
    return [ScoredPairs(a[own], b[own], scores[own], values[:, own]) for own in parts]


def _grow_merging(collections: Sequence[Annotated], graphs: Sequence[ScoredPairs]) -> Model | None:
    """Return the forest that merges events, or None if there is too little to learn it from."""
    described, rights, wrongs = [], [], []
    for each, pairs in zip(collections, graphs, strict=True):
        a, b, chances, _ = pairs
        truths = each.judge(a, b)[0]
        wrong_in_groups = (1 - truths) * ~each.have_chains(a, b)
        # Events as they are before the first round, and as they are near the last.
        for bar in (SURE, 0.5):
            roots = link(
                each.table.known.tolist(), a, b, chances, bar, Conflicts(each.table.profiles)
            )
            _, _, averaging, columns = describe_merges(each.table, roots, pairs)
            weights = each.weight * columns["size_low"] ** 0.5 * columns["size_high"] ** 0.25
            described.append(columns)
            rights.append(weights * (averaging @ truths))
            is_passing = columns["earliest_high"] >= _LEAD_SENTENCES
            extra = (
                is_passing * (_WRONG_LINK_IN_PASSING - _WRONG_LINK) * (averaging @ wrong_in_groups)
            )
            wrongs.append(weights * (_WRONG_LINK * (averaging @ (1 - truths)) + extra))
    columns = {name: np.concatenate([part[name] for part in described]) for name in described[0]}
    right, wrong = np.concatenate(rights), np.concatenate(wrongs)
    if len(right) < _FEWEST_MERGES:
        return None
    total = right + wrong
    return grow_forest(columns, right / total, total, trees=100, rate=0.08, start=columns[MEAN])


def _calibrate(
    collections: Sequence[Annotated], graphs: Sequence[ScoredPairs], merging: Model | None
) -> Model:
    """Return the forest of confidences, fitted to clusterings of stories not trained on."""
    described, answers, weights = [], [], []
    for each, pairs in zip(collections, graphs, strict=True):
        if each.is_contrived:
            continue
        is_used = np.isin(each.stories, each.stories[pairs.a])
        # At several thresholds, so that confidences hold when users move it.
        for threshold in (0.2, DEFAULT_THRESHOLD, 0.6):
            labels = make_events(each.table, pairs, merging, threshold)
            by_chains, by_groups = (
                true_confidences(labels, np.where(is_used, events, -1))
                for events in (each.chains, each.grouped)
            )
            described.append(describe_links(each.table, labels, pairs))
            answers.append(np.where(np.isnan(by_chains), by_groups, by_chains))
            weights.append(np.full(len(labels), each.weight))
    truths = np.concatenate(answers)
    known = ~np.isnan(truths)
    columns = {n: np.concatenate([part[n] for part in described])[known] for n in described[0]}
    return grow_forest(columns, truths[known], np.concatenate(weights)[known], trees=60, rate=0.12)
