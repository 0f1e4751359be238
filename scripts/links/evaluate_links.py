"""Cross-validate `links` over WEC-Eng and MEANTIME, which the shipped weights have seen whole."""

import json
from collections.abc import Sequence
from pathlib import Path

import typer

from link_corpora import Annotator
from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.training import fit
from spacy_eventcoref.coref.model import CorefModel
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.metrics import conll_f1
from spacy_eventcoref.evaluation.protocol import compare
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import DocumentRecord, InputDocument, ResolvedDocument
from train_links import collections_of, read_public

_SCORED = ("wec/dev.json.gz", "meantime.tar.gz")


def resolve(model: CorefModel, records: Sequence[DocumentRecord]) -> list[ResolvedDocument]:
    return Resolver(model=model, story_threshold=0.24, seed=0).resolve(records)[0]


def f1(gold: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]) -> float:
    """Return CoNLL F1 across documents and with singletons, in per cent."""
    return round(100 * conll_f1(compare(gold, resolved)[1]["across", True]), 1)


def main(corpora: Path, cache: Path, output: Path, pipeline: str = BASE_MODEL) -> None:
    """Write the F1 of `links` and `lemma` on each half of the stories, held out in turn.

    A corpus is resolved whole, so that every distractor is there, and the held-out half is scored.
    """
    annotator = Annotator(pipeline, cache)
    public = read_public(corpora, annotator)
    collections = collections_of(corpora, public, annotator, seed=0)
    results: dict[str, dict[str, list[float]]] = {n: {"links": [], "lemma": []} for n in _SCORED}
    for half in (0, 1):
        # Not by odd and even, which is how training makes its own halves.
        held_out = {s for name in _SCORED for s in public[name].stories if s // 2 % 2 == half}
        links = Links(DEFAULT_THRESHOLD, fit(collections, held_out=held_out))
        for name in _SCORED:
            corpus = public[name]
            scored = [i for i, story in enumerate(corpus.stories) if story in held_out]
            for model_name, model in (("links", links), ("lemma", find_model("lemma"))):
                resolved = resolve(model, corpus.records)
                score = f1([corpus.gold[i] for i in scored], [resolved[i] for i in scored])
                results[name][model_name].append(score)
    output.write_text(json.dumps(results, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
