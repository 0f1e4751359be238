"""Score the ids that a store gives on arrival, and after refining, beside those of `resolve`."""

import json
import random
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import typer

from evaluate_links import f1
from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.feeds import score_wire
from spacy_eventcoref.evaluation.protocol import without_answers
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.corpora.feeds import Incident, LabelledEvent, read_labelled_feed
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.records import DocumentRecord, InputDocument, ResolvedDocument
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.store.stream import StoreMemory


def score(
    resolver: Resolver,
    documents: Sequence[InputDocument],
    records: Sequence[DocumentRecord],
    measure: Callable[[Sequence[ResolvedDocument]], object],
) -> dict[str, object]:
    """Return a measure of resolving at once, of linking on arrival, and of refining after that."""
    arrivals = [Arrival(str(i), documents[i].text, record) for i, record in enumerate(records)]
    with tempfile.TemporaryDirectory() as folder:
        memory = StoreMemory(Path(folder, "events.db"), resolver, Limits())
        results = {
            "resolve": resolver.resolve(records)[0],
            "on arrival": list(map(memory.link, arrivals)),
            "refined": memory.resolve(arrivals)[0],
        }
        memory.database.close()
    return {name: measure(resolved) for name, resolved in results.items()}


def link_scores(
    golds: Sequence[Sequence[LabelledEvent]], resolved: Sequence[ResolvedDocument]
) -> dict[str, float]:
    """Return MUC's precision, recall and F1 over a newswire's labelled events, in per cent."""
    figures = score_wire(golds, resolved)
    precision, recall = (figures[f"link {name} (MUC)"].share for name in ("precision", "recall"))
    both = 2 * precision * recall / (precision + recall or 1)
    shares = {"precision": precision, "recall": recall, "F1": both}
    return {name: round(100 * share, 1) for name, share in shares.items()}


def main(
    corpus: Path,
    output: Path,
    split: str = "test",
    pipeline: str = "en_core_web_sm",
    seed: int = 0,
) -> None:
    """Send ECB+ in a shuffled order, or a labelled newswire in its own."""
    job = Job(pipeline)
    measure: Callable[[Sequence[ResolvedDocument]], object]
    if articles := read_labelled_feed(corpus, Columns(), print):
        golds = [article.gold for article in articles if not isinstance(article.gold, Incident)]
        if not golds:
            raise typer.BadParameter(f"{corpus} has no labelled mentions. Give a newswire or ECB+.")
        documents = [article.document for article in articles]
        views = {"raw text": job.annotate(documents, progress=True)}
        measure = partial(link_scores, golds)
    else:
        _, gold = read_corpus(corpus, split, None)
        documents = random.Random(seed).sample(gold, len(gold))
        inputs = [without_answers(document, "", gold_mentions=True) for document in documents]
        given, detected = job.annotate_both(inputs, progress=True)
        views = {"gold mentions": given, "raw text": detected}
        measure = partial(f1, documents)
    results = {name: score(job.resolver, documents, v, measure) for name, v in views.items()}
    output.write_text(json.dumps(results, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
