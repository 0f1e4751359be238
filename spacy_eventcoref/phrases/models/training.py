"""From a concordance to a trained model."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace

import numpy as np
from tqdm import tqdm

from ...errors import EventCorefError
from ..concordance import Concordance, Posteriors, Reals
from ..settings import PhraseSettings, check_number
from .categories import describe_categories
from .factors import Designs, Factor
from .mixture import DIRICHLET_PRIORS, SMOOTHING, Mixture
from .model import PhraseModel
from .pyp import PitmanYor
from .slots import SlotColumns
from .sparsity import sparsity_for
from .start import start_annealed, start_at_random, start_from_classes
from .tabulation import Tabulator, plain_tables, score_slots

_Fitted = list[tuple[Factor, Reals]]
_MOST_THREADS = 8


def train_model(
    edges: Concordance,
    settings: PhraseSettings,
    *,
    threads: int | None = None,
    progress: bool = False,
) -> PhraseModel:
    """Return a model trained on the edges. It is the same for any number of threads."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS) if threads is None else threads
    check_number("threads", threads, 1)
    if not len(edges):
        raise EventCorefError("There is no phrase to train on. Give more text.")
    if (highest := edges.clamps.max()) >= settings.tags:
        raise EventCorefError(
            f"An edge is clamped to tag {highest}. Ask for {highest + 1} tags or more."
        )
    columns = SlotColumns(edges)
    objectives: list[float] = []
    with tqdm(total=settings.iterations, desc="Training", disable=not progress) as bar:

        def record(objective: float) -> None:
            objectives.append(objective)
            bar.set_postfix_str(f"objective {objective:.1f}", refresh=False)
            bar.update()

        fitted = fit_factors(columns, settings, threads, record)
    weights = {f.slot: sum(g.weight for g, _ in fitted if g.slot == f.slot) for f, _ in fitted}
    scored = score_slots(fitted)
    # The largest arrays of all.
    del fitted

    model = PhraseModel(
        tags=settings.tags,
        shape=columns.shape,
        lowercase=all(w == w.lower() or w.startswith("&lt;") for w in columns.vocabularies[0]),
        tables=(),
        categories=(),
        settings=asdict(settings) | {"sigma": settings.effective_sigma},
        objectives=objectives,
    )
    labels = replace(model, tables=plain_tables(scored, columns)).label_columns(columns).tags
    tabulator = Tabulator(columns, labels, settings.tags, settings.min_count)
    return replace(
        model,
        tables=tuple(tabulator.table(slot, *scored.pop(slot), weights[slot]) for slot in weights),
        categories=describe_categories(columns, labels, settings.tags),
    )


def fit_factors(
    columns: SlotColumns, settings: PhraseSettings, threads: int, record: Callable[[float], None]
) -> _Fitted:
    """Return the model's factors, each with its fitted table.

    `record` gets the objective after each iteration.
    """
    rng = np.random.default_rng(settings.seed)
    designs = Designs(columns, settings.tags)
    factors = designs.of_model(settings.model)
    if settings.start == "annealed":
        posteriors = start_annealed(factors, columns, settings, rng, threads)
    else:
        start = start_from_classes if settings.start == "classes" else start_at_random
        posteriors = start(designs, columns, settings.tags, rng, threads)
    if settings.model != "pyp":
        mixture = Mixture(factors, columns, settings.tags, threads)
        return _iterate(mixture, posteriors, columns, settings, threads, record)
    chain = PitmanYor(columns, posteriors.argmax(axis=1).astype(np.intc), settings.tags, rng)
    del posteriors
    for _ in range(settings.iterations):
        record(chain.sweep())
    return chain.tables()


def _iterate(
    mixture: Mixture,
    posteriors: Posteriors,
    columns: SlotColumns,
    settings: PhraseSettings,
    threads: int,
    record: Callable[[float], None],
) -> _Fitted:
    """Run EM, with the sparsity penalty or the variational update that the settings name."""
    edges = columns.concordance
    sparsity = sparsity_for(edges, settings, threads)
    is_bayesian = settings.model == "vb"
    for remaining in reversed(range(settings.iterations)):
        mixture.count(edges.counts, posteriors)
        if is_bayesian:
            objective = -mixture.update_dirichlets()
        else:
            objective = 0.0
            mixture.maximise()
        objective += mixture.expect(edges.counts, edges.clamps, posteriors)
        if sparsity:
            objective -= sparsity.project(posteriors, quick=remaining > 0).primal
        record(objective)
    mixture.count(edges.counts, posteriors)
    # For `vb` these are the posterior means, which predict new data.
    mixture.maximise(DIRICHLET_PRIORS if is_bayesian else SMOOTHING)
    return list(zip(mixture.factors, mixture.tables, strict=True))
