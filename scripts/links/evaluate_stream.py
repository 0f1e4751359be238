"""Score the ids that a store gives on arrival, and after refining, beside those of `resolve`."""

import json
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from evaluate_links import f1
from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.protocol import without_answers
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.pipeline.factories import DEFAULT_MEMORY_SIZE
from spacy_eventcoref.records import DocumentRecord, InputDocument
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.store.stream import StoreMemory


def score(
    resolver: Resolver, gold: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> dict[str, float]:
    """Return the F1 of resolving at once, of linking on arrival, and of refining after that."""
    arrivals = [Arrival(str(i), gold[i].text, record) for i, record in enumerate(records)]
    with tempfile.TemporaryDirectory() as folder:
        memory = StoreMemory(Path(folder, "events.db"), resolver, Limits(DEFAULT_MEMORY_SIZE))
        results = {
            "resolve": resolver.resolve(records)[0],
            "on arrival": list(map(memory.link, arrivals)),
            "refined": memory.resolve(arrivals)[0],
        }
        memory.database.close()
    return {name: f1(gold, resolved) for name, resolved in results.items()}


def main(
    ecbplus: Path,
    output: Path,
    split: str = "test",
    pipeline: str = "en_core_web_sm",
    seed: int = 0,
) -> None:
    job, (_, gold) = Job(pipeline), read_corpus(ecbplus, split, None)
    gold = random.Random(seed).sample(gold, len(gold))
    inputs = [without_answers(document, "", gold_mentions=True) for document in gold]
    given, detected = job.annotate_both(inputs, progress=True)
    results = {
        "gold mentions": score(job.resolver, gold, given),
        "raw text": score(job.resolver, gold, detected),
    }
    output.write_text(json.dumps(results, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
