"""The little of each document that blocks are planned from, with and without its boilerplate."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from ..annotate.learning.keys import Keys
from ..io.batches import in_batches
from ..records import DocumentRecord, text_hash
from .boilerplate import PANEL_SIZE, judge_panels
from .errands import Delegate, Shelf
from .links.matrices import Floats, Rows
from .term_weights import term_vector
from .views import view_of

# A document costs about as much as this many mentions, even if it has none.
_DOCUMENT_SIZE = 2
SKETCH_WORDS = 40
_DOCUMENTS_PER_ERRAND = 500
_DIGEST = np.dtype((np.bytes_, len(text_hash(""))))


class Sketch(NamedTuple):
    """The little of a document that the plan needs. `version` tells copies of one text apart."""

    digest: str
    version: str
    size: int
    words: Keys
    weights: Floats
    # The digests of its sentences.
    sentences: NDArray[np.bytes_]


def size_of(document: DocumentRecord) -> int:
    return _DOCUMENT_SIZE + len(document.mentions)


def sketch(document: DocumentRecord, version: str) -> Sketch:
    vector = term_vector(document.terms)
    words = heapq.nlargest(SKETCH_WORDS, vector, key=vector.__getitem__)
    keys = np.array(list(map(get_string_id, words)), np.uint64)
    weights = np.array([vector[word] for word in words], np.float32)
    sentences = np.array([sentence.digest for sentence in document.sentences], np.bytes_)
    return Sketch(document.digest, version, size_of(document), keys, weights, sentences)


def find_stock_sentences(sketches: Sequence[Sketch], order: Rows, delegate: Delegate) -> set[bytes]:
    """Return the digests of a collection's boilerplate. `order` sorts its texts by their hashes."""
    recurring = _recurring(sketches)
    if not len(recurring):
        return set()
    panels, sizes = (
        np.full((len(recurring), PANEL_SIZE), -1, np.intc),
        np.zeros(len(recurring), int),
    )
    last_text = None
    for number in order:
        text, *_, sentences = sketches[number]
        if text != last_text:
            rows = np.searchsorted(recurring, sentences) % len(recurring)
            rows = rows[(recurring[rows] == sentences) & (sizes[rows] < PANEL_SIZE)]
            panels[rows, sizes[rows]] = number
            sizes[rows] += 1
        last_text = text
    # The sentences of one footer or one reprint mostly have one panel.
    distinct, panel_of = np.unique(panels[sizes > 1], axis=0, return_inverse=True)
    batches = in_batches((row[row >= 0].tolist() for row in distinct), len, _DOCUMENTS_PER_ERRAND)
    verdicts = delegate(_judge, ((batch, set(chain(*batch))) for batch in batches))
    is_stock = np.fromiter(chain.from_iterable(verdicts), bool)[panel_of.ravel()]
    return set(recurring[sizes > 1][is_stock].tolist())


def _recurring(sketches: Iterable[Sketch]) -> NDArray[np.bytes_]:
    """Return the digests that occur more than once, sorted."""
    joined = bytearray()
    for each in sketches:
        joined += each.sentences.astype(_DIGEST).tobytes()
    digests: NDArray[np.bytes_] = np.frombuffer(joined, _DIGEST)
    digests.sort()
    return np.unique(digests[1:][digests[1:] == digests[:-1]])


def _judge(shelf: Shelf, panels: Sequence[Sequence[int]]) -> list[bool]:
    return judge_panels(panels, shelf.record)


def stock_in(each: Sketch, stock: Collection[bytes]) -> set[str]:
    return {digest.decode() for digest in each.sentences.tolist() if digest in stock}


def without_stock(
    sketches: Sequence[Sketch], order: Rows, stock: Collection[bytes], delegate: Delegate
) -> Iterator[Sketch]:
    """Yield the sketches in an order, as they are without the boilerplate."""
    # One sentence, such as an agency's sign-off, is not worth loading nearly every record for.
    is_stale = np.fromiter((len(stock_in(each, stock)) > 1 for each in sketches), bool)
    stale = ((n, stock_in(sketches[n], stock)) for n in map(int, order[is_stale[order]]))
    batches = map(dict, in_batches(stale, lambda _: 0, _DOCUMENTS_PER_ERRAND))
    fresh = chain.from_iterable(delegate(_sketch_anew, ((batch, batch) for batch in batches)))
    for number in order:
        each = sketches[number]
        yield next(fresh)._replace(version=each.version) if is_stale[number] else each


def _sketch_anew(shelf: Shelf, struck: dict[int, set[str]]) -> list[Sketch]:
    return [sketch(view_of(shelf.record(n), own).record, "") for n, own in struck.items()]
