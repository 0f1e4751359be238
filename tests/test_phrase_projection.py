import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import rel_entr

from spacy_eventcoref.phrases.models.sparsity import Sparsity

SOLVERS = ("coordinate", "gradient")


def problem(edges, tags, seed, groups=(2,), sharpness=1.0):
    rng = np.random.default_rng(seed)
    p = np.maximum(rng.dirichlet(np.full(tags, sharpness), edges), 1e-30).astype(np.float32)
    counts = rng.integers(1, 6, edges).astype(float)
    return p, counts, [rng.integers(0, n, edges).astype(np.intc) for n in groups]


def project(p, counts, groupings, sigma, solver="coordinate", clamps=None, tolerance=1e-6):
    clamps = np.full(len(p), -1, np.intc) if clamps is None else clamps
    # Gradient steps would make up for wrong sweeps, so those get them only where they are meant to.
    steps = 20_000 if solver == "gradient" or sigma >= 100 else 0
    options = {"sigma": sigma, "solver": solver, "tolerance": tolerance, "max_steps": steps}
    q = p.copy()
    return q, Sparsity(groupings, counts, clamps, tags=p.shape[1], **options).project(q)


def objective(q, p, counts, groupings, sigma):
    maxima = sum(q[ids == g].max(axis=0).sum() for ids in groupings for g in np.unique(ids))
    return counts @ rel_entr(q, p).sum(axis=1) + sigma * maxima


def solve_with_scipy(p, counts, groupings, sigma, clamps=None):
    """The slides' primal: a variable c for each group and tag, with q <= c."""
    p = p.astype(float)
    member = np.hstack([ids[:, None] == np.unique(ids) for ids in groupings])
    edges, groups = np.nonzero(member)

    def split(x):
        return x[: p.size].reshape(p.shape), x[p.size :].reshape(-1, p.shape[1])

    lowest = np.full(p.shape, 1e-9)
    if clamps is not None:
        lowest[clamps >= 0, clamps[clamps >= 0]] = 1 - 1e-7
    n_maxima = member.shape[1] * p.shape[1]
    result = minimize(
        lambda x: counts @ rel_entr(split(x)[0], p).sum(axis=1) + sigma * split(x)[1].sum(),
        np.concatenate([p.ravel(), np.ones(n_maxima)]),
        method="SLSQP",
        bounds=[(low, 1) for low in [*lowest.ravel(), *[0] * n_maxima]],
        constraints=[
            {"type": "eq", "fun": lambda x: split(x)[0].sum(axis=1) - 1},
            {"type": "ineq", "fun": lambda x: (split(x)[1][groups] - split(x)[0][edges]).ravel()},
        ],
        options={"maxiter": 500, "ftol": 1e-10},
    )
    return split(result.x)[0]


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("groups", [(2,), (2, 3)], ids=["one penalty", "two penalties"])
@pytest.mark.parametrize("sigma", [0.3, 3.0])
def test_the_solvers_agree_with_scipy(solver, groups, sigma):
    p, counts, groupings = problem(6, 3, seed=1, groups=groups)
    expected = solve_with_scipy(p, counts, groupings, sigma)
    q, found = project(p, counts, groupings, sigma, solver)
    assert np.abs(expected - p).max() > 0.02
    np.testing.assert_allclose(q, expected, atol=2e-3)
    best = objective(expected, p, counts, groupings, sigma)
    assert found == pytest.approx((best, best), abs=1e-3)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_clamped_edge_keeps_its_tag_and_makes_it_free_for_its_phrase(solver):
    p, counts, groupings = problem(5, 3, seed=2, groups=(1,))
    clamps = np.array([2, -1, -1, -1, -1], np.intc)
    p[0] = 1e-30, 1e-30, 1
    q, found = project(p, counts, groupings, 3.0, solver, clamps)
    soft = np.maximum(p, 1e-9)
    np.testing.assert_allclose(q, solve_with_scipy(soft, counts, groupings, 3.0, clamps), atol=2e-3)
    assert found.dual == pytest.approx(found.primal, abs=1e-3)
    q, _ = project(p, counts, groupings, 1000.0, solver, clamps)
    np.testing.assert_allclose(q[:, 2], 1, atol=1e-5)


@pytest.mark.parametrize("sigma", [1.0, 100.0, 1000.0])
@pytest.mark.parametrize("sharpness", [1.0, 0.05])
def test_both_solvers_close_the_duality_gap(sigma, sharpness):
    p, counts, groupings = problem(150, 10, seed=3, groups=(8,), sharpness=sharpness)
    results = [project(p, counts, groupings, sigma, s, tolerance=1e-4) for s in SOLVERS]
    for q, found in results:
        assert found.primal == pytest.approx(
            objective(q.astype(float), p, counts, groupings, sigma)
        )
        assert -1e-2 < found.primal - found.dual < 2e-4 * counts.sum()
    np.testing.assert_allclose(results[0][0], results[1][0], atol=2e-2)


def test_two_penalties_close_the_duality_gap():
    p, counts, groupings = problem(200, 6, seed=4, groups=(40, 60), sharpness=0.3)
    _, found = project(p, counts, groupings, 100.0, tolerance=1e-2)
    assert 0 <= found.primal - found.dual < 2e-2 * counts.sum()


def test_a_huge_penalty_gives_the_weighted_geometric_mean():
    p, counts, groupings = problem(4, 5, seed=5, groups=(1,), sharpness=0.1)
    q, _ = project(p, counts, groupings, 1e5)
    mean = np.exp(counts @ np.log(p) / counts.sum())
    np.testing.assert_allclose(q, np.tile(mean / mean.sum(), (4, 1)), atol=1e-5)


def test_a_lone_edge_and_a_lone_tag_stay_as_they_are():
    p, counts, _ = problem(3, 4, seed=6)
    q, found = project(p, counts, [np.arange(3, dtype=np.intc)], 10.0)
    assert np.array_equal(q, p)
    assert found == (30, 30)
    assert project(np.ones((3, 1), np.float32), counts, [np.zeros(3, np.intc)], 10.0)[1] == (10, 10)
