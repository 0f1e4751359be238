"""The compiled sampler against the posterior over all partitions of six mentions."""

import math
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy import integrate, stats

from spacy_eventcoref._consensus import find_consensus
from spacy_eventcoref._hdp import sample_chain

DOCUMENT_OF = [0, 0, 0, 1, 1, 2]
# The first feature type is never missing, and the second is missing twice.
VALUES = [[0, 3], [0, -1], [1, 4], [0, 4], [2, -1], [1, 3]]
SMOOTHING, VOCABULARY = [0.3, 0.8], [4, 3]
ALPHA, GAMMA = 1.5, 2.0
TOLERANCE = 0.02


def canonical(labels):
    seen = {}
    return tuple(seen.setdefault(label, len(seen)) for label in labels)


@cache
def stirling(n, m):
    """The number of ways to seat n customers at m tables."""
    return int(n == m) if 0 in (n, m) else stirling(n - 1, m - 1) + (n - 1) * stirling(n - 1, m)


def rising(base, n):
    return math.prod(base + i for i in range(n))


@cache
def restaurants(tables, sizes, value, prior):
    """c^tables / prod rising(c, size), at the concentration c or averaged over its prior."""

    def at(c):
        return c**tables / math.prod(rising(c, size) for size in sizes)

    if prior is None:
        return at(value)
    density = stats.gamma(prior[0], scale=1 / prior[1]).pdf
    return integrate.quad(lambda c: at(c) * density(c), 0, np.inf)[0]


def franchise_prior(partition, documents, alpha_prior, gamma_prior):
    cells = Counter(zip(documents, partition, strict=True))
    sizes = tuple(Counter(documents).values())
    total = 0
    for tables in product(*(range(1, n + 1) for n in cells.values())):
        by_event = Counter()
        for (_, event), m in zip(cells, tables, strict=True):
            by_event[event] += m
        total += (
            math.prod(map(stirling, cells.values(), tables))
            * restaurants(sum(tables), sizes, ALPHA, alpha_prior)
            * math.prod(math.factorial(m - 1) for m in by_event.values())
            * restaurants(len(by_event), (sum(tables),), GAMMA, gamma_prior)
        )
    return total


def likelihood(partition, values=VALUES, smoothing=SMOOTHING, normalised=True):
    total = 1
    for event, (f, size) in product(set(partition), enumerate(VOCABULARY)):
        seen = [row[f] for row, k in zip(values, partition, strict=True) if k == event]
        counts = Counter(value for value in seen if value >= 0)
        total *= math.prod(rising(smoothing[f], n) for n in counts.values())
        mass = smoothing[f] * size
        total /= rising(mass, counts.total()) if normalised else mass ** counts.total()
    return total


def posterior(alpha_prior=None, gamma_prior=None, documents=DOCUMENT_OF, keep=None, **emission):
    partitions = {canonical(labels) for labels in product(*(range(i + 1) for i in range(6)))}
    weights = {
        p: franchise_prior(p, documents, alpha_prior, gamma_prior) * likelihood(p, **emission)
        for p in filter(keep, partitions)
    }
    return {p: weight / sum(weights.values()) for p, weight in weights.items()}


def sample(known=(-1,) * 6, alpha_prior=None, gamma_prior=None, samples=150_000, seed=0, **changes):
    arguments = {"values": VALUES, "doc_starts": [0, 3, 5, 6], "smoothing": SMOOTHING} | changes
    return sample_chain(
        np.array(arguments["values"], dtype=np.intc),
        np.array(arguments["doc_starts"], dtype=np.intc),
        np.array(known, dtype=np.intc),
        np.array(arguments["smoothing"]),
        np.array(VOCABULARY, dtype=float),
        alpha=ALPHA,
        gamma=GAMMA,
        alpha_prior=alpha_prior,
        gamma_prior=gamma_prior,
        burn_in=10,
        samples=samples,
        thinning=2,
        bit_generator=np.random.PCG64(seed),
    )


def distance(samples, exact):
    """The total variation between the chain's frequencies and a posterior."""
    counts = Counter(map(canonical, samples.tolist()))
    return sum(abs(counts[p] / len(samples) - exact.get(p, 0)) for p in {*counts, *exact}) / 2


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"alpha_prior": (2.0, 0.3)},
        {"gamma_prior": (1.0, 2.0)},
        {"alpha_prior": (1.0, 2.0), "gamma_prior": (2.0, 0.3)},
        {"smoothing": [0.02, 0.05]},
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
    ],
    ids=["no normaliser", "no documents", "one lambda", "missing is a value", "alpha", "gamma"],
)
def test_the_check_notices_a_wrong_term(fault):
    assert distance(sample()[0], posterior(**fault)) > 2 * TOLERANCE


def test_known_mentions_condition_the_posterior():
    samples, _ = sample(known=[0, -1, 1, 1, -1, -1])
    assert distance(samples, posterior(keep=lambda p: p[0] != p[2] == p[3])) < TOLERANCE


def test_trace_gives_k_and_the_log_likelihood_of_each_sweep():
    samples, trace = sample(samples=50)
    assert trace.shape == (110, 4)
    for labels, (k, log_likelihood, alpha, gamma) in zip(samples, trace[11::2], strict=True):
        assert k == len(set(labels))
        assert log_likelihood == pytest.approx(math.log(likelihood(labels.tolist())))
        assert (alpha, gamma) == (ALPHA, GAMMA)


def test_counts_beyond_the_log_tables_weigh_the_same():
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
    assert np.mean(samples[:, -1] > 1) == pytest.approx(new / (2 * old + new), abs=0.002)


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
