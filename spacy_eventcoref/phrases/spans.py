"""Token spans of a Doc as edges, and their categories."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..errors import EventCorefError
from ..records import Offsets
from .clamps import pos_clamps
from .concordance import FREE, Edge, context_of, escape_words, list_edges
from .models.model import PhraseModel
from .models.saving import shipped_model
from .suggesters import Suggester, suggest


class PhraseLabel(NamedTuple):
    category: str
    posterior: float
    name: str


def label_spans(
    doc: Doc, bounds: Sequence[Offsets], model: PhraseModel | None = None
) -> list[PhraseLabel | None]:
    """Return the category of each (start, end) token span, or None for one without a word.

    The default model is the shipped English one. A call has a fixed cost, so pass all of a Doc's
    spans at once.
    """
    model = model or shipped_model()
    edges = list(span_edges(doc, bounds, model.shape.context_widths[0], model.lowercase))
    tags, posteriors = model.label(list_edges(filter(None, edges)))
    labels = (
        PhraseLabel(str(tag), posterior, model.categories[tag].name)
        for tag, posterior in zip(tags.tolist(), posteriors.tolist(), strict=True)
    )
    return [next(labels) if edge else None for edge in edges]


def doc_edges(
    docs: Iterable[Doc],
    suggester: Suggester,
    *,
    context_words: int,
    lowercase: bool,
    clamp_pos: bool,
) -> Iterator[Edge]:
    """Yield an edge for each occurrence of a phrase."""
    for doc in docs:
        bounds = suggest(suggester, doc)
        clamps = pos_clamps(doc) if clamp_pos else None
        widths = context_words, context_words
        yield from filter(None, span_edges(doc, bounds, widths, lowercase, clamps))


def span_edges(
    doc: Doc,
    bounds: Sequence[Offsets],
    widths: tuple[int, int],
    lowercase: bool,
    clamps: Sequence[int] | None = None,
) -> Iterator[Edge | None]:
    """Yield the edge of each token span, or None for one without a word.

    White space is passed over, and a context ends where its sentence does.
    """
    if not bounds:
        return
    forms, is_space, sentence_starts = doc.to_array(["ORTH", "IS_SPACE", "SENT_START"]).T
    (tokens,) = np.nonzero(is_space == 0)
    texts = (str(doc.vocab.strings[form]) for form in forms[tokens].tolist())
    # A merged token such as "New York" stays one word.
    words = escape_words("_".join((text.lower() if lowercase else text).split()) for text in texts)
    words_before = np.searchsorted(tokens, np.arange(len(doc) + 1)).tolist()
    sentences = np.cumsum(sentence_starts == 1)[tokens]
    begins = np.searchsorted(sentences, sentences, side="left").tolist()
    ends = np.searchsorted(sentences, sentences, side="right").tolist()
    for start, end in bounds:
        if not 0 <= start <= end <= len(doc):
            raise EventCorefError(f"The span {start}:{end} is not in a Doc of {len(doc)} tokens.")
        start, end = words_before[start], words_before[end]
        if start == end:
            yield None
            continue
        low, high = max(begins[start], start - widths[0]), min(ends[end - 1], end + widths[1])
        context = context_of(words[low:high], start - low, end - low, *widths)
        clamp = clamps[tokens[start]] if clamps and end == start + 1 else FREE
        yield Edge(" ".join(words[start:end]), context, 1, clamp)
