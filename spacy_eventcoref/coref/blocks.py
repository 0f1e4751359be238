"""Cut a large collection into blocks of related documents, which are resolved apart.

The cuts run where documents are least alike. Across the strongest ties that are cut, one document
is also a guest in the other's block, and joining.py merges the events that meet in it.
"""

import heapq
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from spacy.strings import get_string_id

from ..annotate.learning.keys import Keys
from ..kernels._pairs import sparse_products
from ..records import DocumentRecord
from .boilerplate import judge_sentences
from .links.matrices import Floats, Rows, nearest
from .term_weights import term_vector
from .views import view_of

# In mentions. It is about 1,000 news articles, and bounds the memory that a model needs.
BLOCK_SIZE = 20_000
# A document costs about as much as this many mentions, even if it has none.
_DOCUMENT_SIZE = 2
_GUEST_SHARE = 0.1
_SKETCH_WORDS = 40
_NEIGHBOURS = 10
_LEAST_COSINE = 0.05


class Sketch(NamedTuple):
    """The little of a document that the plan needs. `version` tells copies of one text apart."""

    digest: str
    version: str
    size: int
    words: Keys
    weights: Floats
    # The digests of its sentences.
    sentences: NDArray[np.bytes_]


class Block(NamedTuple):
    """The numbers of documents, of which each is in `own` of exactly one block.

    `boilerplate` has the digests of theirs. It is None if the block is the whole collection.
    """

    own: list[int]
    guests: list[int]
    boilerplate: frozenset[str] | None = None


def size_of(document: DocumentRecord) -> int:
    return _DOCUMENT_SIZE + len(document.mentions)


def sketch(document: DocumentRecord, version: str) -> Sketch:
    vector = term_vector(document.terms)
    words = heapq.nlargest(_SKETCH_WORDS, vector, key=vector.__getitem__)
    keys = np.array(list(map(get_string_id, words)), np.uint64)
    weights = np.array([vector[word] for word in words], np.float32)
    sentences = np.array([sentence.digest for sentence in document.sentences], np.bytes_)
    return Sketch(document.digest, version, size_of(document), keys, weights, sentences)


def plan_around_boilerplate(
    sketches: Sequence[Sketch],
    block_size: int,
    load: Callable[[int], DocumentRecord],
    known: Collection[str] = (),
) -> list[Block]:
    """Return blocks in which no footer ties documents, and which each know their footers.

    `load` gives a record by its number. `known` has digests that are boilerplate in any case.
    """
    if not known and sum(each.size for each in sketches) <= block_size:
        return plan_blocks(sketches, block_size)
    digests, counts = np.unique(
        np.concatenate([np.array(list(known), np.bytes_), *(s.sentences for s in sketches)]),
        return_counts=True,
    )
    recurring = set(digests[counts > 1].tolist())
    held = [[d.decode() for d in s.sentences.tolist() if d in recurring] for s in sketches]
    numbers = {sketches[i].digest: i for i, own in enumerate(held) if own}
    found = judge_sentences(
        {text: held[i] for text, i in numbers.items()}, lambda text: load(numbers[text])
    ).union(known)
    # One sentence, such as an agency's sign-off, is not worth loading nearly every record for.
    seen = [
        sketch(view_of(load(i), found).record, each.version)
        if len(found.intersection(held[i])) > 1
        else each
        for i, each in enumerate(sketches)
    ]
    return [
        Block(own, guests, frozenset(d for i in (*own, *guests) for d in held[i] if d in found))
        for own, guests, _ in plan_blocks(seen, block_size)
    ]


