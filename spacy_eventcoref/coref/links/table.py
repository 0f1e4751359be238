"""A collection's documents and mentions as the arrays that pairs are compared on."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import islice, repeat

import numpy as np
from scipy.sparse import csr_array

from ...kernels._pairs import sparse_products
from ...records import DocumentRecord, MentionRecord
from ..model import UNKNOWN
from .matrices import Floats, Rows, heaviest, identity, mixture, nearest, to_unit_length, unit_rows
from .reprints import find_originals
from .sheets import OF_DOCUMENT, TRAITS, TYPES, sheet_of

_NEIGHBOURS = 25
_NO_STORY = 0.1


class MentionTable:
    """The mentions of a collection, one a row, as the bags, vectors and traits to compare.

    Its mentions are those of the originals, and those of reprints that the original lacks.
    """

    def __init__(self, documents: Sequence[DocumentRecord], known: Sequence[int]) -> None:
        self.documents, self.mentions, self.document_of, self.row_of = _without_reprints(
            documents, known
        )
        mentions = self.mentions
        self.known = np.full(len(mentions), UNKNOWN, dtype=np.intc)
        np.maximum.at(self.known, self.row_of, np.array(known, dtype=np.intc))
        sheet = sheet_of(self.documents, mentions, self.document_of)
        self.profiles, self.types = sheet.profiles, dict(zip(TYPES, sheet.types, strict=True))
        self.bags = sheet.words.matrices() | sheet.letters.matrices() | sheet.senses.matrices()
        self.doc_bags = {
            name.removeprefix(OF_DOCUMENT): self.bags.pop(name)
            for name in sheet.words.names
            if name.startswith(OF_DOCUMENT)
        }
        self.document_words = self.doc_bags.pop("words")
        vectors = sheet.words.vectors()
        self.vectors = {
            name: to_unit_length(self.bags[name] @ vectors)
            for name in ("lemma", "verb", "text", "arguments", "window", "words")
        }
        self.has_facts = np.array([mention.facts is not None for mention in mentions])
        traits = dict(zip(TRAITS, sheet.traits, strict=True))
        self.sentence = traits["sentence"].astype(int)
        days = [d.bags.get("date") for d in self.documents]
        self.day = np.array([date.fromisoformat(d[0]).toordinal() if d else np.nan for d in days])
        self._relate_documents()
        self.traits = traits | self._saliences()

    def _relate_documents(self) -> None:
        """Find each document's neighbours, and add the bags that mix theirs.

        A document's neighbours say what its story is about, better than its own few words.
        """
        terms = self.doc_bags["terms"]
        a, b = nearest(terms, _NEIGHBOURS, query_words=40)
        cosines = sparse_products(terms, terms, a, b)
        others = csr_array((cosines, (a, b)), (len(self.documents),) * 2)
        self.neighbours = csr_array(others.maximum(identity(others.shape[0])))
        close = heaviest(self.neighbours, 8)
        close.data = (close.data.clip(max=0.6) - _NO_STORY).clip(min=0)
        close.eliminate_zeros()
        self.doc_bags["story"] = mixture(close, terms, 150)
        self.doc_bags["story_names"] = mixture(close, self.doc_bags["names"], 60)
        self.doc_bags["story_lead"] = mixture(close, self.doc_bags["lead"], 60)
        self.doc_bags["circle"] = unit_rows(close @ close)

    def _saliences(self) -> dict[str, Floats]:
        """Return how much of each mention is in its story, whichever other mentions were given."""
        rows = np.arange(len(self.mentions), dtype=np.intc)
        return {
            f"{bag}_in_{story}": sparse_products(
                self.bags[bag], self.doc_bags[story], rows, self.document_of
            )
            for bag, story in (
                ("lemma", "story"),
                ("lemma", "story_lead"),
                ("arguments", "story_lead"),
                ("words", "story_lead"),
            )
        }


def _without_reprints(
    documents: Sequence[DocumentRecord], known: Sequence[int]
) -> tuple[list[DocumentRecord], list[MentionRecord], Rows, Rows]:
    """Return the originals, their mentions, each one's original, and every given mention's row."""
    originals = find_originals(documents)
    numbers = {original: number for number, original in enumerate(dict.fromkeys(originals))}
    labels = iter(known)
    distinct: dict[tuple[int, object], int] = {}
    kept: list[tuple[int, MentionRecord, int]] = []
    places: list[int] = []
    copies = Counter(originals)
    for document, original in zip(documents, originals, strict=True):
        own = document.mentions
        if copies[original] == 1 and len({mention.start for mention in own}) == len(own):
            places += range(len(kept), len(kept) + len(own))
            kept += zip(repeat(numbers[original]), own, islice(labels, len(own)), strict=False)
            continue
        # For each wording, the number of each span that has it. Copies of a span share a row.
        seen: dict[object, dict[tuple[int, int], int]] = {}
        for mention in own:
            label, wording = next(labels), (mention.bags.get("wording"), mention.text)
            spans = seen.setdefault(wording, {})
            nth = spans.setdefault((mention.start, mention.end), len(spans))
            place = distinct.setdefault((original, (wording, nth)), len(kept))
            # Two copies that were given different events keep them.
            if place == len(kept) or label not in (UNKNOWN, kept[place][2]):
                place = len(kept)
                kept.append((numbers[original], mention, label))
            places.append(place)
    order = np.lexsort(([m.start for _, m, _ in kept], [number for number, _, _ in kept]))
    return (
        [documents[original] for original in numbers],
        [kept[place][1] for place in order],
        np.array([kept[place][0] for place in order], dtype=np.intc),
        np.argsort(order)[places].astype(np.intc),
    )
