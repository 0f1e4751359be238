"""Cross-validate `links` over GVC, WEC-Eng and MEANTIME, and leave out kinds of evidence."""

import json
from collections.abc import Sequence
from pathlib import Path

import typer

from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.training import fit
from spacy_eventcoref.coref.model import CorefModel
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.annotation import prepare
from spacy_eventcoref.evaluation.metrics import conll_f1
from spacy_eventcoref.evaluation.protocol import compare
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.records import DocumentRecord, InputDocument, ResolvedDocument
from spacy_eventcoref.run.job import Job

KINDS = ("story", "participants", "time", "place", "numbers", "salience", "inherited", "affinity")
Views = tuple[list[DocumentRecord], list[DocumentRecord]]


def resolve(model: CorefModel, records: Sequence[DocumentRecord]) -> list[ResolvedDocument]:
    return Resolver(model=model, story_threshold=0.24, seed=0).resolve(records)[0]


def f1(gold: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]) -> float:
    """Return CoNLL F1 across documents and with singletons, in per cent."""
    return round(100 * conll_f1(compare(gold, resolved)[1]["across", True]), 1)


def cross_validate(golds: Sequence[list[InputDocument]], views: Sequence[Views]) -> list[dict]:
    """Return the F1 of `links` and `lemma` on each half of every corpus but the first.

    The first corpus is always trained on. Each half of the others' stories is held out once.

    A corpus is resolved whole, so that every distractor is there, and the held-out half is scored.
    """
    prepared = prepare(golds, views)
    collections = [each for corpus in prepared for each in corpus.collections]
    results: list[dict] = [{"links": [], "lemma": []} for _ in golds[1:]]
    for half in (0, 1):
        # Not by odd and even, which is how training makes its own halves.
        held_out = {s for corpus in prepared[1:] for s in corpus.stories if s // 2 % 2 == half}
        links = Links(DEFAULT_THRESHOLD, fit(collections, held_out=held_out))
        for result, gold, (records, _), corpus in zip(
            results, golds[1:], views[1:], prepared[1:], strict=True
        ):
            scored = [i for i, story in enumerate(corpus.stories) if story in held_out]
            for name, model in (("links", links), ("lemma", find_model("lemma"))):
                resolved = resolve(model, records)
                result[name].append(f1([gold[i] for i in scored], [resolved[i] for i in scored]))
    return results


def ablate(
    golds: Sequence[list[InputDocument]],
    views: Sequence[Views],
    dev: list[InputDocument],
    records: list[DocumentRecord],
) -> dict[str, float]:
    """Return the F1 on dev after training without each kind of evidence.

    It trains on gold mentions alone, which is several times as fast.
    """
    prepared = prepare(golds, [view[:1] for view in views])
    collections = [each for corpus in prepared for each in corpus.collections]
    return {
        kind: f1(dev, resolve(Links(DEFAULT_THRESHOLD, fit(collections, without=[kind])), records))
        for kind in ("nothing", *KINDS)
    }


def main(ecbplus: Path, others: list[Path], output: Path, pipeline: str = "en_core_web_sm") -> None:
    job = Job(pipeline)
    names, golds = zip(
        *(read_corpus(p, None, None, default_split="train") for p in (ecbplus, *others)),
        strict=True,
    )
    views = [job.annotate_both(gold, progress=True) for gold in golds]
    _, dev = read_corpus(ecbplus, "dev", None)
    results = {
        "cross_validation": dict(zip(names[1:], cross_validate(golds, views), strict=True)),
        "without": ablate(golds, views, dev, job.annotate_both(dev, progress=True)[0]),
    }
    output.write_text(json.dumps(results, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
