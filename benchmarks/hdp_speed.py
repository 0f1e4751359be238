"""Draws per second of hdp-1f and of tomotopy's HDPModel, on the verb lemmas of all of ECB+."""

import time
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import numpy as np
import typer
from chains import KernelCall, Timing, print_comparison, time_chains
from isolation import run_alone

from spacy_eventcoref.coref.bayesian.hdp import HDP
from spacy_eventcoref.coref.bayesian.sampling import Sampler
from spacy_eventcoref.coref.model import UNKNOWN
from spacy_eventcoref.formats.corpora.ecbplus import read_ecbplus
from spacy_eventcoref.kernels._hdp import sample_chain
from spacy_eventcoref.pipeline.base_model import BASE_MODEL, load_base_model
from spacy_eventcoref.records import DocumentRecord, MentionRecord

Verbs = list[list[str]]

# Both samplers keep the default concentrations fixed. With this λ they have about 800 clusters.
SAMPLER = Sampler(alpha_prior=None, gamma_prior=None, chains=1, burn_in=10, samples=10)
SMOOTHING = 1e-3


def read_verbs(corpus: Path, pipeline: str) -> Verbs:
    texts = (document.text for document in read_ecbplus(corpus, "all"))
    docs = load_base_model(pipeline).pipe(texts, disable=["parser"], batch_size=32)
    verbs = ([token.lemma_.lower() for token in doc if token.pos_ == "VERB"] for doc in docs)
    return list(filter(None, verbs))


def kernel_call(verbs: Verbs, seed: int) -> KernelCall:
    """Return the kernel's arguments for one chain over the verbs."""
    mentions = (tuple(MentionRecord(0, 1, v, "", {"HL": v}) for v in each) for each in verbs)
    records = [DocumentRecord("", None, {}, each) for each in mentions]
    known = np.full(sum(map(len, verbs)), UNKNOWN, np.intc)
    model = HDP({"HL": SMOOTHING}, SAMPLER)
    return model.encode(records, known), next(SAMPLER.chain_settings(seed))


def time_tomotopy(verbs: Verbs, initial_topics: int, seed: int) -> Timing:
    # Imported late, so that it adds nothing to the kernel's memory.
    import tomotopy

    model = tomotopy.HDPModel(
        initial_k=initial_topics, alpha=SAMPLER.alpha, gamma=SAMPLER.gamma, eta=SMOOTHING, seed=seed
    )
    model.optim_interval = 0
    for each in verbs:
        model.add_doc(each)
    model.train(0, workers=1)
    sweeps = SAMPLER.burn_in + SAMPLER.samples * SAMPLER.thinning
    start = time.process_time()
    model.train(sweeps, workers=1)
    return Timing(time.process_time() - start, model.num_words * sweeps, model.live_k, None)


def main(
    ecbplus: Path, pipeline: str = BASE_MODEL, runs: int = 5, initial_topics: int = 800
) -> None:
    try:
        other = f"tomotopy {version('tomotopy')}"
    except PackageNotFoundError:
        raise SystemExit("tomotopy is missing. Install the extra `benchmarks`.") from None
    verbs = read_verbs(ecbplus, pipeline)
    ours, theirs = [], []
    for seed in range(runs):
        ours.append(run_alone(time_chains, sample_chain, [kernel_call(verbs, seed)]))
        theirs.append(run_alone(time_tomotopy, verbs, initial_topics, seed))
    title = f"hdp-1f and {other}: {sum(map(len, verbs)):,} verbs in {len(verbs)} documents"
    print_comparison(title, ours, "tomotopy", theirs)


if __name__ == "__main__":
    typer.run(main)
