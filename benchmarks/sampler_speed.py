"""Sweeps of HDPFlat.v1 and IFHMM.v1 against the same samplers in NumPy, with default settings.

The input is what the models get from raw text: the detected mentions of ECB+ dev, story by story.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from chains import KernelCall, print_comparison, time_chains
from isolation import run_alone
from numpy_hdp import NumpyHDP
from numpy_ihmm import NumpyIHMM

from spacy_eventcoref.coref.bayesian.hdp import HDP
from spacy_eventcoref.coref.bayesian.ifhmm import BLOCK, IFHMM
from spacy_eventcoref.coref.bayesian.sampling import MISSING, document_starts, encode_features
from spacy_eventcoref.coref.model import UNKNOWN, CorefModel
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.coref.stories.linkage import group_stories
from spacy_eventcoref.coref.term_weights import term_vector
from spacy_eventcoref.formats.corpora.ecbplus import read_ecbplus
from spacy_eventcoref.kernels import _hdp, _ihmm
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import DocumentRecord, InputDocument
from spacy_eventcoref.run.job import Job

StoryRecords = Sequence[DocumentRecord]
SAMPLERS = {
    "HDPFlat.v1": (_hdp.sample_chain, NumpyHDP.sample_chain),
    "IFHMM.v1": (_ihmm.sample_chain, NumpyIHMM.sample_chain),
}


def read_stories(corpus: Path, pipeline: str) -> list[StoryRecords]:
    # Its features include those of the HDP.
    job = Job(pipeline, model="ifhmm-ihmm")
    documents = [InputDocument(each.id, each.text) for each in read_ecbplus(corpus, "dev")]
    records = [record for record in job.annotate(documents, progress=False) if record.mentions]
    vectors = [term_vector(record.terms) for record in records]
    groups = group_stories(vectors, job.resolver.story_threshold)
    return [[records[i] for i in members] for members in groups]


def first_chain(model: CorefModel, story: StoryRecords, seed: int) -> KernelCall:
    """Return the kernel's arguments for the model's first chain on a story."""
    assert isinstance(model, HDP | IFHMM)
    mentions = [mention for document in story for mention in document.mentions]
    known = np.full(len(mentions), UNKNOWN, np.intc)
    settings = next(model.sampler.chain_settings(seed))
    if isinstance(model, HDP):
        return model.encode(story, known), settings
    values, _ = encode_features(mentions, model.features)
    bags = np.where(model.selection.select(values, settings["bit_generator"]), values, MISSING)
    return model.encode(bags, document_starts(story), known)[1], {**settings, "block": BLOCK}


def main(ecbplus: Path, pipeline: str = BASE_MODEL, runs: int = 3) -> None:
    stories = read_stories(ecbplus, pipeline)
    n_mentions = sum(len(document.mentions) for story in stories for document in story)
    for name, (kernel, in_numpy) in SAMPLERS.items():
        model, ours, theirs = find_model(f"spacy_eventcoref.{name}"), [], []
        for seed in range(runs):
            calls = [first_chain(model, story, seed) for story in stories]
            ours.append(run_alone(time_chains, kernel, calls))
            theirs.append(run_alone(time_chains, in_numpy, calls))
        title = f"{name}: {n_mentions:,} mentions in {len(stories)} stories"
        print_comparison(title, ours, "NumPy", theirs)


if __name__ == "__main__":
    typer.run(main)