def plan_blocks(sketches: Sequence[Sketch], block_size: int) -> list[Block]:
    """Return the blocks, the largest first. They do not depend on the documents' order."""
    if sum(each.size for each in sketches) <= block_size:
        return [Block(list(range(len(sketches))), [])]
    order = sorted(range(len(sketches)), key=lambda i: sketches[i][:2])
    ordered = [sketches[i] for i in order]
    sizes = np.array([each.size for each in ordered])
    a, b = _ties(ordered)
    block_of = _fill_blocks(_grow_groups(ordered, a, b, block_size), sizes, block_size)
    blocks = [Block([], []) for _ in range(block_of.max() + 1)]
    for i, block in zip(order, block_of.tolist(), strict=True):
        blocks[block].own.append(i)
    for block, guest in _invite(block_of, sizes, a, b, block_size):
        blocks[block].guests.append(order[guest])
    return blocks


def _ties(sketches: Sequence[Sketch]) -> tuple[Rows, Rows]:
    """Return each document paired with those most like it, the strongest tie first."""
    words, columns = np.unique(np.concatenate([s.words for s in sketches]), return_inverse=True)
    starts = np.cumsum([0, *(len(each.words) for each in sketches)])
    weights = np.concatenate([each.weights for each in sketches])
    matrix = csr_array((weights, columns, starts), (len(sketches), len(words) + 1))
    a, b = nearest(matrix, 1 + _NEIGHBOURS, query_words=_SKETCH_WORDS)
    cosines = sparse_products(matrix, matrix, a, b)
    order = np.lexsort((b, a, -cosines))
    order = order[((a != b) & (cosines >= _LEAST_COSINE))[order]]
    return a[order], b[order]


def _grow_groups(sketches: Sequence[Sketch], a: Rows, b: Rows, block_size: int) -> Rows:
    """Return each document's group, by Kruskal's algorithm with no group larger than a block."""
    # The import is slow, and only a large collection comes here.
    from scipy.cluster.hierarchy import DisjointSet

    groups = DisjointSet(range(len(sketches)))
    # By root. A group is named after the document that it grew from, whichever root SciPy picks.
    names, sizes = list(range(len(sketches))), [each.size for each in sketches]

    def merge(i: int, j: int) -> None:
        name, size = names[groups[i]], sizes[groups[i]] + sizes[groups[j]]
        if groups.merge(i, j):
            names[groups[i]], sizes[groups[i]] = name, size

    # Ids are made from a text's hash, so its copies must be in one block whatever their number.
    for i in range(1, len(sketches)):
        if sketches[i].digest == sketches[i - 1].digest:
            merge(i - 1, i)
    for i, j in zip(map(int, a), map(int, b), strict=True):
        if sizes[groups[i]] + sizes[groups[j]] <= block_size:
            merge(i, j)
    return np.array([names[groups[i]] for i in range(len(sketches))], np.intc)


def _fill_blocks(group_of: Rows, sizes: NDArray[np.int_], block_size: int) -> Rows:
    """Return each document's block. Each group goes to the emptiest, the largest group first."""
    totals = np.bincount(group_of, sizes).astype(int)
    block_of = np.zeros(len(totals), np.intc)
    fills: list[tuple[int, int]] = []
    for group in np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)].tolist():
        fits = fills and fills[0][0] + totals[group] <= block_size
        fill, block = heapq.heappop(fills) if fits else (0, len(fills))
        heapq.heappush(fills, (fill + totals[group], block))
        block_of[group] = block
    return block_of[group_of]


def _invite(
    block_of: Rows, sizes: NDArray[np.int_], a: Rows, b: Rows, block_size: int
) -> list[tuple[int, int]]:
    """Return blocks with their guests. Of two tied documents, the shorter travels if it fits."""
    room = np.full(block_of.max() + 1, _GUEST_SHARE * block_size)
    is_cut = block_of[a] != block_of[b]
    visits: set[tuple[int, int]] = set()
    for pair in zip(map(int, a[is_cut]), map(int, b[is_cut]), strict=True):
        shorter, longer = sorted(pair, key=lambda i: (sizes[i], i))
        ways = (int(block_of[longer]), shorter), (int(block_of[shorter]), longer)
        if visits.isdisjoint(ways):
            for block, guest in ways:
                if sizes[guest] <= room[block]:
                    room[block] -= sizes[guest]
                    visits.add((block, guest))
                    break
    return sorted(visits)
