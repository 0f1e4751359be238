"""Reproduce Tables 2 and 4 and Figure 3 of Bejan and Harabagiu (2010) on the ECB part of ECB+."""

import json
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast, get_args

import numpy as np
import typer

from paper_protocol import (
    METRICS,
    SCOPES,
    Article,
    FoldResult,
    make_folds,
    run_fold,
    score_articles,
)
from paper_tables import ModelFigures, draw_figure, format_readings, format_table
from spacy_eventcoref.coref.bayesian.cohesion import cohesive_features
from spacy_eventcoref.coref.bayesian.ifhmm import IFHMM
from spacy_eventcoref.coref.bayesian.sampling import encode_features
from spacy_eventcoref.coref.bayesian.selection import Scheme
from spacy_eventcoref.coref.bayesian.smoothing import FACT_SMOOTHING, FLAT_FEATURES
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.feature_types import expand
from spacy_eventcoref.formats.corpora.ecbplus import ecb_topic, read_ecbplus, split_of
from spacy_eventcoref.run.job import Job

Folds = Sequence[Sequence[Article]]
# A model's name and settings.
Setup = tuple[str, dict[str, Any]]

# As in the paper, a run is one chain.
HDP_SAMPLER = {"chains": 1, "burn_in": 20, "samples": 10, "thinning": 1}
ALL_FAMILIES = "LF CF WF SF"
SCHEMES = get_args(Scheme)
BUFFET_SCHEMES = [scheme for scheme in SCHEMES if scheme != "all"]
WITHOUT_MATCHES = {
    t: v for t, v in FACT_SMOOTHING.items() if t not in ("MP0", "MP1", "NLOC", "NTMP")
}


def hdp(name: str, **settings: Any) -> Setup:
    return name, {"sampler": HDP_SAMPLER, **settings}


def ifhmm(scheme: str, **settings: Any) -> Setup:
    return "ifhmm-ihmm", {"scheme": scheme, "sampler": {"chains": 1}, **settings}


TABLE_2: dict[str, Setup] = {
    # Mentions that lack the baseline's feature stay alone.
    "BL all apart": ("lemma", {"feature": "NONE"}),
    "BL eclass": ("eclass", {}),
    "BL syn": ("syn", {"feature": "WNS_ALL"}),
    "BL syn, first senses": ("syn", {}),
    "BL lemma": ("lemma", {}),
    "HDP-1f (HL)": hdp("hdp-1f"),
    **{
        f"HDP-flat ({families.replace(' ', ', ')})": hdp("hdp-flat", features=families)
        for families in ("LF", "LF CF", "LF CF WF", ALL_FAMILIES)
    },
    "HDP-struct (HL→FR→FEA)": hdp("hdp-struct", features=ALL_FAMILIES),
    **{f"iFHMM-iHMM {scheme}": ifhmm(scheme) for scheme in BUFFET_SCHEMES},
    "hdp-flat": hdp("hdp-flat"),
    "hdp-flat without MP0, MP1, NLOC, NTMP": hdp("hdp-flat", smoothing=WITHOUT_MATCHES),
    "hdp-struct": hdp("hdp-struct"),
}
TABLE_4 = {s: ifhmm(s, features=[*FLAT_FEATURES, "FR"], min_cohesion=0.3) for s in SCHEMES}
READINGS: dict[str, dict[str, Any]] = {
    "Every value is on offer, alpha' = 100,000": {"min_cohesion": 0},
    "Every value is on offer, alpha' = 700": {"min_cohesion": 0, "alpha_prime": 700},
    "Cohesive values, alpha' = 150": {"alpha_prime": 150},
}
LAMBDAS = (1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1.0)
ALPHA_PRIMES = (10, 50, 150, 700, 10_000, 100_000)


def score(setup: Setup, folds: Folds, runs: int) -> ModelFigures:
    """Return a model's figures over several runs. A run's figure is the mean over the folds."""
    model = find_model(*setup)
    # The kernels release the GIL.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [[pool.submit(run_fold, model, f, seed) for f in folds] for seed in range(runs)]
    outcomes = [[job.result() for job in run] for run in jobs]
    typer.echo(f"Done: {setup[0]} {setup[1]}", err=True)

    def spread(scope: str, metric: str, part: str) -> list[float]:
        by_fold = [[getattr(o.scores[scope, metric], part) for o in run] for run in outcomes]
        means = np.mean(by_fold, axis=1)
        return [100 * float(means.mean()), 100 * float(means.std(ddof=int(runs > 1)))]

    parts = ("recall", "precision", "f1")
    return {
        **{s: {m: {p: spread(s, m, p) for p in parts} for m in METRICS} for s in SCOPES},
        "events": float(np.mean([sum(outcome.events for outcome in run) for run in outcomes])),
        "untuned": 100 * float(np.mean([untuned_b3(folds, run) for run in outcomes])),
    }


