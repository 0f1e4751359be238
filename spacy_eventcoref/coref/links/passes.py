"""The rows that the two forests score, for training and for use alike."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit
from spacy.strings import get_string_id
from thinc.api import Model

from ...annotate.event_types.relations import DONE_ONCE
from ..model import UNKNOWN
from .agreement import compare_facts
from .candidates import Pairs, distinct_pairs, find_candidates, friends_of_friends
from .comparison import Inheritance, act_on_others, compare, describe_triggers
from .conflicts import find_conflict
from .coverage import Coverage
from .matrices import Floats, Rows
from .surroundings import Surroundings
from .table import MentionTable

ForestColumns = dict[str, Floats]
# The first pass passes on pairs above the first chance, and lets them inherit above the second.
_HOPELESS, _PLAUSIBLE = 0.04, 0.15
_SAME_WORDS = 0.9
_DONE_ONCE = np.array(list(map(get_string_id, DONE_ONCE)), np.uint64)
_WEEK = 7
FIRST_PASS = "first pass:log_odds"
_BATCH_PAIRS = 10_000


def batches(pairs: Pairs) -> Iterator[Pairs]:
    """Yield the pairs in parts, which bounds the memory that their columns take."""
    for start in range(0, len(pairs[0]), _BATCH_PAIRS):
        yield pairs[0][start : start + _BATCH_PAIRS], pairs[1][start : start + _BATCH_PAIRS]


def as_rows(columns: ForestColumns, names: Sequence[str]) -> Floats:
    """Return a matrix with the named columns, in that order."""
    return np.array([columns[name] for name in names], dtype=np.float32).T


def log_odds(model: Model, columns: ForestColumns) -> Floats:
    """Return a forest's score for each row of the columns."""
    scores: Floats = model.predict(as_rows(columns, model.attrs["names"]))
    return scores


def chances(parts: Sequence[Floats]) -> Floats:
    """Return the probabilities for batches of log odds, as one array."""
    return np.asarray(expit(np.concatenate([np.zeros(0, np.float32), *parts])))


def in_conflict(table: MentionTable, a: Rows, b: Rows) -> NDArray[np.bool_]:
    """Return whether each pair's facts conflict. Mentions without facts go by their patients."""
    profiles = table.profiles
    pairs = zip(a.tolist(), b.tolist(), strict=True)
    found = np.array([bool(find_conflict(profiles[i], profiles[j])) for i, j in pairs], bool)
    return np.where(table.has_facts[a] & table.has_facts[b], found, act_on_others(table, a, b))


def in_accord(table: MentionTable, a: Rows, b: Rows, columns: ForestColumns) -> NDArray[np.bool_]:
    """Return whether each pair is one deed, with two parties in the same roles.

    That is two of its stages, since the corpora seldom follow a deal from its plan to its end, or
    two reports within a week of what is done only once. Mentions without facts go by their words.
    """
    by_facts = (columns["participants:same_role"] >= 2) & (columns["trigger:type_relation"] == 3)
    days = columns["time:days_apart"]
    is_retold = np.isin(table.types["type"][a], _DONE_ONCE) & (days >= 0) & (days <= _WEEK)
    is_retold &= columns["numbers:figures_differ"] <= 0
    by_facts &= is_retold | (columns["trigger:same_status"] == 0)
    arguments = np.minimum(columns["participants:agent"], columns["participants:patient"])
    by_words = (columns["trigger:HV"] > 0) & (arguments > _SAME_WORDS)
    is_deed = table.traits["reporting"][a] + table.traits["reporting"][b] == 0
    is_across = table.document_of[a] != table.document_of[b]
    have_facts = table.has_facts[a] & table.has_facts[b]
    return np.asarray(is_deed & is_across & np.where(have_facts, by_facts, by_words))


class SecondPass:
    """Scores every candidate with the first forest, and prepares the pairs for the second."""

    def __init__(
        self, table: MentionTable, first_forest: Model, candidates: Pairs | None = None
    ) -> None:
        self.table, self._first_forest = table, first_forest
        known = table.known
        a, b = candidates = candidates or find_candidates(table)
        wanted = set(first_forest.attrs["names"])
        parts = (dict(compare(table, *part, wanted)) for part in batches(candidates))
        first = chances([log_odds(first_forest, columns) for columns in parts])
        strong = first > _PLAUSIBLE
        strong[strong] = ~in_conflict(table, a[strong], b[strong])
        mates, others = _known_pairs(known)
        links = csr_array(
            (
                np.concatenate([first[strong], np.ones(len(mates), np.float32)]),
                (np.concatenate([a[strong], mates]), np.concatenate([b[strong], others])),
            ),
            shape=(len(known), len(known)),
        )
        links = csr_array(links + links.T)
        self._inheritance = Inheritance(table, links)
        self._coverage = Coverage(table)
        hopeful = first > _HOPELESS
        self._surroundings = Surroundings(table, a[hopeful], b[hopeful], first[hopeful])
        self.pairs = distinct_pairs(table, [(a[hopeful], b[hopeful]), friends_of_friends(links)])

    def columns(self, a: Rows, b: Rows) -> ForestColumns:
        """Return the second forest's columns for these pairs, all but the affinities."""
        columns = dict(compare(self.table, a, b))
        first = log_odds(self._first_forest, columns)
        columns.update(chain(self._inheritance.compare(a, b), describe_triggers(self.table, a, b)))
        columns.update(compare_facts(self.table.profiles, a, b))
        columns.update(chain(self._coverage.compare(a, b), self._surroundings.compare(a, b)))
        return {**columns, FIRST_PASS: first}


def _known_pairs(known: Rows) -> Pairs:
    """Pair each known mention with the next few of its event."""
    order = np.argsort(known, kind="stable").astype(np.intc)
    order = order[known[order] != UNKNOWN]
    a = np.concatenate([order[:-step] for step in range(1, 8)])
    b = np.concatenate([order[step:] for step in range(1, 8)])
    same = known[a] == known[b]
    return a[same], b[same]
