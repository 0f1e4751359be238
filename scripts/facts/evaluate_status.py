"""Score "happened" against the other statuses on the Web Treebank's factuality labels."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.status import read_statuses
from spacy_eventcoref.io.lines import numbered_lines
from spacy_eventcoref.pipeline.base_model import BASE_MODEL, load_base_model


def judge(nlp: Language, corpus: Path, split: str) -> Iterator[tuple[bool, bool]]:
    """Yield for each labelled predicate whether it happened, and whether it is read so."""
    rows = [json.loads(line) for _, line in numbered_lines(corpus) if line.strip()]
    rows = [row for row in rows if row["split"] == split]
    if not rows:
        raise typer.BadParameter(f"{corpus} has no split {split!r}. Give train, dev or test.")
    docs = nlp.pipe(Doc(nlp.vocab, words=row["tokens"]) for row in rows)
    for row, doc in zip(rows, docs, strict=True):
        values = sorted((event["i"], event["value"]) for event in row["events"])
        predicates = [Predicate(doc[i : i + 1], doc[i], None, {}) for i, _ in values]
        for (_, value), status in zip(values, read_statuses(doc, predicates), strict=True):
            yield value > 0, status == "happened"


def rates(verdicts: list[tuple[bool, bool]]) -> dict[str, float]:
    """Return the accuracy, and the precision and recall of "happened", in percent."""
    count = Counter(verdicts)
    found = count[True, True]
    shares = {
        "accuracy": (found + count[False, False], len(verdicts)),
        "precision": (found, found + count[False, True]),
        "recall": (found, found + count[True, False]),
    }
    return {name: round(100 * part / max(whole, 1), 1) for name, (part, whole) in shares.items()}


def main(corpus: Path, split: str, output: Path, pipeline: str = BASE_MODEL) -> None:
    verdicts = list(judge(load_base_model(pipeline), corpus, split))
    summary = {
        "predicates": len(verdicts),
        "reader": rates(verdicts),
        "always happened": rates([(happened, True) for happened, _ in verdicts]),
    }
    output.write_text(json.dumps(summary, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
