"""Train the role labeller on the parsed sentences of PropBank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import typer
from spacy.tokens import Doc, Span
from thinc.api import fix_random_seed

from fitting import PRICES, fit, read_docs, use_numpy_products
from frame_scores import Target, gold_targets
from role_scores import gold_predicates, span_head
from spacy_eventcoref.annotate.learning.loss import cross_entropy
from spacy_eventcoref.annotate.semantics.candidates import describe_candidates, find_candidates
from spacy_eventcoref.annotate.semantics.network import save_network
from spacy_eventcoref.annotate.semantics.roles import LABELS, build_role_network
from spacy_eventcoref.annotate.semantics.tree import Tree

# A batch is made of runs of neighbouring pairs, which share the encoding of their tokens.
RUN, RUNS_PER_BATCH = 32, 24
UNKNOWN = -1
# The label of each token, for one predicate.
Labels = dict[int, int]


def _label(role: str) -> int:
    other = "relative pronoun" if role.startswith("R-") else "other modifier"
    return LABELS.index(role if role in LABELS else other)


def _propbank_labels(docs: Sequence[Doc], tree: Tree) -> Iterator[Labels]:
    for doc, offset in zip(docs, tree.doc_starts.tolist(), strict=False):
        for _, _, arguments in doc.user_data["gold"]:
            labels = {offset + _head(doc[start:end]): _label(r) for r, start, end in arguments}
            yield defaultdict(lambda: LABELS.index("none"), labels)


def _price_labels(target: Target) -> Labels:
    """Of a FrameNet sentence only the price is known."""
    labels: Labels = defaultdict(lambda: UNKNOWN)
    for element, start, end in target.elements:
        span = target.span.doc.char_span(start, end, alignment_mode="expand")
        if span and (target.frame, element) in PRICES:
            labels[target.offset + _head(span)] = LABELS.index("ARG3")
    return labels


def _head(span: Span) -> int:
    heads = [-1 if token.head == token else token.head.i for token in span.doc]
    return span_head(heads, span.start, span.end)


def _batches(n_rows: int) -> list[np.ndarray]:
    rows = (np.random.permutation(np.arange(0, n_rows, RUN))[:, None] + np.arange(RUN)).ravel()
    return np.array_split(rows[rows < n_rows], 1 + n_rows // (RUN * RUNS_PER_BATCH))


def main(corpus: Path, output: Path, epochs: int = 8, seed: int = 0) -> None:
    fix_random_seed(seed)
    use_numpy_products()
    propbank = read_docs(corpus / "propbank" / "train.spacy")
    prices = read_docs(corpus / "framenet" / "prices.spacy")
    tree = Tree([*propbank, *prices])
    targets, heads = gold_targets(prices, tree.doc_starts[len(propbank) :])
    predicates = np.concatenate([gold_predicates(propbank, tree), heads])
    labels = [*_propbank_labels(propbank, tree), *map(_price_labels, targets)]
    candidates = find_candidates(tree, predicates)
    pairs = zip(candidates.owner.tolist(), candidates.word.tolist(), strict=True)
    truths = np.array([labels[owner][word] for owner, word in pairs])
    model = build_role_network()
    fit(
        model,
        tree,
        describe_candidates(tree, predicates, candidates),
        [_batches(len(truths)) for _ in range(epochs)],
        lambda scores, rows: cross_entropy(scores, truths[rows]),
        dropout=0.2,
    )
    save_network(output, model)


if __name__ == "__main__":
    typer.run(main)
