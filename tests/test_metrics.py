from collections import defaultdict
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scorch import scores as scorch

from spacy_eventcoref.evaluation.mentions import MentionCounts, match_mentions
from spacy_eventcoref.evaluation.metrics import Score, conll_f1, score_clusters
from spacy_eventcoref.evaluation.protocol import compare
from spacy_eventcoref.records import (
    DocumentRecord,
    GivenMention,
    InputDocument,
    Link,
    MentionRecord,
    ResolvedDocument,
)


def to_clusters(labels):
    clusters = defaultdict(set)
    for mention, label in labels.items():
        clusters[label].add(mention)
    return list(clusters.values())


# The two sides need not have the same mentions.
clusterings = st.dictionaries(st.integers(0, 25), st.integers(0, 7), min_size=9).map(to_clusters)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(clusterings, clusterings)
def test_metrics_agree_with_scorch(gold, predicted):
    ours = score_clusters(gold, predicted)
    for name, theirs in {"MUC": scorch.muc, "B3": scorch.b_cubed, "CEAF-e": scorch.ceaf_e}.items():
        score = ours[name]
        assert (score.recall, score.precision, score.f1) == pytest.approx(theirs(gold, predicted))
    assert conll_f1(ours) == pytest.approx(scorch.conll2012(gold, predicted))


@settings(derandomize=True, deadline=None)
@given(clusterings, clusterings)
def test_pairwise_counts_pairs(gold, predicted):
    true, found = ({p for c in cs for p in combinations(sorted(c), 2)} for cs in (gold, predicted))
    score = score_clusters(gold, predicted)["pairwise"]
    assert score.recall == pytest.approx(len(true & found) / len(true))
    assert score.precision == pytest.approx(len(true & found) / len(found))


def test_lea_weighs_each_chain_by_its_size():
    score = score_clusters(["abc", "defg"], ["ab", "cd", "fghi"])["LEA"]
    assert score.recall == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert score.precision == pytest.approx((2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)


def test_lea_credits_a_singleton_only_when_it_stays_alone():
    assert score_clusters(["a", "b", "c"], ["a", "bc"])["LEA"] == Score(1 / 3, 1 / 3)


@pytest.mark.parametrize(("gold", "predicted"), [([], []), (["ab"], []), (["ab"], ["cd"])])
def test_nothing_in_common_scores_zero(gold, predicted):
    assert {score.f1 for score in score_clusters(gold, predicted).values()} == {0}


def spans(*rows):
    return [GivenMention(*row) for row in rows]


def test_mentions_match_one_to_one_and_the_best_overlap_wins():
    gold = spans((0, 10), (12, 15), (20, 22))
    assert match_mentions(gold, spans((0, 3), (4, 10), (11, 22), (22, 25))) == {1: 0, 2: 1}


def test_mention_counts():
    counts = MentionCounts()
    counts.add(
        spans((0, 4, "STATE"), (5, 9, "REPORTING"), (10, 14, ""), (20, 22, "STATE")),
        spans((0, 4, "STATE"), (5, 7, "STATE"), (10, 14, "STATE")),
    )
    assert counts.scores() == {"overlap": Score(3 / 4, 1), "exact": Score(2 / 4, 2 / 3)}
    assert counts.class_accuracy == 0.5


def resolved(*rows):
    mentions = tuple(MentionRecord(start, end, "", "", {}) for start, end, _ in rows)
    links = tuple(Link(event, "", "", 1.0) for *_, event in rows)
    return ResolvedDocument(DocumentRecord("", None, {}, mentions), "", links)


def test_protocol_scopes_singletons_and_unannotated_text():
    first = spans((0, 2, "", "x"), (3, 5, "", "x"), (6, 8, "", "y"))
    gold = [
        InputDocument("a", "", mentions=first, annotated=((0, 9),)),
        InputDocument("b", "", mentions=spans((0, 2, "", "x"))),
    ]
    # Right within each document, but the two are not linked. The last of "a" is not scored.
    results = [
        resolved((0, 1, "p"), (3, 5, "p"), (6, 8, "q"), (10, 12, "p")),
        resolved((0, 2, "r")),
    ]
    counts, scores = compare(gold, results)
    assert counts.predicted == 4
    assert conll_f1(scores["within", True]) == conll_f1(scores["within", False]) == 1
    assert scores["across", True]["MUC"] == Score(1 / 2, 1)
    assert scores["across", True]["B3"].recall == pytest.approx((4 / 3 + 1 / 3 + 1) / 4)
    assert scores["across", False]["B3"].recall == pytest.approx(4 / 9)
