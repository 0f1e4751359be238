"""The posteriors that training starts from. EM ends near them, so they decide much."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import xlogy

from ..concordance import FREE, Ids, Posteriors, Reals
from ..settings import PhraseSettings
from .factors import Designs, Factor
from .mixture import SMOOTHING, Mixture
from .slots import SlotColumns
from .sparsity import sparsity_for

_SPARE_TAGS = 75
# Merging takes time in the square of the tags, so more than these get no spare ones.
_MOST_MERGED_TAGS = 150
_PASSES = 15
_SAMPLED_EDGES = 100_000
_GROWING_PASSES = 5
_WARM_PASSES = 13
# With the usual pseudo-count, a phrase that is seen once keeps the first tag that it leans to.
_WARM_SMOOTHING = (0.3, SMOOTHING[1])
# Random tables are this much nearer to uniform, so that the data break the ties and not the draw.
_EVENNESS = 10
ANNEALED_PASSES = _GROWING_PASSES + _WARM_PASSES


def start_at_random(
    designs: Designs, columns: SlotColumns, tags: int, rng: np.random.Generator, threads: int
) -> Posteriors:
    """Return the posteriors after passes of EM from random tables.

    The passes admit the phrases by growing length.
    """
    edges = columns.concordance
    mixture = Mixture(designs.of_model("em"), columns, tags, threads)
    _randomise(mixture, rng)
    posteriors = np.empty((len(edges), tags), np.float32)
    lengths = columns.lengths()
    for longest in range(lengths.min(), lengths.min() + _GROWING_PASSES):
        mixture.expect(edges.counts, edges.clamps, posteriors)
        mixture.count(edges.counts * (lengths <= longest), posteriors)
        mixture.maximise()
    mixture.expect(edges.counts, edges.clamps, posteriors)
    return posteriors


def start_annealed(
    factors: Sequence[Factor],
    columns: SlotColumns,
    settings: PhraseSettings,
    rng: np.random.Generator,
    threads: int,
) -> Posteriors:
    """Return the posteriors after heavily smoothed passes of the model itself, from random tables.

    The first passes admit the phrases by growing length. All have the model's penalty.
    """
    mixture = Mixture(factors, columns, settings.tags, threads)
    _randomise(mixture, rng, _EVENNESS)
    all_rows, lengths = mixture.rows, columns.lengths()
    stages = [(lengths.min() + step, 1) for step in range(_GROWING_PASSES)]
    for longest, passes in (*stages, (lengths.max(), _WARM_PASSES)):
        edges = columns.concordance.select(lengths <= longest)
        mixture.rows, sparsity = (
            all_rows[lengths <= longest],
            sparsity_for(edges, settings, threads),
        )
        posteriors = np.empty((len(edges), settings.tags), np.float32)
        for _ in range(passes):
            mixture.expect(edges.counts, edges.clamps, posteriors)
            if sparsity:
                sparsity.project(posteriors, quick=True)
            mixture.count(edges.counts, posteriors)
            mixture.maximise(_WARM_SMOOTHING)
    return posteriors


def start_from_classes(
    designs: Designs, columns: SlotColumns, tags: int, rng: np.random.Generator, threads: int
) -> Posteriors:
    """Return the posteriors of a mixture over word classes.

    It fits too many tags to a sample, and merges those that are most alike.
    """
    edges = columns.concordance
    spare = _SPARE_TAGS if tags <= _MOST_MERGED_TAGS else 0
    mixture = Mixture(designs.over_classes(0), columns, tags + spare, threads)
    _randomise(mixture, rng)
    all_rows = mixture.rows
    sample = np.sort(rng.permutation(len(edges))[:_SAMPLED_EDGES])
    mixture.rows, counts = all_rows[sample], edges.counts[sample]
    free = np.full(len(edges), FREE, np.intc)
    posteriors = np.empty((len(sample), tags + spare), np.float32)
    for step in range(_PASSES):
        if step:
            mixture.maximise()
        mixture.expect(counts, free[sample], posteriors)
        mixture.count(counts, posteriors)

    mixture.rows, mixture.table = all_rows, _merge_tags(mixture, tags) if spare else mixture.table
    mixture.maximise()
    posteriors = np.empty((len(edges), tags), np.float32)
    mixture.expect(edges.counts, free, posteriors)
    if np.any(edges.clamps != FREE):
        order = _match_clamps(posteriors, edges.counts, edges.clamps)
        mixture.table = np.ascontiguousarray(mixture.table[:, order])
        mixture.expect(edges.counts, edges.clamps, posteriors)
    return posteriors


def _randomise(mixture: Mixture, rng: np.random.Generator, least: float = 1) -> None:
    rng.random(out=mixture.table)
    mixture.table += least
    mixture.maximise()


def _merge_tags(mixture: Mixture, tags: int) -> Reals:
    """Return the counts after joining, again and again, the two tags that cost least.

    The cost is in likelihood.
    """
    # With N the counts of a tag, its share is sum_f weight_f sum_v N_fv log(N_fv / N_f).
    # The prior's one row per tag is N_f itself, so it can carry the second term.
    total_weight = sum(factor.weight for factor in mixture.factors if not factor.given)
    weights = np.repeat(
        [-total_weight if factor.given else factor.weight for factor in mixture.factors],
        [len(table) for table in mixture.tables],
    )
    counts = mixture.table.T.copy()

    def likelihood(counts: Reals) -> Reals:
        return np.einsum("zv,v->z", xlogy(counts, counts), weights)

    def costs_with(tag: int) -> Reals:
        costs = alone[tag] + alone - likelihood(counts + counts[tag])
        costs[tag] = np.inf
        return np.where(is_left, costs, np.inf)

    alone, is_left = likelihood(counts), np.ones(len(counts), bool)
    costs = np.array([costs_with(tag) for tag in range(len(counts))])
    for _ in range(len(counts) - tags):
        kept, gone = divmod(int(costs.argmin()), len(counts))
        counts[kept] += counts[gone]
        is_left[gone] = False
        alone[kept] = likelihood(counts[[kept]])[0]
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_with(kept)
    return np.ascontiguousarray(counts[is_left].T)


def _match_clamps(posteriors: Posteriors, counts: Reals, clamps: Ids) -> Ids:
    """Return, for each tag, the induced one that should take its number to suit the clamps."""
    tags = posteriors.shape[1]
    clamped = clamps != FREE
    overlap = np.zeros((tags, tags))
    np.add.at(overlap, (clamps[clamped], posteriors[clamped].argmax(axis=1)), counts[clamped])
    return linear_sum_assignment(overlap, maximize=True)[1]
