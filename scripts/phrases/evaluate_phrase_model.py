"""How much a phrase model's categories say about the event and argument mentions of ECB+."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePath
from typing import NamedTuple

import numpy as np
import spacy
import typer
from spacy.tokens import Doc

from spacy_eventcoref.formats.corpora.ecbplus import read_articles
from spacy_eventcoref.formats.xml import parse_xml
from spacy_eventcoref.io.folders import corpus_files
from spacy_eventcoref.phrases.evaluation.metrics import conditional_entropy, contingency
from spacy_eventcoref.phrases.models.model import PhraseModel
from spacy_eventcoref.phrases.models.saving import read_model
from spacy_eventcoref.phrases.spans import label_spans


class Markable(NamedTuple):
    topic: str
    kind: str
    chain: str | None
    text: str
    category: int


def label_markables(ecbplus: Path, split: str, model: PhraseModel) -> Iterator[Markable]:
    vocab = spacy.blank("en").vocab
    wanted = {article.id for article in read_articles(ecbplus, split)}
    for name, data in corpus_files(ecbplus, ".xml").items():
        if (stem := PurePath(name).stem) not in wanted:
            continue
        root = parse_xml(data, name)
        tokens = list(root.iter("token"))
        places = {token.get("t_id"): i for i, token in enumerate(tokens)}
        sentences = groupby(token.get("sentence") for token in tokens)
        starts: list[bool | int | None] = [i == 0 for _, s in sentences for i, _ in enumerate(s)]
        doc = Doc(vocab, [token.text or " " for token in tokens], sent_starts=starts)
        chains = {
            source.get("m_id"): relation.get("note")
            for relation in root.iter("CROSS_DOC_COREF")
            for source in relation.iter("source")
        }
        marked = [markable for markable in root.iterfind("Markables/*") if len(markable)]
        anchors = ([places[anchor.get("t_id")] for anchor in markable] for markable in marked)
        bounds = [(min(found), max(found) + 1) for found in anchors]
        for markable, (a, b), label in zip(
            marked, bounds, label_spans(doc, bounds, model), strict=True
        ):
            if label:
                chain, text = chains.get(markable.get("m_id")), doc[a:b].text.lower()
                yield Markable(stem.split("_")[0], markable.tag, chain, text, int(label.category))


def count_pairs(keys: Iterable[Hashable]) -> int:
    return sum(n * (n - 1) // 2 for n in Counter(keys).values())


def report(name: str, mentions: list[Markable]) -> str:
    """Return a line that says how much the categories tell of the mentions' types and chains."""
    kinds, labels = np.unique([mention.kind for mention in mentions], return_inverse=True)
    categories = np.array([mention.category for mention in mentions], np.intc)
    table = contingency(categories, labels.astype(np.intc), len(kinds))
    chained = [mention for mention in mentions if mention.chain]

    def sharing(group: str) -> float:
        """Return the share of a group's differently worded pairs that have one category."""

        def pairs(*fields: str) -> int:
            return count_pairs(tuple(getattr(m, f) for f in (group, *fields)) for m in chained)

        return (pairs("category") - pairs("category", "text")) / max(pairs() - pairs("text"), 1)

    return (
        f"{name}: {len(mentions)} mentions, "
        f"H(type) {conditional_entropy(table.sum(axis=0, keepdims=True)):.2f}, "
        f"H(type | category) {conditional_entropy(table):.2f}, "
        f"same category in a chain {sharing('chain'):.1%}, in a topic {sharing('topic'):.1%}"
    )


def main(ecbplus: Path, split: str, model: Path) -> None:
    mentions = list(label_markables(ecbplus, split, read_model(model)))
    typer.echo(report("Triggers", [m for m in mentions if "ACTION" in m.kind]))
    typer.echo(report("Arguments", [m for m in mentions if "ACTION" not in m.kind]))


if __name__ == "__main__":
    typer.run(main)
