"""Fit the scorer of `links` to annotated collections.

Each later stage learns from what the stage before it says of stories that it has not seen.
"""

from collections.abc import Collection, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit
from thinc.api import Model

from ...errors import EventCorefError
from ...records import DocumentRecord
from ..calibration import true_confidences
from ..model import UNKNOWN
from .affinity import fit_affinities, pair_keys
from .boosting import best_columns, grow_forest
from .candidates import Pairs, find_candidates
from .comparison import compare
from .confidence import describe_links
from .conflicts import Conflicts
from .forest import mean_forest
from .linkage import DEFAULT_THRESHOLD, link
from .matrices import Floats, Rows
from .passes import FIRST_PASS, ForestColumns, SecondPass, log_odds
from .scorer import Scorer
from .table import MentionTable

_HALVES = (0, 1)
_MOST_CANDIDATES = 400_000
# The first pass sees every candidate, so its columns are most of the cost of linking.
_FIRST_COLUMNS = 36
# These decide few pairs, and those are the look-alikes that must not inherit from each other.
_ALWAYS_FIRST = (
    *(f"participants:{name}" for name in ("parties", "roles", "anyone", "arguments", "names")),
    *("participants:parties_in_document", "numbers:numbers", "place:places", "time:days"),
)


class Annotated:
    """A collection, each mention's gold chain (-1 if unknown), and each document's story.

    `groups` sorts some other mentions into events, by their numbers. It says nothing of two
    mentions in different groups. `weight` is how much the collection counts beside the others.
    An invented one teaches no confidence: it is harder than real text,
    and marks few of the mentions that are rightly alone.
    """

    def __init__(
        self,
        documents: Sequence[DocumentRecord],
        chains: Sequence[int],
        stories: Sequence[int],
        *,
        groups: Sequence[Sequence[Sequence[int]]] = (),
        weight: float = 1.0,
        is_invented: bool = False,
    ) -> None:
        self.table = table = MentionTable(documents, [UNKNOWN] * len(chains))
        rows, given = table.row_of, np.array(chains, dtype=np.intc)
        self.chains, self.stories = np.full((2, len(table.mentions)), -1, dtype=np.intc)
        self.chains[rows[given >= 0]] = given[given >= 0]
        self.stories[rows] = np.repeat(stories, [len(d.mentions) for d in documents])
        self.weight, self.is_invented = weight, is_invented
        self._verdicts = _verdicts([[rows[list(e)] for e in g] for g in groups], len(self.chains))
        self.candidates = find_candidates(table)

    def judge(self, a: Rows, b: Rows) -> tuple[Floats, Floats]:
        """Return whether each pair corefers, or NaN if that is unknown, and how much it counts."""
        if not len(a):
            return np.zeros(0, np.float32), np.zeros(0, np.float32)
        first, second = self.chains[a], self.chains[b]
        counts = np.bincount(self.chains + 1)
        verdicts = np.where(
            (first >= 0) & (second >= 0),
            np.where(first == second, 1, -1) * np.maximum(counts[first + 1], counts[second + 1]),
            self._verdicts[a, b],
        )
        # An event has pairs by the square of its mentions, and would count far more than it does
        # in any measure.
        weights = self.weight * 2 / np.sqrt(np.abs(verdicts).clip(min=1))
        truths = np.where(verdicts != 0, verdicts > 0, np.nan)
        return truths.astype(np.float32), weights.astype(np.float32)

    def labelled(self, pairs: Pairs, held_out: Collection[int]) -> Pairs:
        """Return the pairs whose truth is known, and that are not held out."""
        a, b = pairs
        is_held = np.isin(self.stories, list(held_out))
        kept = ~(np.isnan(self.judge(a, b)[0]) | is_held[a] | is_held[b])
        return a[kept], b[kept]


def _verdicts(groups: Sequence[Sequence[Rows]], size: int) -> csr_array:
    """Return for each pair in a group the size of its larger event, negative if it has two."""
    found = {
        (min(i, j), max(i, j)): max(len(own), len(other)) * (1 if own is other else -1)
        for group in groups
        for own, other in combinations_with_replacement(group, 2)
        for i, j in product(own.tolist(), other.tolist())
    }
    places = np.array(list(found), np.intc).reshape(-1, 2).T
    return csr_array((list(found.values()), tuple(places)), shape=(size, size), dtype=np.intc)


def stories_by_chains(chains: Sequence[Collection[int]]) -> Rows:
    """Return each document's story: those that a path of shared chains joins have the same."""
    documents = [number for number, own in enumerate(chains) for _ in own]
    others = [len(chains) + chain for own in chains for chain in own]
    size = max(others, default=len(chains)) + 1
    graph = coo_array((np.ones(len(others)), (documents, others)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1][: len(chains)])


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
    second_forest = examples.grow(300, 0.05)
    return Scorer(mean_forest(firsts), second_forest, _calibrate(collections, examples), affinities)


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


def _calibrate(collections: Sequence[Annotated], examples: _Examples) -> Model:
    """Return the forest of confidences, fitted to clusterings of stories not trained on."""
    odds = [
        log_odds(examples.grow(100, 0.15, without_half=half), examples.columns) for half in _HALVES
    ]
    scores = expit(np.where(examples.stories % 2 == 0, *odds))
    described, answers, weights = [], [], []
    for number, each in enumerate(collections):
        if each.is_invented:
            continue
        own = examples.source == number
        graph = examples.a[own], examples.b[own], scores[own]
        is_used = np.isin(each.stories, examples.stories[own])
        # At several thresholds, so that confidences hold when users move it.
        for threshold in (0.2, DEFAULT_THRESHOLD, 0.6):
            labels = link(
                each.table.known.tolist(), *graph, threshold, Conflicts(each.table.profiles)
            )
            described.append(describe_links(each.table, labels, *graph))
            answers.append(true_confidences(labels, np.where(is_used, each.chains, -1)))
            weights.append(np.full(len(labels), each.weight))
    truths = np.concatenate(answers)
    known = ~np.isnan(truths)
    columns = {n: np.concatenate([part[n] for part in described])[known] for n in described[0]}
    return grow_forest(columns, truths[known], np.concatenate(weights)[known], trees=40, rate=0.15)
