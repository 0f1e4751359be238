"""Cut a large collection into blocks of related documents, which are resolved apart.

The cuts run where documents are least alike. Across the strongest ties that are cut, one document
is also a guest in the other's block, and joining.py merges the events that meet in it.
"""

import heapq
from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..kernels._pairs import sparse_products
from ..records import DocumentRecord
from .errands import Delegate, Shelf, done_here
from .links.matrices import Rows, nearest
from .sketches import SKETCH_WORDS, Sketch, find_stock_sentences, stock_in, without_stock

# In mentions. It is about 1,000 news articles, and bounds the memory that a model needs.
BLOCK_SIZE = 20_000
_GUEST_SHARE = 0.1
_PIECES = 8
_NEIGHBOURS = 10
_LEAST_COSINE = 0.05


class Block(NamedTuple):
    """The numbers of documents, of which each is in `own` of exactly one block.

    `boilerplate` has the digests of theirs. It is None if the block is the whole collection.
    """

    own: list[int]
    guests: list[int]
    boilerplate: frozenset[str] | None = None


class Homes:
    """For each document's number, that of its own block and its place there."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._homes = np.zeros((sum(len(block.own) for block in blocks), 2), np.intc)
        for number, block in enumerate(blocks):
            self._homes[block.own, 0] = number
            self._homes[block.own, 1] = range(len(block.own))

    def __len__(self) -> int:
        return len(self._homes)

    def __getitem__(self, document: int) -> tuple[int, int]:
        block, place = self._homes[document].tolist()
        return block, place


def plan_around_boilerplate(
    sketches: Sequence[Sketch],
    block_size: int,
    load: Callable[[int], DocumentRecord],
    known: Collection[str] = (),
    delegate: Delegate | None = None,
) -> list[Block]:
    """Return blocks in which no footer ties documents, and which each know their footers.

    `load` gives a record by its number, unless there is a `delegate`. `known` has digests that are
    boilerplate in any case. The sketches are not held, so they may come from a disk.
    """
    if not known and sum(each.size for each in sketches) <= block_size:
        return plan_blocks(sketches, block_size)
    delegate, order = delegate or done_here(Shelf(load)), _order_of(sketches)
    stock = find_stock_sentences(sketches, order, delegate).union(d.encode() for d in known)
    blocks = _plan(without_stock(sketches, order, stock, delegate), order, block_size)
    return [
        Block(own, guests, frozenset(d for i in own + guests for d in stock_in(sketches[i], stock)))
        for own, guests, _ in blocks
    ]


def plan_blocks(sketches: Sequence[Sketch], block_size: int) -> list[Block]:
    """Return the blocks, the largest first. They do not depend on the documents' order."""
    order = _order_of(sketches)
    return _plan(map(sketches.__getitem__, order), order, block_size)


def _order_of(sketches: Iterable[Sketch]) -> Rows:
    keys = [f"{each.digest} {each.version}" for each in sketches]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intc)


def _plan(ordered: Iterable[Sketch], order: Rows, block_size: int) -> list[Block]:
    """Return the blocks, from the sketches of the documents with the numbers in `order`."""
    matrix, sizes, is_copy = _tabulate(ordered)
    if sizes.sum() <= block_size:
        return [Block(list(range(len(order))), [])]
    a, b = _ties(matrix)
    del matrix
    block_of = _fill_blocks(_grow_groups(sizes, is_copy, a, b, block_size), sizes, block_size)
    blocks = [Block([], []) for _ in range(block_of.max() + 1)]
    for i, block in zip(order.tolist(), block_of.tolist(), strict=True):
        blocks[block].own.append(i)
    for block, guest in _invite(block_of, sizes, a, b, block_size):
        blocks[block].guests.append(int(order[guest]))
    return blocks


def _tabulate(sketches: Iterable[Sketch]) -> tuple[csr_array, NDArray[np.int_], list[bool]]:
    """Return the documents' rows of words, their sizes, and which repeat the text before them."""
    keys, weights, starts = bytearray(), bytearray(), array("i", [0])
    sizes, is_copy, last_text = [], [], None
    for each in sketches:
        keys += each.words.tobytes()
        weights += each.weights.tobytes()
        starts.append(starts[-1] + len(each.words))
        sizes.append(each.size)
        is_copy.append(each.digest == last_text)
        last_text = each.digest
    # In pieces, as np.unique with an inverse would take four times the keys' room.
    pieces = np.array_split(np.frombuffer(keys, np.uint64), _PIECES)
    words = reduce(np.union1d, pieces, pieces[0][:0])
    columns = np.concatenate([np.searchsorted(words, piece).astype(np.intc) for piece in pieces])
    rows = np.frombuffer(weights, np.float32), columns, np.frombuffer(starts, np.intc)
    return csr_array(rows, (len(sizes), len(words) + 1)), np.array(sizes, int), is_copy


def _ties(matrix: csr_array) -> tuple[Rows, Rows]:
    """Return each document paired with those most like it, the strongest tie first."""
    a, b = nearest(matrix, 1 + _NEIGHBOURS, query_words=SKETCH_WORDS)
    cosines = sparse_products(matrix, matrix, a, b)
    order = np.lexsort((b, a, -cosines))
    order = order[((a != b) & (cosines >= _LEAST_COSINE))[order]]
    return a[order], b[order]


def _grow_groups(
    sizes: NDArray[np.int_], is_copy: Sequence[bool], a: Rows, b: Rows, block_size: int
) -> Rows:
    """Return each document's group, by Kruskal's algorithm with no group larger than a block."""
    # The import is slow, and only a large collection comes here.
    from scipy.cluster.hierarchy import DisjointSet

    groups = DisjointSet(range(len(sizes)))
    # By root. A group is named after the document that it grew from, whichever root SciPy picks.
    names, totals = list(range(len(sizes))), sizes.tolist()

    def merge(first: int, second: int) -> None:
        name, total = names[first], totals[first] + totals[second]
        groups.merge(first, second)
        names[groups[first]], totals[groups[first]] = name, total

    # Ids are made from a text's hash, so its copies must be in one block whatever their number.
    for i in compress(range(len(sizes)), is_copy):
        merge(groups[i - 1], i)
    for i, j in zip(map(int, a), map(int, b), strict=True):
        first, second = groups[i], groups[j]
        if first != second and totals[first] + totals[second] <= block_size:
            merge(first, second)
    return np.array([names[groups[i]] for i in range(len(sizes))], np.intc)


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
