"""Write the concordance of the shipped phrase model: event triggers and argument phrases."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import typer
from spacy.tokens import Doc

from open_english import read_open_english
from spacy_eventcoref.io.writing import open_output
from spacy_eventcoref.phrases.concordance import CONTEXT_WORDS, Edge, collect_edges
from spacy_eventcoref.phrases.formats.concordance import format_concordance
from spacy_eventcoref.phrases.spans import span_edges
from spacy_eventcoref.pipeline.base_model import load_base_model
from spacy_eventcoref.records import Offsets

# By the parse, not by event_features, which in turn reads this model.
ARGUMENT_RELATIONS = ("nsubj", "nsubjpass", "dobj", "dative", "agent", "prep", "npadvmod", "poss")


def phrases(doc: Doc) -> Iterator[Offsets]:
    """Yield the token spans of the noun chunks, the triggers, and the triggers' dependents."""
    yield from ((chunk.start, chunk.end) for chunk in doc.noun_chunks)
    for trigger in doc.spans["events"]:
        yield trigger.start, trigger.end
        for child in trigger.root.children:
            if child.dep_ in ARGUMENT_RELATIONS:
                yield child.left_edge.i, child.right_edge.i + 1


def edges(docs: Iterable[Doc]) -> Iterator[Edge]:
    for doc in docs:
        bounds = sorted(set(phrases(doc)))
        widths = CONTEXT_WORDS, CONTEXT_WORDS
        yield from filter(None, span_edges(doc, bounds, widths, lowercase=False))


def main(corpora: Path, base_model: str, output: Path) -> None:
    nlp = load_base_model(base_model)
    nlp.add_pipe("event_detector")
    docs = nlp.pipe(read_open_english(corpora), batch_size=128)
    with open_output(output) as file:
        file.writelines(format_concordance(collect_edges(edges(docs))))


if __name__ == "__main__":
    typer.run(main)
