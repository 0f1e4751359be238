"""The pairs of mentions that are worth scoring: a bounded number for each mention."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack
from thinc.api import NumpyOps

from ..model import UNKNOWN
from .matrices import Rows, entries, heaviest, nearest, product
from .table import MentionTable

Pairs = tuple[Rows, Rows]
PER_MENTION = 30
_FROM_ANYWHERE = 10
_LEAST_DOCUMENT_COSINE = 0.06
_BLOCK_ROWS = 256
# With all the mentions of a book, the search would take quadratic time.
_REACH = 2_000
_OPS: Any = NumpyOps()


def distinct_pairs(table: MentionTable, parts: list[Pairs]) -> Pairs:
    """Return each pair that has a mention of unknown event once, sorted, the lower row first."""
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*parts, strict=True))
    wanted = table.known == UNKNOWN
    kept = (a != b) & (wanted[a] | wanted[b])
    codes = np.sort((np.minimum(a, b) * len(table.mentions) + np.maximum(a, b))[kept])
    # Several times as fast as np.unique, which hashes.
    codes = codes[np.diff(codes, prepend=-1) != 0]
    first, second = np.divmod(codes, len(table.mentions))
    return first.astype(np.intc), second.astype(np.intc)


def find_candidates(table: MentionTable) -> Pairs:
    """Return the pairs that the first pass scores."""
    return distinct_pairs(
        table, [*_in_related_documents(table), _anywhere(table), _by_parties(table)]
    )


def _in_related_documents(table: MentionTable) -> Iterator[Pairs]:
    """Yield each mention with those most like it in its own and in similar documents."""
    starts = np.searchsorted(table.document_of, np.arange(len(table.documents) + 1))
    vectors, synonyms = table.vectors, table.types["HVS"]
    profiles = np.hstack([vectors["verb"], vectors["arguments"], vectors["window"]])
    profiles[:, vectors["verb"].shape[1] :] *= 0.6
    salience = table.traits["lemma_in_story"]
    links = table.neighbours
    for document in np.unique(table.document_of[table.known == UNKNOWN]):
        row = slice(*links.indptr[document : document + 2])
        is_close = links.data[row] >= _LEAST_DOCUMENT_COSINE
        related, cosines = links.indices[row][is_close], links.data[row][is_close]
        for first in range(starts[document], starts[document + 1], _BLOCK_ROWS):
            own = np.arange(first, min(first + _BLOCK_ROWS, starts[document + 1]))
            progress = (own.mean() - starts[document]) / (starts[document + 1] - starts[document])
            parts = [_within_reach(starts[d], starts[d + 1], progress) for d in related]
            others = np.concatenate(parts)
            bonus = np.repeat(cosines.clip(max=0.5), list(map(len, parts)))
            # NumPy's own product would start threads, which slow other workers down.
            scores = _OPS.gemm(profiles[own], profiles[others], trans2=True) + bonus
            scores += 0.3 * (synonyms[own, None] == synonyms[others])
            scores += 2 * np.minimum(salience[own, None], salience[others])
            count = min(PER_MENTION, len(others))
            best = np.argpartition(-scores, count - 1, axis=1)[:, :count]
            yield np.repeat(own, count).astype(np.intc), others[best].ravel().astype(np.intc)


def _within_reach(start: int, end: int, progress: float) -> Rows:
    """Return a document's rows, or of a very long one those around this share of its length."""
    middle = start + int(progress * (end - start))
    first = max(start, min(middle - _REACH // 2, end - _REACH))
    return np.arange(first, min(first + _REACH, end), dtype=np.intc)


def _anywhere(table: MentionTable) -> Pairs:
    """Pair each mention with those that share its words, whatever their documents are about."""
    weights = {"phrase": 1.0, "participants": 0.6, "names": 0.5, "years": 0.3}
    keys = csr_array(hstack([weight * table.bags[name] for name, weight in weights.items()]))
    return nearest(keys, _FROM_ANYWHERE, query_words=12)


def _by_parties(table: MentionTable) -> Pairs:
    """Pair mentions that have parties in common, whatever their words, those of one type first."""
    keys = csr_array(hstack([table.bags["parties"], 0.7 * table.bags["typed_parties"]]))
    return nearest(keys, _FROM_ANYWHERE, query_words=8)


def friends_of_friends(links: csr_array) -> Pairs:
    """Return the pairs that the first pass links to the same mentions, scored or not."""
    strong = heaviest(links, 8)
    return entries(product(strong, csr_array(strong.T), PER_MENTION))
