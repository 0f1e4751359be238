"""Merging whole events, and what the pairs around a pair say of it."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from spacy_eventcoref.coref.links import merging
from spacy_eventcoref.coref.links.forest import forest
from spacy_eventcoref.coref.links.merging import MEAN, OF_PAIRS, ScoredPairs, describe_merges
from spacy_eventcoref.coref.links.surroundings import Surroundings

pytestmark = pytest.mark.filterwarnings("error")


class Zeros(dict):
    def __init__(self, size):
        self.size = size

    def __missing__(self, name):
        return np.zeros(self.size, np.float32)


def table_of(documents, *, known=None, sentences=None):
    size = len(documents)
    return SimpleNamespace(
        documents=sorted(set(documents)),
        document_of=np.array(documents, np.intc),
        sentence=np.array(sentences or [0] * size),
        known=np.array(known or [-1] * size, np.intc),
        profiles=[SimpleNamespace(detail=0)] * size,
        traits=Zeros(size),
    )


def scored(*edges):
    a, b, chances = np.array(edges).reshape(-1, 3).T
    values = np.zeros((len(OF_PAIRS), len(edges)), np.float16)
    return ScoredPairs(a.astype(np.intc), b.astype(np.intc), chances.astype(np.float32), values)


def stump(column, bar, under, over):
    return forest([column], [[0]], [[bar]], [[0, under, over]])


@pytest.fixture
def events(monkeypatch):
    monkeypatch.setattr(merging, "attach_anaphors", lambda table, roots, *rest: roots)

    def make(table, pairs, model):
        roots = merging.make_events(table, pairs, model, 0.35).tolist()
        return [roots.index(root) for root in roots]

    return make


def test_a_merge_is_described_by_all_the_pairs_between_two_events():
    pairs = scored((0, 1, 0.9), (0, 2, 0.6), (1, 2, 0.2), (1, 3, 0.4), (2, 3, 0.9), (3, 4, 0.1))
    merges = describe_merges(table_of([0, 1, 1, 2, 3]), np.array([0, 0, 2, 2, 4], np.intc), pairs)
    assert (merges.first.tolist(), merges.second.tolist()) == ([0], [2])
    row = {name: float(values[0]) for name, values in merges.columns.items()}
    assert expit(row[MEAN]) == pytest.approx(0.3)
    expected = {"scored_mean": 0.4, "best_pair": 0.6, "worst_pair": 0.2, "share_scored": 0.75}
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert (row["shared_documents"], row["documents_high"], row["size_low"]) == (1, 2, 2)


def test_the_forest_overrules_the_mean_either_way_but_not_a_sure_link(events):
    table = table_of([0, 0, 1, 2, 3, 3])
    pairs = scored((0, 1, 0.6), (2, 3, 0.2), (4, 5, 0.9))
    assert events(table, pairs, None) == [0, 0, 2, 3, 4, 4]
    assert events(table, pairs, stump("shared_documents", 0.5, 2, -5)) == [0, 1, 2, 2, 4, 4]


def test_a_mention_does_not_bridge_two_known_events(events):
    table = table_of(range(11), known=[0] * 5 + [1] * 5 + [-1])
    pairs = scored(*((i, 10, 0.7 if i < 5 else 0.6) for i in range(10)))
    assert events(table, pairs, stump(MEAN, 0, 0, 0)) == [0] * 5 + [5] * 5 + [0]


def test_a_large_event_takes_in_more_mentions_than_there_are_rounds(events):
    table = table_of(range(30), known=[0] * 5 + [-1] * 25)
    pairs = scored(*((i, j, 0.6) for i in range(5) for j in range(5, 30)))
    assert events(table, pairs, stump(MEAN, 0, 0, 0)) == [0] * 30


def test_an_event_of_many_fairly_sure_pairs_ends_whole(events):
    random = np.random.default_rng(0)
    pairs = scored(*((i, j, random.uniform(0.45, 0.72)) for j in range(160) for i in range(j)))
    assert events(table_of(range(160)), pairs, stump(MEAN, 0, 0, 0)) == [0] * 160


def test_nothing_to_merge(events):
    assert events(table_of([0]), scored(), stump(MEAN, 0, 0, 0)) == [0]


def test_a_pair_knows_its_rivals_and_the_events_beside_it():
    table = table_of([0, 0, 1, 1, 1], sentences=[0, 0, 0, 0, 1])
    a, b, chances, _ = scored((0, 2, 0.5), (1, 3, 0.8), (0, 4, 0.9))
    around = Surroundings(table, a, b, chances)
    columns = dict(around.compare(a, b))
    assert columns["salience:behind_in_document_high"] == pytest.approx([0.4, 0, 0])
    assert columns["context:events_beside"] == pytest.approx([0.8, 0.5, -1])
    assert columns["context:event_after"] == pytest.approx([0.8, -1, -1])
    for name, values in around.compare(b, a):
        assert values == pytest.approx(columns[name]), name
