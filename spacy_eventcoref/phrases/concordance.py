"""The data of every phrase model: distinct pairs of a phrase and a context, called edges."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.intc]
Reals = NDArray[np.float64]
Posteriors = NDArray[np.float32]

PHRASE = "<PHRASE>"
SPLIT = " <SPLIT> "
FREE = -1
CONTEXT_WORDS = 2
MOST_CONTEXT_WORDS = 100
# Words that would be taken for the file format's own marks.
_ESCAPES = {
    "|||": "&#124;&#124;&#124;",
    **{f"<{mark}>": f"&lt;{mark}&gt;" for mark in ("PHRASE", "SPLIT", "s", "/s")},
}


def split_words(text: str) -> list[str]:
    """Split at spaces alone, as aligners do.

    `str.split` would also cut at a no-break space.
    """
    words = text.split(" ")
    return words if all(words) else list(filter(None, words))


def escape_words(words: Iterable[str]) -> list[str]:
    return [_ESCAPES.get(word, word) for word in words]


def context_of(sentence: Sequence[str], start: int, end: int, left: int, right: int) -> str:
    """Return `left` and `right` words around a phrase's gap, padded at the sentence's ends."""
    before, after = sentence[max(start - left, 0) : start], sentence[end : end + right]
    opening, closing = ["<s>"] * (left - len(before)), ["</s>"] * (right - len(after))
    return " ".join((*opening, *before, PHRASE, *after, *closing))


class Shape(NamedTuple):
    """A phrase's number of sides, and for each side of a context its words left and right."""

    phrase_sides: int
    context_widths: tuple[tuple[int, int], ...]


def context_widths(context: str) -> tuple[tuple[int, int], ...]:
    """Return how many words stand left and right of the gap, for each side of a context.

    Raises ValueError unless each side has the gap once.
    """
    widths = []
    for words in map(split_words, context.split(SPLIT)):
        if words.count(PHRASE) != 1:
            raise ValueError(context)
        gap = words.index(PHRASE)
        widths.append((gap, len(words) - gap - 1))
    return tuple(widths)


class Edge(NamedTuple):
    """A phrase in a context. `clamp` is the tag that the edge must have, or FREE."""

    phrase: str
    context: str
    occurrences: int = 1
    clamp: int = FREE


@dataclass(frozen=True)
class Concordance:
    """Edges as arrays with an entry for each. All phrases and contexts have one shape."""

    phrases: list[str]
    contexts: list[str]
    phrase_ids: Ids
    context_ids: Ids
    counts: Reals
    clamps: Ids

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[Edge]:
        columns = (self.phrase_ids, self.context_ids, self.counts, self.clamps)
        for phrase, context, count, clamp in zip(*(c.data for c in columns), strict=True):
            yield Edge(self.phrases[phrase], self.contexts[context], int(count), clamp)

    def find(self, phrase_ids: Ids, context_ids: Ids) -> Ids:
        """Return the edge of each pair, or -1.

        The edges must be in the order of `collect_edges`.
        """
        keys = self.phrase_ids.astype(np.int64) * len(self.contexts) + self.context_ids
        wanted = phrase_ids.astype(np.int64) * len(self.contexts) + context_ids
        edges = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where((keys[edges] == wanted) & (context_ids >= 0), edges, -1).astype(np.intc)

    def select(self, wanted: NDArray[np.bool_]) -> "Concordance":
        """Return some of the edges. Their phrases and contexts keep their ids."""
        ids = self.phrase_ids[wanted], self.context_ids[wanted]
        counts, clamps = self.counts[wanted], self.clamps[wanted]
        return Concordance(self.phrases, self.contexts, *ids, counts, clamps)

    @property
    def shape(self) -> Shape:
        return Shape(self.phrases[0].count(SPLIT) + 1, context_widths(self.contexts[0]))


def list_edges(edges: Iterable[Edge]) -> Concordance:
    """Return a concordance of the edges as they come, repeats and all."""
    phrases: dict[str, int] = {}
    contexts: dict[str, int] = {}
    phrase_ids, context_ids, counts, clamps = array("i"), array("i"), array("d"), array("i")
    for phrase, context, count, clamp in edges:
        phrase_ids.append(phrases.setdefault(phrase, len(phrases)))
        context_ids.append(contexts.setdefault(context, len(contexts)))
        counts.append(count)
        clamps.append(clamp)
    columns = map(np.asarray, (phrase_ids, context_ids, counts, clamps))
    return Concordance(list(phrases), list(contexts), *columns)


def collect_edges(edges: Iterable[Edge]) -> Concordance:
    """Return a concordance with each edge once, under its commonest clamp.

    It is sorted, so that the input's order cannot matter.
    """
    listed = list_edges(edges)
    phrases, phrase_ids = _sort(listed.phrases, listed.phrase_ids)
    contexts, context_ids = _sort(listed.contexts, listed.context_ids)
    keys = phrase_ids.astype(np.int64) * len(contexts) + context_ids
    _, first, edge_ids = np.unique(keys, return_index=True, return_inverse=True)
    counts = np.bincount(edge_ids, listed.counts).astype(np.float64)
    clamps = np.full(len(first), FREE, np.intc)
    most_votes = np.zeros(len(first))
    for tag in np.unique(listed.clamps[listed.clamps != FREE]):
        votes = np.bincount(edge_ids, listed.counts * (listed.clamps == tag))
        clamps[votes > most_votes] = tag
        most_votes = np.maximum(most_votes, votes)
    return Concordance(phrases, contexts, phrase_ids[first], context_ids[first], counts, clamps)


def _sort(values: list[str], ids: Ids) -> tuple[list[str], Ids]:
    """Return the values sorted, and the ids renumbered to match."""
    order = sorted(range(len(values)), key=values.__getitem__)
    return [values[i] for i in order], np.argsort(order).astype(np.intc)[ids]
