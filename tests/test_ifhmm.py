"""The buffet process and the beam sampler against exact enumeration, and the five schemes."""

import math
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from enumeration import (
    ALPHA,
    GAMMA,
    TOLERANCE,
    distance,
    franchise_prior,
    normalised_over_partitions,
    rising,
)
from scipy import stats

from spacy_eventcoref.coref.bayesian.cohesion import cohesion_of, cohesive_features
from spacy_eventcoref.coref.bayesian.selection import filter_features
from spacy_eventcoref.kernels._buffet import sample_buffet
from spacy_eventcoref.kernels._ihmm import sample_chain

DOC_STARTS = [0, 4, 6]
BAGS = [[0, 3], [0, -1], [1, 4], [0, 4], [2, -1], [1, 3]]
SMOOTHING, TOTAL = 0.3, 2.0


def likelihood(partition, smoothing=SMOOTHING, total=TOTAL):
    pairs = [(k, m) for k, bag in zip(partition, BAGS, strict=True) for m in bag if m >= 0]
    emitted = math.prod(rising(smoothing, n) for n in Counter(pairs).values())
    return emitted / math.prod(rising(total, n) for n in Counter(k for k, _ in pairs).values())


def posterior(alpha_prior=None, gamma_prior=None, starts=DOC_STARTS, keep=None, **emission):
    """The iHMM is a franchise in which a mention's restaurant is the state before it."""

    def weight(p):
        before = ["start" if t in starts else p[t - 1] for t in range(6)]
        return franchise_prior(p, before, alpha_prior, gamma_prior) * likelihood(p, **emission)

    return normalised_over_partitions(weight, 6, keep)


def sample(known=(-1,) * 6, block=4, samples=100_000, starts=DOC_STARTS, **changes):
    return sample_chain(
        np.array(BAGS, dtype=np.intc),
        np.array(starts, dtype=np.intc),
        np.array(known, dtype=np.intc),
        changes.get("smoothing", SMOOTHING),
        changes.get("total", TOTAL),
        block=block,
        alpha=ALPHA,
        gamma=GAMMA,
        alpha_prior=changes.get("alpha_prior"),
        gamma_prior=changes.get("gamma_prior"),
        burn_in=10,
        samples=samples,
        thinning=3,
        bit_generator=np.random.PCG64(0),
    )


@pytest.fixture(scope="module")
def samples():
    return sample()[0]


def test_the_beam_matches_the_enumerated_posterior(samples):
    assert distance(samples, posterior()) < TOLERANCE


@pytest.mark.parametrize(
    ("block", "settings"),
    [
        (1, {}),
        (6, {"starts": [0, 6]}),
        (3, {"alpha_prior": (2.0, 0.3), "gamma_prior": (2.0, 2.0)}),
        (3, {"smoothing": 0.02, "total": 0.2}),
    ],
    ids=str,
)
def test_and_does_so_with_other_settings(block, settings):
    assert distance(sample(block=block, **settings)[0], posterior(**settings)) < TOLERANCE


@pytest.mark.parametrize(
    "fault",
    [
        {"starts": range(6)},
        {"starts": [0]},
        {"smoothing": 0.4},
        {"total": 4.0},
        {"alpha_prior": (2.0, 0.3)},
        {"gamma_prior": (1.0, 2.0)},
    ],
    ids=["no transitions", "no documents", "lambda", "normaliser", "alpha", "gamma"],
)
def test_the_check_notices_a_wrong_term(samples, fault):
    assert distance(samples, posterior(**fault)) > 2 * TOLERANCE


def test_known_mentions_condition_the_posterior():
    samples, _ = sample(known=[0, -1, 1, 1, -1, -1], samples=30_000)
    assert distance(samples, posterior(keep=lambda p: p[0] != p[2] == p[3])) < TOLERANCE


def test_trace_gives_k_and_the_log_likelihood():
    samples, trace = sample(samples=50)
    for labels, (k, log_likelihood, _, _) in zip(samples, trace[12::3], strict=True):
        assert k == len(set(labels))
        assert log_likelihood == pytest.approx(math.log(likelihood(labels.tolist())))


def test_arguments_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        sample(starts=[0, 9])


