"""Score the parties of nouns, and the role labeller's arguments, against QANom's answers."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import typer
from spacy.tokens import Doc, Token

from fitting import read_docs
from qanom_roles import CORE, Argument, asked_nouns
from spacy_eventcoref.annotate.parties import read_parties
from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.semantics.roles import RoleLabeller
from spacy_eventcoref.annotate.semantics.tree import Tree
from spacy_eventcoref.evaluation.metrics import Score, ratio
from spacy_eventcoref.evaluation.summary import percentages
from spacy_eventcoref.io.tables import DATA

# A role, and the offset of the word that heads it.
Found = list[tuple[str, int]]


def parties_of(noun: Token) -> Found:
    doc = noun.doc
    (parties,) = read_parties(doc, [Predicate(doc[noun.i : noun.i + 1], noun, None, {})], "")
    spans = (doc.char_span(party.start, party.end, alignment_mode="expand") for party in parties)
    return [(party.role, span.root.idx) for party, span in zip(parties, spans, strict=True) if span]


def labelled(docs: Sequence[Doc]) -> Iterator[Found]:
    """Yield the labeller's arguments of each noun. QANom's answers leave out prepositions."""
    tree = Tree(docs)
    tokens = [token for doc in docs for token in doc]
    starts = zip(docs, tree.doc_starts.tolist(), strict=False)
    nouns = np.array([at + noun.i for doc, at in starts for noun, _ in asked_nouns(doc)], np.intp)
    for heads in RoleLabeller.load(DATA / "roles.msgpack.gz").label(tree, nouns):
        yield [(role, _without_preposition(tokens[i]).idx) for role, i in heads.items()]


def _without_preposition(head: Token) -> Token:
    return next((child for child in head.children if child.dep_ in ("pobj", "pcomp")), head)


def score(golds: Sequence[list[Argument]], founds: Sequence[Found]) -> Score:
    """Score ARG0 and ARG1. A word that answers a question of unknown role does not count."""
    counts = Counter[str]()
    for arguments, found in zip(golds, founds, strict=True):
        for argument in arguments:
            if argument.role in CORE:
                counts["gold"] += 1
                counts["met"] += any(r == argument.role and argument.has(at) for r, at in found)
        for role, at in found:
            answered = {argument.role for argument in arguments if argument.has(at)}
            if role in CORE and (role in answered or None not in answered):
                counts["given"] += 1
                counts["right"] += role in answered
    return Score(ratio(counts["met"], counts["gold"]), ratio(counts["right"], counts["given"]))


def main(corpus: Path, split: str, output: Path) -> None:
    docs = read_docs(corpus / f"{split}.spacy")
    nouns = [found for doc in docs for found in asked_nouns(doc)]
    golds = [arguments for _, arguments in nouns]
    scores = {
        "parties": score(golds, [parties_of(noun) for noun, _ in nouns]),
        "role labeller": score(golds, list(labelled(docs))),
    }
    output.write_text(json.dumps({"nouns": len(nouns), **percentages(scores)}, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
