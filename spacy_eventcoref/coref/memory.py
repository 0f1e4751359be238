"""The most recent documents, kept in the process so that a new one can link to their events."""

import heapq
from collections import defaultdict
from statistics import fmean

from ..errors import EventCorefError
from ..records import DocumentRecord, ResolvedDocument
from .resolver import DocumentKey, Resolver, document_key, new_story_id
from .weights import term_vector

# A new document is compared with this many others, so a long story costs no more.
_CONTEXT_DOCUMENTS = 20


class Memory:
    def __init__(self, resolver: Resolver, capacity: int) -> None:
        if capacity < 0:
            raise EventCorefError(f"The memory_size is {capacity}. Give 0 or more documents.")
        self._resolver = resolver
        self._capacity = capacity
        # Documents go by serial number, the oldest first.
        self._next_serial = 0
        self._serials: dict[DocumentKey, int] = {}
        self._documents: dict[int, ResolvedDocument] = {}
        self._postings: dict[str, dict[int, float]] = {}

    def link(self, document: DocumentRecord) -> ResolvedDocument:
        """Resolve a document against the remembered ones, which keep their events."""
        serial = self._serials.get(document_key(document))
        if serial is not None:
            seen = self._documents[serial]
            return ResolvedDocument(document, seen.story, seen.links)
        cosines = self._cosines(document)
        context = self._nearest_story(cosines)
        story = context[0].story if context else new_story_id(document)
        if self._resolver.crosses_stories:
            context = self._nearest(cosines)
        (resolved,), _ = self._resolver.resolve_story(story, context, [document], set())
        return resolved

    def remember(self, document: ResolvedDocument) -> None:
        key = document_key(document.record)
        if key in self._serials:
            self._forget(key)
        serial = self._serials[key] = self._next_serial
        self._next_serial += 1
        self._documents[serial] = document
        for term, weight in term_vector(document.record.terms).items():
            self._postings.setdefault(term, {})[serial] = weight
        if len(self._serials) > self._capacity:
            self._forget(next(iter(self._serials)))

    def _forget(self, key: DocumentKey) -> None:
        serial = self._serials.pop(key)
        for term in self._documents.pop(serial).record.terms:
            del self._postings[term][serial]
            if not self._postings[term]:
                del self._postings[term]

    def neighbours(self, document: DocumentRecord) -> list[ResolvedDocument]:
        return self._nearest(self._cosines(document))

    def _cosines(self, document: DocumentRecord) -> dict[int, float]:
        cosines = dict.fromkeys(self._documents, 0.0)
        for term, weight in term_vector(document.terms).items():
            for serial, other_weight in self._postings.get(term, {}).items():
                cosines[serial] += weight * other_weight
        return cosines

    def _nearest(self, cosines: dict[int, float]) -> list[ResolvedDocument]:
        nearest = heapq.nlargest(_CONTEXT_DOCUMENTS, cosines, key=cosines.__getitem__)
        return [self._documents[serial] for serial in sorted(nearest) if cosines[serial] > 0]

    def _nearest_story(self, cosines: dict[int, float]) -> list[ResolvedDocument]:
        """The nearest documents of the story with the best mean cosine, if that is enough."""
        stories = defaultdict(list)
        for serial, remembered in self._documents.items():
            stories[remembered.story].append(serial)
        means = {story: fmean([cosines[s] for s in serials]) for story, serials in stories.items()}
        best = max(means, key=means.__getitem__, default=None)
        if best is None or means[best] < self._resolver.story_threshold:
            return []
        nearest = sorted(stories[best], key=cosines.__getitem__)[-_CONTEXT_DOCUMENTS:]
        return [self._documents[serial] for serial in nearest]
