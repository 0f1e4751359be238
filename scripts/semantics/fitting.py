"""What the scripts that build the role and the frame labeller share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from spacy.lang.en import English
from spacy.tokens import Doc, DocBin
from thinc.api import Adam, Model, NumpyOps, set_current_ops, set_dropout_rate

from spacy_eventcoref.annotate.learning.keys import Positions
from spacy_eventcoref.annotate.learning.loss import Scores
from spacy_eventcoref.annotate.semantics.network import Decisions, make_batch, use_shipped_words
from spacy_eventcoref.annotate.semantics.tree import Tree

LEARNING_RATE = 0.003
# PropBank calls the price of a purchase or a sale ARG3, but the Web Treebank has next to no
# example. These frame elements of FrameNet supply some.
PRICES = {("Commerce_buy", "Money"), ("Commerce_sell", "Money")}


def use_numpy_products() -> None:
    """Thinc's own matrix product can be several times as slow. Call it before building a model."""
    set_current_ops(NumpyOps(use_blis=False))


def read_docs(*paths: Path) -> list[Doc]:
    vocab = English().vocab
    return [doc for path in paths for doc in DocBin().from_disk(path).get_docs(vocab)]


def fit(
    model: Model,
    tree: Tree,
    decisions: Decisions,
    epochs: Sequence[Sequence[Positions]],
    loss_of: Callable[[Scores, Positions], tuple[float, Scores]],
    *,
    dropout: float,
) -> None:
    """Each epoch is a list of batches, and a batch lists rows of `decisions`."""
    model.initialize()
    use_shipped_words(model)
    set_dropout_rate(model, dropout)
    optimizer = Adam(LEARNING_RATE, L2=0.01, use_averages=False)
    rates = iter(np.linspace(LEARNING_RATE, 0, sum(map(len, epochs))))
    for number, batches in enumerate(epochs, start=1):
        total = 0.0
        for rows in batches:
            scores, backprop = model.begin_update(make_batch(tree, decisions.take(rows)))
            loss, gradient = loss_of(scores, rows)
            backprop(gradient.astype("float32") / len(rows))
            optimizer.learn_rate = float(next(rates))
            model.finish_update(optimizer)
            total += loss
        print(f"Epoch {number}: loss {total / sum(map(len, batches)):.4f}", flush=True)
