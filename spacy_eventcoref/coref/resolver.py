"""From document records to event ids: find the stories, cluster each, and name the events."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from operator import add

from tqdm import tqdm

from ..errors import EventCorefError
from ..records import DocumentRecord, Link, MentionRecord, ResolvedDocument, text_hash
from .asides import cluster_without_asides
from .blocks import BLOCK_SIZE, plan_around_boilerplate
from .boilerplate import find_boilerplate
from .errands import Outcome
from .joining import Joints, outcomes_of
from .model import UNKNOWN, Clustering, CorefModel, Trace
from .sketches import Sketch, size_of, sketch
from .stories.grouping import group_by_happening
from .stories.linkage import group_stories
from .summary import summarise
from .term_weights import term_vector
from .views import View, view_of
from .witnesses import Judge, Recall, Witness, in_conflict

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

    @property
    def judge(self) -> Judge | None:
        """The model, if it knows conflicts. Any other is shown footers, and is never overruled."""
        return self.model if isinstance(self.model, Judge) else None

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
            return self.resolve_whole(documents, earlier=earlier, progress=progress)
        sketches, load = list(map(sketch_of, documents)), documents.__getitem__
        blocks = plan_around_boilerplate(sketches, self.block_size, load)
        results = [
            self.resolve_block(list(map(load, own)), list(map(load, guests)), struck)
            for own, guests, struck in tqdm(blocks, "Linking", unit="block", disable=not progress)
        ]
        joints = Joints(blocks, lambda block, place: results[block][0][place], load, self.judge)
        traces = [trace for _, trace in results if trace is not None]
        resolved = [ResolvedDocument(d, *found) for d, found in zip(documents, joints, strict=True)]
        return resolved, reduce(add, traces) if traces else None

    def resolve_block(
        self,
        own: Sequence[DocumentRecord],
        guests: Sequence[DocumentRecord],
        boilerplate: Collection[str] | None = None,
    ) -> tuple[list[Outcome], Trace | None]:
        resolved, trace = self.resolve_whole([*own, *guests], boilerplate=boilerplate)
        return outcomes_of(resolved[: len(own)], resolved[len(own) :]), trace

    def resolve_whole(
        self,
        documents: Sequence[DocumentRecord],
        *,
        earlier: Sequence[ResolvedDocument] = (),
        recall: Recall = lambda _: (),
        boilerplate: Collection[str] | None = None,
        progress: bool = False,
    ) -> tuple[list[ResolvedDocument], Trace | None]:
        """Resolve documents at once. They can link to the events of `earlier`, which stay.

        `boilerplate` has its sentences' digests, unless it is to be found among these documents.
        """
        order = sorted(range(len(documents)), key=lambda i: document_key(documents[i]))
        records = [*(document.record for document in earlier), *(documents[i] for i in order)]
        struck = find_boilerplate(records) if boilerplate is None else boilerplate
        views = [view_of(record, struck) for record in records]
        if self.crosses_stories:
            groups = [list(range(len(records)))]
        else:
            vectors = [term_vector(view.record.terms) for view in views]
            groups = group_stories(vectors, self.story_threshold)
        linked = {i: replace(each, boilerplate=views[i].struck) for i, each in enumerate(earlier)}
        total: Trace | None = None
        taken: set[str] = set()
        for members in tqdm(groups, desc="Linking", unit="group", disable=not progress):
            old = [earlier[member] for member in members if member < len(earlier)]
            new = members[len(old) :]
            seen = [views[member] for member in members]
            unlinked = [records[member] for member in new]
            links, trace = self.link(old, unlinked, taken, views=seen, recall=recall)
            for member, own in zip(new, links, strict=True):
                linked[member] = ResolvedDocument(records[member], "", own, views[member].struck)
            if trace is not None:
                total = trace if total is None else total + trace
        if self.crosses_stories:
            # Such a model needs no stories, so they can follow from its events.
            groups = group_by_happening(list(linked.values()), self.story_threshold)
        resolved = {}
        for members in groups:
            first = members[0]
            name = earlier[first].story if first < len(earlier) else new_story_id(records[first])
            for member in (member for member in members if member >= len(earlier)):
                resolved[order[member - len(earlier)]] = replace(linked[member], story=name)
        return [resolved[i] for i in range(len(documents))], total

    def link(
        self,
        earlier: Sequence[ResolvedDocument],
        documents: Sequence[DocumentRecord],
        taken: set[str],
        *,
        views: Sequence[View] = (),
        recall: Recall = lambda _: (),
    ) -> tuple[list[tuple[Link, ...]], Trace | None]:
        """Link the documents' mentions to each other and to the events of earlier documents.

        New events get ids that are not in `taken`, and are added to it. `views` are those of the
        earlier documents and then of the others. Mentions join no event whose witnesses, which
        `recall` gives, they contradict.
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
        labels = known + [UNKNOWN] * (len(placed) - len(known))
        views = views or list(map(View, records))
        if judge := self.judge:
            clustering = cluster_without_asides(views, labels, self._cluster)
        else:
            clustering = self._cluster(records, labels)

        members: dict[int, list[int]] = {label: [] for label in clustering.labels[len(known) :]}
        for i, label in enumerate(clustering.labels):
            members.get(label, []).append(i)
        ids = {label: event_id for event_id, label in label_of.items()}
        said = [Witness(view.record, i) for view in views for i in range(len(view.record.mentions))]
        links = {}
        for label, rows in members.items():
            if judge and label in ids:
                own = [i for i in rows if i >= len(known)]
                if in_conflict(judge, recall(ids[label]), [said[i] for i in own]):
                    rows = own
                    del ids[label]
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
