"""The `event_coref` component."""

import multiprocessing
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Span

from ..annotate.evidence.bags import read_evidence
from ..annotate.features.extract import distinct_spans
from ..annotate.features.terms import count_terms
from ..coref.explanation import Explanation, Place, explain
from ..coref.model import Trace
from ..coref.online.memory import Arrival, Memory, ProcessMemory
from ..coref.online.window import Limits
from ..coref.resolver import DocumentKey, Resolver, document_key
from ..errors import EventCorefError
from ..feature_types import parts_of, selected_values
from ..records import DocumentRecord, Event, ResolvedDocument, collect_events, text_hash
from ..store.store import EventStore, open_with_resolver
from ..store.stream import StoreMemory
from .extensions import doc_id_of, link_of, mention_record, read_stamp
from .requirements import require_mentions

_WEIGHTS_FILE = "weights.msgpack.gz"


class EventCoref:
    def __init__(
        self, name: str, resolver: Resolver, *, limits: Limits, store: str | None, spans_key: str
    ) -> None:
        self.name = name
        self.spans_key = spans_key
        self.trace: Trace | None = None
        self.resolver = resolver
        self.store: EventStore | None = None
        self._memory: Memory = ProcessMemory(resolver, limits)
        if store is not None:
            self._memory = StoreMemory(Path(store), resolver, limits)
            self.store = open_with_resolver(Path(store), resolver)
        self._process = os.getpid()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        # Unpickled by a later run of a program, and not by a worker, it is the only copy again.
        if multiprocessing.current_process().name == "MainProcess":
            self._process = os.getpid()

    def __call__(self, doc: Doc) -> Doc:
        """Link the document to the events seen so far."""
        if self.store is None and self._process != os.getpid():
            warnings.warn(
                f"{self.name} leaves documents unlinked in a worker process, since workers share "
                'no memory. Give it config={"store": "events.db"}, or call its resolve(docs) on '
                f'the results, or pass disable=["{self.name}"] to nlp.pipe and call the component '
                "on each Doc that comes back.",
                stacklevel=1,
            )
            return doc
        self._annotate(doc, self._memory.link(self._arrival(doc)))
        return doc

    def resolve(self, docs: Iterable[Doc]) -> list[Event]:
        """Resolve a collection jointly and rewrite the ids on its Docs.

        Returns its events, the most widely reported first. Later documents link to them.
        """
        docs = list(docs)
        arrivals = list(map(self._arrival, docs))
        resolved, self.trace = self._memory.resolve(arrivals)
        for doc, document in zip(docs, resolved, strict=True):
            self._annotate(doc, document)
        return collect_events(
            (arrival.id, mention, link)
            for arrival, document in zip(arrivals, resolved, strict=True)
            for mention, link in document.linked_mentions()
        )

    def explain(self, first: Span, second: Span) -> Explanation:
        """Why two mentions are or are not one event, given the remembered documents near theirs."""
        documents: dict[DocumentKey, ResolvedDocument] = {}
        addresses = []
        for span in (first, second):
            if not isinstance(span, Span) or span._.event_id is None:
                raise EventCorefError(f"explain takes two mentions that {self.name} has linked.")
            record, spans = self.record(span.doc), self._mentions(span.doc)
            for neighbour in self._memory.neighbours(record):
                documents.setdefault(document_key(neighbour.record), neighbour)
            own = ResolvedDocument(record, span.doc._.story_id, tuple(map(link_of, spans)))
            documents[document_key(record)] = own
            bounds = [(each.start, each.end) for each in spans]
            if (span.start, span.end) not in bounds:
                raise EventCorefError(f'{span.text!r} is not in doc.spans["{self.spans_key}"].')
            addresses.append((document_key(record), bounds.index((span.start, span.end))))
        keys = sorted(documents)
        places = (Place(keys.index(key), mention) for key, mention in addresses)
        return explain(self.resolver.model, [documents[key] for key in keys], *places)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The model's weights, if it has any. The memory is not saved."""
        data: bytes = getattr(self.resolver.model, "to_bytes", bytes)()
        return data

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "EventCoref":
        if hasattr(self.resolver.model, "from_bytes"):
            self.resolver.model.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if data := self.to_bytes():
            Path(path).mkdir(parents=True, exist_ok=True)
            (Path(path) / _WEIGHTS_FILE).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EventCoref":
        file = Path(path) / _WEIGHTS_FILE
        return self.from_bytes(file.read_bytes()) if file.exists() else self

    def record(self, doc: Doc) -> DocumentRecord:
        """The Doc as plain data for the model."""
        if not isinstance(doc, Doc):
            raise EventCorefError(f"{self.name} takes Docs. Run texts through nlp.pipe first.")
        spans = self._mentions(doc)
        if any(span._.event_features is None for span in spans):
            raise EventCorefError(f"{self.name} needs features. Add event_features before it.")
        needed = getattr(self.resolver.model, "features", ())
        available = read_stamp(doc).get("features", needed)
        lacking = parts_of(name for name in needed if name not in available)
        if missing := [name for name in lacking if name not in available]:
            raise EventCorefError(
                f"The model of {self.name} reads {', '.join(missing)}, and event_features gives "
                f"only {', '.join(available)}. Change the features of one or the other."
            )
        evidence = read_evidence(doc, [(span, span._.event_args) for span in spans])
        mentions = tuple(map(mention_record, spans, evidence.mentions))
        terms, date = count_terms(doc), None if doc._.date is None else str(doc._.date)
        return DocumentRecord(text_hash(doc.text), date, terms, mentions, evidence.document)

    def _mentions(self, doc: Doc) -> list[Span]:
        return distinct_spans(require_mentions(doc, self.name, self.spans_key))

    def _arrival(self, doc: Doc) -> Arrival:
        record = self.record(doc)
        return Arrival(doc_id_of(doc), doc.text, record)

    def _annotate(self, doc: Doc, document: ResolvedDocument) -> None:
        doc._.story_id = document.story
        linked = document.linked_mentions()
        for span, (mention, link) in zip(self._mentions(doc), linked, strict=True):
            span._.event_id = link.event_id
            span._.event_name = link.event_name
            span._.event_generic = link.generic
            span._.event_details = link.details._asdict()
            span._.event_confidence = link.confidence
            span._.event_selected = selected_values(mention, link)
            span._.event_is_new = link.is_new