MENU = [[0, 2], [0, 3], [1, -1], [0, 2], [0, -1]]


def buffet_probability(on, alpha=1.5, stay=2.0, leave=1.0, decay=1):
    total, history = 1, {}
    for t, row in enumerate(MENU):
        states = {m: on[2 * t + f] for f, m in enumerate(row) if m >= 0}
        untried = [m for m in states if not any(history.get(m, ()))]
        for m in states.keys() - untried:
            steps = Counter(zip([0, *history[m]], history[m], strict=False))
            if history[m][-1]:
                chance = (steps[1, 1] + stay) / (steps[1, 0] + steps[1, 1] + stay + leave)
            else:
                chance = steps[0, 1] / (steps[0, 0] + steps[0, 1] + 1)
            total *= chance if states[m] else 1 - chance
        n, new = sum(states[m] for m in untried), stats.poisson(alpha / (t + 1) ** decay)
        total *= new.sf(n - 1) if n == len(untried) else new.pmf(n) / math.comb(len(untried), n)
        for m, state in states.items():
            history.setdefault(m, []).append(state)
    return total


def test_the_buffet_matches_its_enumerated_distribution():
    menu, rng, n = np.array(MENU, dtype=np.intc), np.random.PCG64(0), 100_000
    draws = (sample_buffet(menu, alpha=1.5, stay=2, leave=1, bit_generator=rng) for _ in range(n))
    counts = Counter(tuple(on.ravel().tolist()) for on in draws)
    outcomes = list(product(*([0, 1] if m >= 0 else [0] for m in menu.ravel())))

    def gap(**changes):
        return sum(abs(counts[on] / n - buffet_probability(on, **changes)) for on in outcomes) / 2

    assert gap() < TOLERANCE
    assert min(gap(stay=1.0), gap(decay=0)) > 2 * TOLERANCE


def kept_of_the_first_mention(scheme):
    """Its features are on 4, 3, 2 and 0 times in all, and the second is off at this mention."""
    features = np.array([[0, 1, 2, 3, -1]] * 4, dtype=np.intc)
    on = np.array([[1, 0, 1, 0, 0], [1, 1, 1, 0, 0], [1, 1, 0, 0, 0], [1, 1, 0, 0, 0]], dtype=bool)
    rng = np.random.default_rng(0)
    masks = (filter_features(features, on, scheme, rng)[0] for _ in range(1500))
    counts = Counter(tuple(np.flatnonzero(mask).tolist()) for mask in masks)
    return {kept: n / 1500 for kept, n in counts.items()}


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("unfiltered", {(0, 1, 2): 1}),
        ("median", {(0, 1): 1}),
        ("discrete", {(0,): 1 / 3, (0, 1): 1 / 3, (0, 1, 2): 1 / 3}),
        ("uniform", {(0,): 2 / 3, (0, 2): 1 / 3}),
    ],
)
def test_each_scheme_keeps_its_share_of_the_features(scheme, expected):
    assert kept_of_the_first_mention(scheme) == pytest.approx(expected, abs=0.04)


def test_cohesion_is_the_share_of_other_features_that_pairs_have_in_common():
    rng = np.random.default_rng(0)
    table = rng.integers(4, size=(30, 5)) + 4 * np.arange(5)
    table = np.where(rng.random(table.shape) < 0.3, -1, table).astype(np.intc)
    bags = [set(row) - {-1} for row in table.tolist()]
    for value, found in enumerate(cohesion_of(table)):
        pairs = list(permutations([bag - {value} for bag in bags if value in bag], 2))
        shared, possible = sum(len(a & b) for a, b in pairs), sum(len(a) for a, _ in pairs)
        assert found == pytest.approx(shared / possible if possible else 1)


def test_a_value_of_unlike_mentions_is_not_offered():
    table = np.array([[0, 2, 4], [0, 2, 4], [1, 3, 4], [-1, -1, 4]], dtype=np.intc)
    assert cohesive_features(table, 0.5).tolist() == [[0, 2, -1], [0, 2, -1], [1, 3, -1], [-1] * 3]
    assert cohesive_features(table[3:, :2], 0.5).tolist() == [[-1, -1]]
