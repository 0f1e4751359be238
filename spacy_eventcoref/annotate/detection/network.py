"""The event tagger: a linear model over word conjunctions, added to a small neural network."""

from thinc.api import Dropout, Linear, Model, add, chain, concatenate, zero_init

from ..learning.layers import (
    WORD_TABLE_WIDTH,
    hidden_layer,
    key_sum,
    on_numpy,
    with_neighbours,
    word_table,
)
from .tagging import N_OUTPUTS
from .tokens import N_NEIGHBOURS

_GRAMMAR_WIDTH = 48
_WORD_WIDTH = 32


def build_event_tagger(width: int, hidden_width: int, conjunction_rows: int) -> Model:
    """A model from `Tokens` to a row of scores for each token."""
    table = word_table(WORD_TABLE_WIDTH)
    encoder: Model = chain(
        concatenate(
            key_sum("grammar", width=_GRAMMAR_WIDTH, rows=4_000, spread=0.1),
            key_sum("words", width=_WORD_WIDTH, rows=16_000, spread=0.05, drop=0.7),
            table,
        ),
        Dropout(),
        hidden_layer(width, _GRAMMAR_WIDTH + _WORD_WIDTH + WORD_TABLE_WIDTH),
    )
    context_width = width * (1 + N_NEIGHBOURS)
    deep: Model = chain(
        with_neighbours(encoder, width=context_width),
        hidden_layer(hidden_width, context_width),
        Linear(N_OUTPUTS, hidden_width, init_W=zero_init),
    )
    model: Model = add(
        deep, key_sum("conjunctions", width=N_OUTPUTS, rows=conjunction_rows, spread=0.0, gain=0.3)
    )
    model.set_ref("word_table", table)
    return on_numpy(model)
