"""The compiled sampler against the posterior over all partitions of six mentions."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from enumeration import (
    ALPHA,
    GAMMA,
    TOLERANCE,
    canonical,
    distance,
    franchise_prior,
    normalised_over_partitions,
    rising,
)

from spacy_eventcoref.coref.bayesian.dependencies import Dependency, encode_dependencies
from spacy_eventcoref.kernels._consensus import find_consensus
from spacy_eventcoref.kernels._hdp import sample_chain
from spacy_eventcoref.records import MentionRecord

DOCUMENT_OF = [0, 0, 0, 1, 1, 2]
# The first feature type is never missing, and the second is missing twice.
VALUES = [[0, 3], [0, -1], [1, 4], [0, 4], [2, -1], [1, 3]]
SMOOTHING, VOCABULARY = [0.3, 0.8], [4, 3]
# A parent and a child for each mention, and P(child | parent) with one observation set aside.
PAIRS = [("a", "x"), ("b", "x"), ("a", "y"), ("b", None), ("a", "x"), ("b", "x")]
GLOBAL_TABLE = {("a", "x"): 2 / 4, ("a", "y"): 1 / 4, ("b", "x"): 2 / 3}


def conditional_likelihood(partition, mass):
    """Each event and parent value has a Dirichlet-multinomial around the global table."""
    pairs = [(k, *pair) for k, pair in zip(partition, PAIRS, strict=True) if all(pair)]
    total = 1
    for (_, parent, child), n in Counter(pairs).items():
        total *= rising(mass * GLOBAL_TABLE[parent, child], n)
    return total / math.prod(rising(mass, n) for n in Counter(p[:2] for p in pairs).values())


def likelihood(partition, values=VALUES, smoothing=SMOOTHING, normalised=True, dependency=None):
    total = conditional_likelihood(partition, dependency) if dependency else 1
    for event, (f, size) in product(set(partition), enumerate(VOCABULARY[: len(smoothing)])):
        seen = [row[f] for row, k in zip(values, partition, strict=True) if k == event]
        counts = Counter(value for value in seen if value >= 0)
        total *= math.prod(rising(smoothing[f], n) for n in counts.values())
        mass = smoothing[f] * size
        total /= rising(mass, counts.total()) if normalised else mass ** counts.total()
    return total


def posterior(alpha_prior=None, gamma_prior=None, documents=DOCUMENT_OF, keep=None, **emission):
    def weight(p):
        return franchise_prior(p, documents, alpha_prior, gamma_prior) * likelihood(p, **emission)

    return normalised_over_partitions(weight, 6, keep)


def sample(known=(-1,) * 6, alpha_prior=None, gamma_prior=None, samples=150_000, seed=0, **changes):
    arguments = {"values": VALUES, "doc_starts": [0, 3, 5, 6], "smoothing": SMOOTHING} | changes
    records = [MentionRecord(0, 1, "", "", {"P": p, "C": c}) for p, c in PAIRS]
    if mass := arguments.get("dependency"):
        counters = encode_dependencies(records, [Dependency("P", "C")], [mass])
    else:
        counters = np.zeros((len(known), 0), dtype=np.intc), np.zeros(0)
    return sample_chain(
        np.array(arguments["values"], dtype=np.intc),
        np.array(arguments["doc_starts"], dtype=np.intc),
        np.array(known, dtype=np.intc),
        np.array(arguments["smoothing"]),
        np.array(VOCABULARY[: len(arguments["smoothing"])], dtype=float),
        *counters,
        alpha=ALPHA,
        gamma=GAMMA,
        alpha_prior=alpha_prior,
        gamma_prior=gamma_prior,
        burn_in=10,
        samples=samples,
        thinning=2,
        bit_generator=np.random.PCG64(seed),
    )


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"alpha_prior": (2.0, 0.3)},
        {"gamma_prior": (1.0, 2.0)},
        {"alpha_prior": (1.0, 2.0), "gamma_prior": (2.0, 0.3)},
        {"smoothing": [0.02, 0.05]},
        {"dependency": 0.3},
        {"values": [[0], [0], [1], [0], [2], [1]], "smoothing": [0.3]},
    ],
    ids=str,
)
def test_chain_matches_the_enumerated_posterior(settings):
    assert distance(sample(**settings)[0], posterior(**settings)) < TOLERANCE


@pytest.mark.parametrize(
    "fault",
    [
        {"normalised": False},
        {"documents": [0] * 6},
        {"smoothing": [0.3, 0.3]},
        {"values": [[a, 5 if b < 0 else b] for a, b in VALUES]},
        {"alpha_prior": (2.0, 0.3)},
        {"gamma_prior": (1.0, 2.0)},
        {"dependency": 0.3},
    ],
    ids=[
        "no normaliser",
        "no documents",
        "one lambda",
        "missing is a value",
        "alpha",
        "gamma",
        "struct",
    ],
)
def test_the_check_notices_a_wrong_term(fault):
    assert distance(sample()[0], posterior(**fault)) > 2 * TOLERANCE


def test_known_mentions_condition_the_posterior():
    samples, _ = sample(known=[0, -1, 1, 1, -1, -1])
    assert distance(samples, posterior(keep=lambda p: p[0] != p[2] == p[3])) < TOLERANCE


@pytest.mark.parametrize("dependency", [None, 0.3])
def test_trace_gives_k_and_the_log_likelihood_of_each_sweep(dependency):
    samples, trace = sample(samples=50, dependency=dependency)
    assert trace.shape == (110, 4)
    for labels, (k, log_likelihood, alpha, gamma) in zip(samples, trace[11::2], strict=True):
        assert k == len(set(labels))
        assert log_likelihood == pytest.approx(
            math.log(likelihood(labels.tolist(), dependency=dependency))
        )
        assert (alpha, gamma) == (ALPHA, GAMMA)


def test_large_events_that_share_one_value_get_their_weight():
    n = 300
    values = [[0, 3]] * n + [[1, 3]] * n + [[2, 3]]
    samples, _ = sample(
        [0] * n + [1] * n + [-1],
        values=values,
        doc_starts=range(2 * n + 2),
        smoothing=[30.0, 0.8],
        samples=10_000,
    )
    old = n * 30 / (n + 120) * (n + 0.8) / (n + 2.4)
    new = GAMMA / 4 / 3
    assert np.mean(samples[:, -1] == 2 * n) == pytest.approx(new / (2 * old + new), abs=0.002)


def test_the_seed_fixes_the_chain():
    first, again, other = (sample(samples=50, seed=seed)[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_arguments_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        sample(doc_starts=[0, 3, 9])


def consensus(samples, known=None, threshold=0.5):
    samples = np.array(samples, dtype=np.intc)
    known = np.array(known or [-1] * samples.shape[1], dtype=np.intc)
    return find_consensus(samples, known, threshold)


def test_consensus_follows_the_majority_whatever_the_labels():
    samples = [[0, 0, 1, 2], [3, 3, 0, 1], [1, 1, 1, 0], [0, 1, 2, 3]]
    labels, confidences = consensus(samples)
    assert canonical(labels) == (0, 0, 1, 2)
    assert confidences.tolist() == [0.75, 0.75, 0.75, 1.0]
    assert canonical(consensus(samples, threshold=0.2)[0]) == (0, 0, 0, 1)
    assert canonical(consensus(samples, threshold=0.8)[0]) == (0, 1, 2, 3)


def test_consensus_keeps_known_labels():
    assert consensus([[0, 0, 1]], known=[-1, 1, 0])[0].tolist() == [1, 1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_no_single_move_improves_the_consensus(seed):
    samples = np.random.default_rng(seed).integers(0, 3, size=(9, 25))
    gains = (samples[:, :, None] == samples[:, None, :]).mean(axis=0) - 0.35
    np.fill_diagonal(gains, 0)
    labels, _ = consensus(samples, threshold=0.35)
    for i, own in enumerate(labels):
        by_cluster = np.bincount(labels, gains[i])
        assert by_cluster[own] >= max(by_cluster.max(), 0) - 1e-6
