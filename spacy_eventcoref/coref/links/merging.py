"""Whether two whole events are one, by a forest that sees all their pairs together.

A mean of pairs cannot tell two like events from one that is told in two ways. Their sizes,
their place in the news and the documents that they share can.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, logit
from thinc.api import Model

from ...kernels._pairs import sparse_products
from ..model import UNKNOWN
from .anaphors import attach_anaphors
from .comparison import both_ends
from .conflicts import Conflicts
from .linkage import REACH, link
from .matrices import Floats, Rows, sparse
from .passes import ForestColumns, log_odds
from .table import MentionTable

MEAN = "log_odds"
# The pairs' columns whose means the forest reads.
OF_PAIRS = (
    *("time:days_apart", "time:gap", "trigger:HL", "trigger:verb_vector", "context:overlap"),
    *("story:terms", "story:events_shared", "participants:agreements"),
)
_OF_MENTIONS = (
    *("sentence", "rarity", "definite", "plural", "reporting", "typed", "document_length"),
    *("lemma_in_story_lead", "arguments_in_story_lead"),
)
# Average linkage makes the events that are this sure, and the forest goes on from those.
SURE = 0.75
_HOPELESS = 0.1
# So long, an event waits for a better partner that is busy. That may take a round for each merge.
_PATIENT_ROUNDS = 8
# An event is hardly changed by one that is this many times smaller.
_DWARFS = 4


class ScoredPairs(NamedTuple):
    """Pairs of mentions with their chances, and their values for `OF_PAIRS`, one column a row."""

    a: Rows
    b: Rows
    chances: Floats
    values: NDArray[np.float16]


class Merges(NamedTuple):
    """Pairs of events, by their roots. `averaging` turns pairs' values into each merge's mean."""

    first: Rows
    second: Rows
    averaging: csr_array
    columns: ForestColumns


def kept_values(columns: ForestColumns) -> NDArray[np.float16]:
    """Return what merging needs of some pairs' columns. A long document has a million pairs."""
    return np.array([columns[name] for name in OF_PAIRS]).clip(max=10_000).astype(np.float16)


def make_events(
    table: MentionTable, pairs: ScoredPairs, forest: Model | None, threshold: float
) -> Rows:
    """Return each mention's root. Without a forest, average linkage does all the merging."""
    conflicts, (a, b, chances, _) = Conflicts(table.profiles), pairs
    bar = max(threshold, SURE) if forest else threshold
    roots = link(table.known.tolist(), a, b, chances, bar, conflicts)
    for number in itertools.count():
        if not (forest and (merges := describe_merges(table, roots, pairs)).first.size):
            break
        likelihood = expit(np.add(merges.columns[MEAN], log_odds(forest, merges.columns)))
        margins, is_patient = likelihood - threshold, number < _PATIENT_ROUNDS
        merged = _merge(table, roots, merges, margins, conflicts, is_patient)
        if (merged == roots).all():
            break
        roots = merged
    return attach_anaphors(table, roots, (a, b), chances, threshold, conflicts)


def _merge(
    table: MentionTable,
    roots: Rows,
    merges: Merges,
    margins: Floats,
    conflicts: Conflicts,
    is_patient: bool,
) -> Rows:
    """Return the roots after the best merges. An event that has changed waits for a new round."""
    sizes, is_known = np.bincount(roots).tolist(), _are_known(table, roots)
    into, changed = np.arange(len(roots), dtype=np.intc), set[int]()
    order = np.argsort(-margins, kind="stable")[: np.count_nonzero(margins >= 0)]
    for pair in zip(merges.first[order].tolist(), merges.second[order].tolist(), strict=True):
        small, large = sorted(pair, key=sizes.__getitem__)
        if changed.isdisjoint(pair):
            if (is_known[small] and is_known[large]) or conflicts.forbid(large, small):
                continue
            into[small] = large
            is_known[large] |= is_known[small]
            conflicts.merge(large, small)
        elif not is_patient:
            continue
        changed.update(pair if sizes[large] < _DWARFS * sizes[small] else [small])
    # One that took in a dwarf may have been taken in since.
    while (into != into[into]).any():
        into = into[into]
    return into[roots]


def _are_known(table: MentionTable, roots: Rows) -> NDArray[np.bool_]:
    return np.bincount(roots, table.known != UNKNOWN) > 0


def describe_merges(table: MentionTable, roots: Rows, pairs: ScoredPairs) -> Merges:
    """Return the pairs of events that might be one. No column depends on a pair's order."""
    count, sizes = len(roots), np.bincount(roots, minlength=len(roots))
    x, y = roots[pairs.a], roots[pairs.b]
    between = np.flatnonzero(x != y)
    codes = (np.minimum(x, y).astype(np.int64) * count + np.maximum(x, y))[between]
    order = np.argsort(codes, kind="stable")
    between, codes = between[order], codes[order]
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    i, j = (side.astype(np.intc) for side in np.divmod(codes[starts], count))
    scored, chances = np.diff(starts, append=len(codes)), pairs.chances[between]
    totals = np.add.reduceat(chances, starts)
    possible = sizes[i] * sizes[j] * np.minimum(1, REACH / (sizes[i] + sizes[j]))
    means = totals / np.maximum(scored, possible)
    kept = means > _HOPELESS
    i, j, means, kept_scored = i[kept], j[kept], means[kept], scored[kept]
    shares = np.repeat(1 / kept_scored, kept_scored).astype(np.float32)
    rows = shares, between[np.repeat(kept, scored)], np.append(0, kept_scored.cumsum())
    averaging = csr_array(rows, shape=(len(i), len(x)))
    documents = _documents(table, roots)
    spread, earliest = np.diff(documents.indptr), np.full(count, np.inf)
    np.minimum.at(earliest, roots, table.traits["sentence"])
    shared = sparse_products(documents, documents, i, j)
    columns = {
        MEAN: logit(means.clip(max=0.999)),
        "scored_mean": totals[kept] / kept_scored,
        "best_pair": np.maximum.reduceat(chances, starts)[kept],
        "worst_pair": np.minimum.reduceat(chances, starts)[kept],
        "share_scored": kept_scored / (sizes[i] * sizes[j]),
        "shared_documents": shared,
        "share_of_documents": shared / np.minimum(spread[i], spread[j]),
        **{
            n: averaging @ v.astype(np.float32) for n, v in zip(OF_PAIRS, pairs.values, strict=True)
        },
    }
    of_events = {
        "size": sizes,
        "documents": spread,
        "earliest": earliest,
        **{n: np.bincount(roots, table.traits[n], count) / sizes.clip(min=1) for n in _OF_MENTIONS},
    }
    for name, values in of_events.items():
        columns.update(both_ends(name, values[i], values[j]))
    return Merges(i, j, averaging, {name: v.astype(np.float32) for name, v in columns.items()})


def _documents(table: MentionTable, roots: Rows) -> csr_array:
    """Return a row for each root, with a 1 for each document that mentions its event."""
    width = len(table.documents)
    events, documents = np.divmod(
        np.unique(roots.astype(np.int64) * width + table.document_of), width
    )
    starts = np.searchsorted(events, np.arange(len(roots) + 1)).astype(np.intc)
    ones = np.ones(len(events), np.float32)
    return sparse(ones, documents.astype(np.intc), starts, (len(roots), width))
