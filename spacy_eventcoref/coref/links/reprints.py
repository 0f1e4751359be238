"""Copies of one article count once, so that they do not crowd out the other reports."""

from collections import Counter
from collections.abc import Sequence

from ...records import DocumentRecord

# The share of its sentences that a reprint has from its original.
_OVERLAP = 0.7


def find_originals(documents: Sequence[DocumentRecord]) -> list[int]:
    """Return, for each document, the number of the earlier one that it reprints, or its own."""
    originals: list[int] = []
    first_with: dict[str, int] = {}
    for number, document in enumerate(documents):
        sentences = document.bags.get("sentences", ())
        sources = Counter(first_with[s] for s in (document.digest, *sentences) if s in first_with)
        source, shared = next(iter(sources.most_common(1)), (number, 0))
        is_copy = document.digest in first_with or shared >= max(2, _OVERLAP * len(sentences))
        # A daily notice may repeat itself word for word, and be news each time.
        is_copy &= documents[source].bags.get("date") == document.bags.get("date") or shared >= 5
        originals.append(source if is_copy else number)
        for sentence in (document.digest, *sentences):
            first_with.setdefault(sentence, originals[-1])
    return originals
