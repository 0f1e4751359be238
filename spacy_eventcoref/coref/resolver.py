"""From document records to event ids: find the stories, cluster each, and name the events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tqdm import tqdm

from ..errors import EventCorefError
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument, text_hash
from .model import UNKNOWN, Clustering, CorefModel, Trace
from .stories import group_stories
from .summary import commonest_wording, generic_event, merge_details
from .weights import term_vector

DocumentKey = tuple[str, tuple[tuple[int, int], ...]]


def document_key(document: DocumentRecord) -> DocumentKey:
    """What tells documents apart, their ids and their order aside."""
    return document.digest, tuple((mention.start, mention.end) for mention in document.mentions)


def new_story_id(first: DocumentRecord) -> str:
    return f"s{first.digest}"


@dataclass(frozen=True, kw_only=True)
class Resolver:
    model: CorefModel
    story_threshold: float
    seed: int

    def __post_init__(self) -> None:
        if not isinstance(self.model, CorefModel):
            raise EventCorefError("That is no coreference model: it needs a `cluster` method.")
        if not 0 <= self.story_threshold <= 1:
            raise EventCorefError(f"The story threshold is {self.story_threshold}. Give 0 to 1.")
        if self.seed < 0:
            raise EventCorefError(f"The seed is {self.seed}. Give 0 or more.")

    @property
    def crosses_stories(self) -> bool:
        """Whether the model takes the whole collection, and not one story at a time."""
        return getattr(self.model, "crosses_stories", False)

    def resolve(
        self, documents: Sequence[DocumentRecord], *, progress: bool = False
    ) -> tuple[list[ResolvedDocument], Trace | None]:
        """Resolve a collection. The trace is the sum of its stories' traces."""
        order = sorted(range(len(documents)), key=lambda i: document_key(documents[i]))
        vectors = [term_vector(documents[i].terms) for i in order]
        resolved: dict[int, ResolvedDocument] = {}
        total: Trace | None = None
        taken: set[str] = set()
        stories = group_stories(vectors, self.story_threshold)
        story_of = {
            order[member]: new_story_id(documents[order[members[0]]])
            for members in stories
            for member in members
        }
        groups = [list(range(len(order)))] if self.crosses_stories and order else stories
        for members in tqdm(groups, desc="Linking", unit="group", disable=not progress):
            positions = [order[member] for member in members]
            story = [documents[position] for position in positions]
            found, trace = self.resolve_story(new_story_id(story[0]), [], story, taken)
            resolved.update(zip(positions, found, strict=True))
            if trace is not None:
                total = trace if total is None else total + trace
        return [replace(resolved[i], story=story_of[i]) for i in range(len(documents))], total

    def resolve_story(
        self,
        story: str,
        earlier: Sequence[ResolvedDocument],
        documents: Sequence[DocumentRecord],
        taken: set[str],
    ) -> tuple[list[ResolvedDocument], Trace | None]:
        """Link the documents' mentions to each other and to the events of earlier documents.

        New events get ids that are not in `taken`, and are added to it.
        """
        placed = [(doc.digest, mention) for doc in documents for mention in doc.mentions]
        if not placed:
            return [ResolvedDocument(document, story, ()) for document in documents], None
        label_of: dict[tuple[str, str, str], int] = {}
        known = [
            label_of.setdefault(link.event, len(label_of))
            for document in earlier
            for link in document.links
        ]
        events = {label: event for event, label in label_of.items()}
        taken.update(event_id for event_id, _, _ in label_of)
        clustering = self._cluster(
            [*(document.record for document in earlier), *documents],
            known + [UNKNOWN] * len(placed),
        )
        labels, confidences = clustering.labels[len(known) :], clustering.confidences[len(known) :]

        members: dict[int, list[tuple[str, MentionRecord]]] = {}
        for label, place in zip(labels, placed, strict=True):
            members.setdefault(label, []).append(place)
        for label, places in members.items():
            if label not in events:
                mentions = [mention for _, mention in places]
                name = commonest_wording(mentions)
                generic = generic_event(mentions) or name
                events[label] = (_new_event_id(*places[0], taken), name, generic)
        every = [mention for document in earlier for mention in document.record.mentions]
        every += [mention for _, mention in placed]
        by_event: dict[int, list[MentionRecord]] = {label: [] for label in members}
        for label, mention in zip(clustering.labels, every, strict=True):
            by_event.get(label, []).append(mention)
        details = {label: merge_details(found) for label, found in by_event.items()}
        selected = (
            clustering.selected[len(known) :] if clustering.selected else [None] * len(labels)
        )
        links = (
            Link(*events[label], float(confidence), types, details[label])
            for label, confidence, types in zip(labels, confidences, selected, strict=True)
        )
        resolved = [
            ResolvedDocument(document, story, tuple(next(links) for _ in document.mentions))
            for document in documents
        ]
        return resolved, clustering.trace

    def _cluster(self, documents: list[DocumentRecord], known: list[int]) -> Clustering:
        # Seeding by content keeps a story's result apart from the rest of the collection.
        seed = int(text_hash(f"{self.seed} {documents[-1].digest}"), 16)
        clustering = self.model.cluster(documents, known=known, seed=seed)
        if not len(clustering.labels) == len(clustering.confidences) == len(known):
            raise EventCorefError(
                f"The model must give a label and a confidence to each of {len(known)} mentions."
            )
        return clustering


def _new_event_id(digest: str, first: MentionRecord, taken: set[str]) -> str:
    event_id = f"e{text_hash(f'{digest} {first.start} {first.end}')}"
    # Copies of one text can put the same mention into different events.
    while event_id in taken:
        event_id = f"e{text_hash(event_id)}"
    taken.add(event_id)
    return event_id
