"""A long Doc through a pipeline. spaCy's networks take 16 kB for each token that they hold."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

LONG_TOKENS = 10_000
_PIECE_TOKENS = 4_000
# Pieces overlap by this much on each side, so that the tokens that are kept have their context.
_MARGIN = 100
# spaCy's components that look at nearby tokens alone, and set nothing but the attributes below.
_FACTORIES = (
    "tok2vec",
    "tagger",
    "morphologizer",
    "parser",
    "attribute_ruler",
    "lemmatizer",
    "ner",
)
_ATTRIBUTES: list[int | str] = ["HEAD", "DEP", "TAG", "POS", "MORPH", "LEMMA", "NORM"]
_ATTRIBUTES += ["ENT_IOB", "ENT_TYPE"]


def run_in_pieces(nlp: Language, doc: Doc, *, disable: Iterable[str] = ()) -> Doc:
    """Return `nlp(doc)`, in less memory if the Doc is long.

    spaCy's tagger, parser and the like read it in overlapping pieces, where they stand at the
    pipeline's start. All other components get the whole Doc.
    """
    disable = list(disable)
    enabled = (name for name in nlp.pipe_names if name not in disable)
    names = list(takewhile(lambda name: nlp.get_pipe_meta(name).factory in _FACTORIES, enabled))
    if len(doc) > LONG_TOKENS and any(nlp.get_pipe_meta(n).factory == "parser" for n in names):
        _parse(nlp, doc, [name for name in nlp.pipe_names if name not in names])
        disable += names
    return nlp(doc, disable=disable)


def _parse(nlp: Language, doc: Doc, disable: Sequence[str]) -> None:
    attributes: Any = np.zeros((len(doc), len(_ATTRIBUTES)), np.uint64)
    tensor: Any = None
    done = 0
    while done < len(doc):
        start = max(0, done - _MARGIN)
        piece = nlp(doc[start : done + _PIECE_TOKENS].as_doc(), disable=disable)
        end = len(piece) if start + len(piece) == len(doc) else _last_sentence_start(piece)
        attributes[done : start + end] = _attributes(piece, done - start, end)
        # A parser with a network of its own leaves no tensor.
        if piece.tensor.size:
            if tensor is None:
                tensor = np.zeros_like(piece.tensor, shape=(len(doc), piece.tensor.shape[1]))
            tensor[done : start + end] = piece.tensor[done - start : end]
        done = start + end
    doc.from_array(_ATTRIBUTES, attributes)
    if tensor is not None:
        doc.tensor = tensor


def _last_sentence_start(piece: Doc) -> int:
    """Return where to end the piece: before its margin, and between sentences if it has several."""
    places = range(len(piece) - _MARGIN, len(piece) // 2, -1)
    return next((i for i in places if piece[i].is_sent_start), places[0])


def _attributes(piece: Doc, start: int, end: int) -> Any:
    """Return the rows of some tokens. One whose head is not among them becomes a root."""
    rows: Any = piece.to_array(_ATTRIBUTES)[start:end]
    heads = np.arange(start, end) + rows[:, 0].astype(np.int64)
    rows[(heads < start) | (heads >= end), :2] = 0, piece.vocab.strings.add("ROOT")
    if piece[start].ent_iob_ == "I":
        rows[0, _ATTRIBUTES.index("ENT_IOB")] = piece[start].iob_strings().index("B")
    return rows
