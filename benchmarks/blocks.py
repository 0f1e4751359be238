"""Compare a collection resolved in blocks with the same resolved whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import typer

from spacy_eventcoref.coref.sketches import size_of
from spacy_eventcoref.evaluation.metrics import conll_f1, score_clusters
from spacy_eventcoref.formats.columns import USUAL_COLUMNS
from spacy_eventcoref.formats.inputs import iterate_inputs
from spacy_eventcoref.records import ResolvedDocument
from spacy_eventcoref.run.job import Job


def events_of(resolved: Sequence[ResolvedDocument]) -> list[list[tuple[int, int]]]:
    """Return each event's mentions, as the numbers of a document and of a mention in it."""
    events = defaultdict(list)
    for number, document in enumerate(resolved):
        for place, link in enumerate(document.links):
            events[link.event_id].append((number, place))
    return list(events.values())


def main(texts: Path, documents: int = 3000, pipeline: str = "en_core_web_sm") -> None:
    job = Job(pipeline)
    inputs = list(islice(iterate_inputs([texts], USUAL_COLUMNS, print, ()), documents))
    records = job.annotate(inputs, progress=True)
    undivided = replace(job.resolver, block_size=sum(map(size_of, records)))
    whole, divided = (events_of(each.resolve(records)[0]) for each in (undivided, job.resolver))
    shared = ([event for event in events if len(event) > 1] for events in (whole, divided))
    print(f"CoNLL F1 against the whole: {100 * conll_f1(score_clusters(whole, divided)):.1f}")
    print(f"Without singletons: {100 * conll_f1(score_clusters(*shared)):.1f}")


if __name__ == "__main__":
    typer.run(main)