def untuned_b3(folds: Folds, outcomes: Sequence[FoldResult]) -> float:
    """Return B3 across documents on ECB+'s test topics, which chose none of the settings."""
    results = [
        (article, labels)
        for fold, outcome in zip(folds, outcomes, strict=True)
        for article, labels in zip(fold, outcome.labels, strict=True)
        if split_of(article.topic) == "test"
    ]
    return score_articles(results)["CD", "B3"].f1


def convergence(fold: Sequence[Article]) -> dict[str, list[float]]:
    """Return the number of events and the log-likelihood after each sweep of a long chain."""
    sampler = {**HDP_SAMPLER, "burn_in": 340}
    model = find_model("hdp-flat", {"features": ALL_FAMILIES, "sampler": sampler})
    trace = run_fold(model, fold, 0).trace
    assert trace is not None
    return {
        "events": trace.n_events[0].tolist(),
        "log_likelihood": trace.log_likelihood[0].tolist(),
    }


def sampled_features(setups: Mapping[str, Setup], folds: Folds) -> dict[str, dict[str, float]]:
    """Count the distinct feature values that each model's buffet samples, in the mean fold."""
    tables = [
        encode_features([m for article in fold for m in article.record.mentions], expand("full"))
        for fold in folds
    ]
    total = np.mean([sum(distinct) for _, distinct in tables])
    counts = {}
    for name, setup in setups.items():
        model = cast(IFHMM, find_model(*setup))
        offered = (cohesive_features(values, model.min_cohesion) for values, _ in tables)
        kept = (values[model.selection.select(values, np.random.PCG64(0))] for values in offered)
        mean = float(np.mean([len(np.unique(ids)) for ids in kept]))
        counts[name] = {"selected": mean, "per_cent": float(100 * mean / total)}
    return counts


def compare_readings(folds: Folds) -> dict[str, dict[str, Any]]:
    """Return each reading's share of sampled values, and one run of each scheme under it."""
    setups = {name: ifhmm("unfiltered", **settings) for name, settings in READINGS.items()}
    return {
        name: {
            "per_cent": count["per_cent"],
            "schemes": {s: score(ifhmm(s, **READINGS[name]), folds, 1) for s in BUFFET_SCHEMES},
        }
        for name, count in sampled_features(setups, folds).items()
    }


def main(ecbplus: Path, pipeline: str, output: Path, runs: int = 5) -> None:
    job = Job(pipeline)
    job.require_features(["WNS_ALL", *expand("full")])
    documents = read_ecbplus(ecbplus, "all")
    folds = make_folds(job, [(topic, d) for d in documents if (topic := ecb_topic(d.id))])
    articles = [article for fold in folds for article in fold]
    results: dict[str, Any] = {
        "corpus": {
            "topics": len({article.topic for article in articles}),
            "documents": len(articles),
            "true_mentions": sum(len(article.true_mentions) for article in articles),
            "system_mentions": sum(len(article.record.mentions) for article in articles),
        },
        "Table 2": {name: score(setup, folds, runs) for name, setup in TABLE_2.items()},
        "Table 4": {name: score(setup, folds, runs) for name, setup in TABLE_4.items()},
        "convergence": convergence(folds[0]),
        "smoothing": {
            str(value): score(hdp("hdp-struct", features=ALL_FAMILIES, smoothing=value), folds, 1)
            for value in LAMBDAS
        },
        "selection": sampled_features(
            {str(a): ifhmm("unfiltered", alpha_prime=a) for a in ALPHA_PRIMES}, folds
        ),
        "readings": compare_readings(folds),
    }
    output.mkdir(parents=True, exist_ok=True)
    (output / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    lines = [line for name in ("Table 2", "Table 4") for line in format_table(name, results[name])]
    lines += format_readings(results["readings"])
    (output / "tables.md").write_text("\n".join(lines).lstrip() + "\n", encoding="utf-8")
    draw_figure(results, output / "figure-3.png")
    typer.echo(f"The tables and the figure are in {output}.")


if __name__ == "__main__":
    typer.run(main)
