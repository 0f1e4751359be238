"""From document records to event ids: find the stories, cluster each, and name the events."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import add

from tqdm import tqdm

from ..errors import EventCorefError
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument, text_hash
from .blocks import BLOCK_SIZE, Sketch, plan_blocks, size_of, sketch
from .joining import Joints, Outcome, outcomes_of
from .model import UNKNOWN, Clustering, CorefModel, Trace
from .stories import group_stories
from .summary import summarise
from .term_weights import term_vector

DocumentKey = tuple[str, str, tuple[tuple[int, int], ...]]


def document_key(document: DocumentRecord) -> DocumentKey:
    """What tells documents apart, their ids and their order aside."""
    offsets = tuple((mention.start, mention.end) for mention in document.mentions)
    return document.digest, document.date or "", offsets


def version_of(document: DocumentRecord) -> str:
    """Event stores hold it, so it must not change."""
    return text_hash(json.dumps(document_key(document)))


def sketch_of(document: DocumentRecord) -> Sketch:
    return sketch(document, version_of(document))


def new_story_id(first: DocumentRecord) -> str:
    return f"s{first.digest}"


@dataclass(frozen=True, kw_only=True)
class Resolver:
    model: CorefModel
    story_threshold: float
    seed: int
    block_size: int = BLOCK_SIZE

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
        self,
        documents: Sequence[DocumentRecord],
        *,
        earlier: Sequence[ResolvedDocument] = (),
        progress: bool = False,
    ) -> tuple[list[ResolvedDocument], Trace | None]:
        """Resolve a collection. It can link to the events of `earlier`, which stay as they are.

        The trace is the sum of the stories' traces.
        """
        if earlier or sum(map(size_of, documents)) <= self.block_size:
            return self._resolve_whole(documents, earlier, progress)
        blocks = plan_blocks(list(map(sketch_of, documents)), self.block_size)
        results = [
            self.resolve_block(*([documents[i] for i in numbers] for numbers in block))
            for block in tqdm(blocks, desc="Linking", unit="block", disable=not progress)
        ]
        joints = Joints(blocks, lambda block, place: results[block][0][place])
        traces = [trace for _, trace in results if trace is not None]
        resolved = [ResolvedDocument(d, *found) for d, found in zip(documents, joints, strict=True)]
        return resolved, reduce(add, traces) if traces else None

    def resolve_block(
        self, own: Sequence[DocumentRecord], guests: Sequence[DocumentRecord]
    ) -> tuple[list[Outcome], Trace | None]:
        resolved, trace = self._resolve_whole([*own, *guests], (), progress=False)
        return outcomes_of(resolved[: len(own)], resolved[len(own) :]), trace

    def _resolve_whole(
        self,
        documents: Sequence[DocumentRecord],
        earlier: Sequence[ResolvedDocument],
        progress: bool,
    ) -> tuple[list[ResolvedDocument], Trace | None]:
        order = sorted(range(len(documents)), key=lambda i: document_key(documents[i]))
        records = [*(document.record for document in earlier), *(documents[i] for i in order)]
        stories = group_stories([term_vector(r.terms) for r in records], self.story_threshold)
        story_of = {}
        for members in stories:
            first = members[0]
            name = earlier[first].story if first < len(earlier) else new_story_id(records[first])
            story_of.update(dict.fromkeys(members, name))
        resolved: dict[int, ResolvedDocument] = {}
        total: Trace | None = None
        taken: set[str] = set()
        groups = [list(range(len(records)))] if self.crosses_stories else stories
        for members in tqdm(groups, desc="Linking", unit="group", disable=not progress):
            old = [earlier[member] for member in members if member < len(earlier)]
            new = members[len(old) :]
            links, trace = self.link(old, [records[member] for member in new], taken)
            for member, own in zip(new, links, strict=True):
                document = ResolvedDocument(records[member], story_of[member], own)
                resolved[order[member - len(earlier)]] = document
            if trace is not None:
                total = trace if total is None else total + trace
        return [resolved[i] for i in range(len(documents))], total

    def link(
        self,
        earlier: Sequence[ResolvedDocument],
        documents: Sequence[DocumentRecord],
        taken: set[str],
    ) -> tuple[list[tuple[Link, ...]], Trace | None]:
        """Link the documents' mentions to each other and to the events of earlier documents.

        New events get ids that are not in `taken`, and are added to it.
        """
        if not any(document.mentions for document in documents):
            return [() for _ in documents], None
        label_of: dict[str, int] = {}
        known = [
            label_of.setdefault(link.event_id, len(label_of))
            for document in earlier
            for link in document.links
        ]
        taken.update(label_of)
        records = [*(document.record for document in earlier), *documents]
        placed = [(record, mention) for record in records for mention in record.mentions]
        clustering = self._cluster(records, known + [UNKNOWN] * (len(placed) - len(known)))

        members: dict[int, list[int]] = {label: [] for label in clustering.labels[len(known) :]}
        for i, label in enumerate(clustering.labels):
            members.get(label, []).append(i)
        ids = {label: event_id for event_id, label in label_of.items()}
        links = {}
        for label, rows in members.items():
            event_id = ids.get(label) or _new_event_id(*placed[rows[0]], taken)
            name, generic, details = summarise([(id(placed[i][0]), placed[i][1]) for i in rows])
            for i in rows:
                types = clustering.selected[i] if clustering.selected else None
                confidence = float(clustering.confidences[i])
                links[i] = Link(event_id, name, generic, confidence, types, details)
        in_order = (links[i] for i in range(len(known), len(placed)))
        return [tuple(islice(in_order, len(d.mentions))) for d in documents], clustering.trace

    def _cluster(self, documents: list[DocumentRecord], known: list[int]) -> Clustering:
        # Seeding by content keeps a story's result apart from the rest of the collection.
        seed = int(text_hash(f"{self.seed} {documents[-1].digest}"), 16)
        clustering = self.model.cluster(documents, known=known, seed=seed)
        if not len(clustering.labels) == len(clustering.confidences) == len(known):
            raise EventCorefError(
                f"The model must give a label and a confidence to each of {len(known)} mentions."
            )
        return clustering


def first_event_id(document: DocumentRecord, first: MentionRecord) -> str:
    """Return the id of an event that begins with this mention, unless that id is taken."""
    return "e" + text_hash(f"{document.digest} {document.date} {first.start} {first.end}")


def _new_event_id(document: DocumentRecord, first: MentionRecord, taken: set[str]) -> str:
    event_id = first_event_id(document, first)
    # Copies of one text can put the same mention into different events.
    while event_id in taken:
        event_id = f"e{text_hash(event_id)}"
    taken.add(event_id)
    return event_id
