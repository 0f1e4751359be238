"""The NumPy samplers are the kernels' samplers, and the phrase benchmark runs without prjava."""

import importlib

import numpy as np
import phrase_data
import pytest
from conftest import ROOT
from enumeration import (
    ALPHA,
    GAMMA,
    canonical,
    distance,
    franchise_prior,
    normalised_over_partitions,
)
from test_hdp import SMOOTHING, VOCABULARY
from test_hdp import likelihood as hdp_likelihood

from spacy_eventcoref.kernels import _ihmm
from spacy_eventcoref.phrases.formats.concordance import format_concordance

# NumPy is slow, so the mentions are four and the tolerance is wide.
VALUES = np.array([[0, 3], [0, -1], [1, 4], [0, 4]], np.intc)
STARTS, UNKNOWN = np.array([0, 3, 4], np.intc), np.full(4, -1, np.intc)
PRIORS = {"alpha_prior": (2.0, 2.0), "gamma_prior": (2.0, 1.0)}
TOLERANCE = 0.06


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


def settings(samples):
    schedule = {"burn_in": 10, "samples": samples, "thinning": 1}
    return dict(alpha=ALPHA, gamma=GAMMA, bit_generator=np.random.PCG64(0), **PRIORS, **schedule)


def test_the_numpy_hdp_has_the_enumerated_posterior(benchmark_module):
    sample_chain = benchmark_module("numpy_hdp").NumpyHDP.sample_chain
    emission = np.array(SMOOTHING), np.array(VOCABULARY, float)
    no_counters = np.zeros((4, 0), np.intc), np.zeros(0)
    samples, trace = sample_chain(
        VALUES, STARTS, UNKNOWN, *emission, *no_counters, **settings(2000)
    )

    def gap(documents=(0, 0, 0, 1), **fault):
        def weight(p):
            prior = franchise_prior(p, documents, *PRIORS.values())
            return prior * hdp_likelihood(p, VALUES.tolist(), **fault)

        return distance(samples, normalised_over_partitions(weight, 4))

    assert gap() < TOLERANCE
    assert min(gap(documents=range(4)), gap(normalised=False)) > 2 * TOLERANCE
    assert np.exp(trace[-1, 1]) == pytest.approx(hdp_likelihood(samples[-1], VALUES.tolist()))


def test_the_numpy_beam_has_the_kernels_posterior(benchmark_module):
    sample_chain = benchmark_module("numpy_ihmm").NumpyIHMM.sample_chain
    samples, trace = sample_chain(VALUES, STARTS, UNKNOWN, 0.3, 2.0, block=3, **settings(1500))

    def kernel(starts=STARTS, total=2.0):
        return _ihmm.sample_chain(VALUES, starts, UNKNOWN, 0.3, total, block=3, **settings(20_000))

    def gap(chain):
        partitions, counts = np.unique(chain[0], axis=0, return_counts=True)
        shares = zip(map(canonical, partitions), counts / counts.sum(), strict=True)
        return distance(samples, dict(shares))

    same = kernel()
    assert gap(same) < TOLERANCE
    faults = kernel(starts=np.arange(5, dtype=np.intc)), kernel(total=6.0)
    assert min(map(gap, faults)) > 2 * TOLERANCE
    sweep = (same[0] == samples[-1]).all(axis=1).argmax()
    assert trace[-1, :2] == pytest.approx(same[1][10 + sweep, :2])


def test_without_prjava_the_phrase_benchmark_says_what_is_missing(
    benchmark_module, tmp_path, capsys, monkeypatch
):
    benchmark = benchmark_module("phrase_speed")
    memory = benchmark_module("isolation").PeakMemory(0, 0)
    monkeypatch.setattr(benchmark, "run_alone", lambda call, *given: (call(*given), memory))
    concordance = tmp_path / "edges.txt"
    concordance.write_text("".join(format_concordance(phrase_data.concordance())))
    benchmark.main(concordance, benchmark.ModelName.pr, tmp_path, runs=1, passes=20)
    out, err = capsys.readouterr()
    assert "s a pass" in out and "prjava" not in out
    assert "Trainer.class" in err and "--prjava" in err
