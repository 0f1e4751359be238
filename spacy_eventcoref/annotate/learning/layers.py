"""The Thinc layers that our networks need beyond Thinc's own.

Their input is a named tuple of arrays, of which each layer reads one field.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from thinc.api import Dropout, LayerNorm, Model, NumpyOps, Relu, chain
from thinc.types import Floats2d

from .keys import NO_TOKEN, Keys

Backprop = Callable[[Any], Any]
# A word table holds its values times this, rounded. Such coarse steps compress to four bits each.
WORD_TABLE_SCALE = 8
WORD_TABLE_WIDTH = 172


def on_numpy(model: Model) -> Model:
    """Return the model, held to NumPy even after `spacy.prefer_gpu()`, since its input is there."""
    for node in model.walk():
        if type(node.ops) is not NumpyOps:
            node.ops = NumpyOps()
    return model


def key_sum(
    field: str, *, width: int, rows: int, spread: float, drop: float = 0.0, gain: float = 1.0
) -> Model:
    """Sum the hashed embeddings of each token's keys in one field of the input.

    In training, a share `drop` of the tokens gets zeros, as an unseen word nearly does. A `gain`
    below 1 slows the layer's learning, since Adam's steps do not depend on the gradient's scale.
    """
    return Model(
        f"sum_of_{field}",
        _key_sum_forward,
        init=_key_sum_init,
        dims={"nO": width, "nV": rows},
        params={"E": None},
        attrs={"field": field, "spread": spread, "drop": drop, "gain": gain},
    )


def _key_sum_init(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = (model.get_dim("nV"), model.get_dim("nO"))
    table: Any = np.random.normal(0, model.attrs["spread"], shape).astype("float32")
    model.set_param("E", table)


def _key_sum_forward(model: Model, tokens: Any, is_train: bool) -> tuple[Any, Backprop]:
    table = model.get_param("E")
    keys: Keys = getattr(tokens, model.attrs["field"])
    # The high bits of a multiplicative hash are the well mixed ones.
    rows = ((keys >> np.uint64(32)) % np.uint64(len(table))).astype(np.int32)
    weights = np.full(keys.shape, model.attrs["gain"], dtype="float32")
    if is_train and model.attrs["drop"]:
        weights *= model.ops.get_dropout_mask((len(keys), 1), model.attrs["drop"])
    starts = np.arange(len(keys) + 1) * keys.shape[1]
    selection = csr_array((weights.ravel(), rows.ravel(), starts), shape=(len(keys), len(table)))

    def backprop(d_output: Floats2d) -> list[Any]:
        model.inc_grad("E", selection.T @ d_output)
        return []

    return selection @ table, backprop


def word_table(width: int) -> Model:
    """Fixed vectors by lemma, and zeros for other words. They are saved with the weights."""
    attrs = {"keys": np.zeros(1, np.uint64), "vectors": np.zeros((1, width), np.int8)}
    return Model("word_table", _word_table_forward, dims={"nO": width}, attrs=attrs)


def _word_table_forward(model: Model, tokens: Any, is_train: bool) -> tuple[Any, Backprop]:
    keys, vectors = model.attrs["keys"], model.attrs["vectors"]
    rows = np.searchsorted(keys, tokens.lemmas) % len(keys)
    found = keys[rows] == tokens.lemmas
    return (vectors[rows] * found[:, None]).astype("float32") / WORD_TABLE_SCALE, lambda _: []


def with_neighbours(encoder: Model, *, width: int) -> Model:
    """Encode the tokens, and put the vectors of those in each row of `slots` side by side."""
    return Model(
        "with_neighbours",
        _neighbours_forward,
        init=_neighbours_init,
        dims={"nO": width},
        layers=[encoder],
    )


def _neighbours_init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()


def _neighbours_forward(model: Model, tokens: Any, is_train: bool) -> tuple[Any, Backprop]:
    encoded, backprop_encoder = model.layers[0](tokens, is_train)
    n_tokens, width = encoded.shape
    padded = np.vstack([encoded, np.zeros((1, width), dtype="float32")])
    rows: Any = np.where(tokens.slots == NO_TOKEN, n_tokens, tokens.slots)

    def backprop(d_output: Floats2d) -> Any:
        d_padded = model.ops.alloc2f(n_tokens + 1, width)
        d_rows = model.ops.reshape2f(model.ops.as_contig(d_output), -1, width)
        model.ops.scatter_add(d_padded, rows.ravel().astype("int32"), d_rows)
        return backprop_encoder(d_padded[:-1])

    return padded[rows].reshape(len(rows), rows.shape[1] * width), backprop


def hidden_layer(width: int, input_width: int) -> Model:
    return chain(Relu(width, input_width), LayerNorm(width), Dropout())
