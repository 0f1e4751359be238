"""The network of both labellers: a small neural one, added to a linear model over conjunctions."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Dropout, Linear, Model, add, chain, concatenate, zero_init

from ...io.tables import read_table, write_table
from ..learning.keys import NO_TOKEN, Keys, Positions, columns
from ..learning.layers import (
    WORD_TABLE_WIDTH,
    hidden_layer,
    key_sum,
    on_numpy,
    with_neighbours,
    word_table,
)
from ..learning.weights import with_dtype
from ..learning.word_table import shipped_word_table
from .tree import Tree

FORMAT = 1
_GRAMMAR_WIDTH = 48
_WORD_WIDTH = 24
_RELATION_WIDTH = 48
_TOKEN_WIDTH = 80
# Saved weights are multiples of this, which halves their compressed size.
_STEP = 1 / 128


class Decisions(NamedTuple):
    """A row for each thing to classify: the tokens to look at, and two kinds of keys."""

    slots: Positions
    relations: Keys
    conjunctions: Keys

    def take(self, rows: Positions) -> "Decisions":
        return Decisions(self.slots[rows], self.relations[rows], self.conjunctions[rows])


class Batch(NamedTuple):
    """Decisions, and a row for each token that they look at."""

    slots: Positions
    relations: Keys
    conjunctions: Keys
    lemmas: Keys
    grammar: Keys
    words: Keys


def make_batch(tree: Tree, decisions: Decisions) -> Batch:
    tokens, rows = np.unique(decisions.slots, return_inverse=True)
    slots = np.where(decisions.slots == NO_TOKEN, NO_TOKEN, rows.reshape(decisions.slots.shape))
    lemmas, verbs = tree.lemma[tokens], tree.verb[tokens]
    words = columns(lemmas, verbs)
    return Batch(slots, *decisions[1:], lemmas, tree.grammar[tokens], words)


def build_network(*, slots: int, width: int, outputs: int, conjunction_rows: int) -> Model:
    """A model from a `Batch` to a row of scores for each decision."""
    table = word_table(WORD_TABLE_WIDTH)
    encoder: Model = chain(
        concatenate(
            key_sum("grammar", width=_GRAMMAR_WIDTH, rows=4_000, spread=0.05),
            key_sum("words", width=_WORD_WIDTH, rows=8_000, spread=0.05, drop=0.4),
            table,
        ),
        Dropout(),
        hidden_layer(_TOKEN_WIDTH, _GRAMMAR_WIDTH + _WORD_WIDTH + WORD_TABLE_WIDTH),
    )
    model: Model = chain(
        concatenate(
            with_neighbours(encoder, width=slots * _TOKEN_WIDTH),
            key_sum("relations", width=_RELATION_WIDTH, rows=8_000, spread=0.05, drop=0.1),
        ),
        hidden_layer(width, slots * _TOKEN_WIDTH + _RELATION_WIDTH),
        Linear(outputs, width, init_W=zero_init),
    )
    if conjunction_rows:
        linear = key_sum("conjunctions", width=outputs, rows=conjunction_rows, spread=0, drop=0.2)
        model = add(model, linear)
    model.set_ref("word_table", table)
    return on_numpy(model)


def use_shipped_words(model: Model) -> None:
    model.get_ref("word_table").attrs.update(shipped_word_table())


def save_network(path: Path, model: Model, **tables: Any) -> None:
    """Rounded, and without the word table."""
    saved = with_dtype(model.to_dict(), "float32")
    for array in (array for node in saved["params"] for array in node.values()):
        array[:] = np.round(array / _STEP) * _STEP + 0.0
    saved = with_dtype(saved, "float16")
    write_table(path, FORMAT, {"params": saved["params"], **tables})


def read_network(path: Path) -> dict[str, Any]:
    return with_dtype(read_table(path, FORMAT), "float32")


def set_weights(model: Model, saved: dict[str, Any]) -> Model:
    for node, params in zip(model.walk(), saved["params"], strict=True):
        for name, array in params.items():
            node.set_param(name, array)
    use_shipped_words(model)
    return model
