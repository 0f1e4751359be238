"""The `event_coref` component."""

import multiprocessing
import os
import traceback
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import load_config

from ..annotate.evidence.bags import read_evidence
from ..annotate.evidence.dates import document_date
from ..annotate.evidence.title import with_title
from ..annotate.features.extract import distinct_spans
from ..coref.events import collect_events
from ..coref.explanation import Explanation, MentionIndex, explain
from ..coref.model import Trace
from ..coref.online.memory import Arrival, Memory, ProcessMemory
from ..coref.online.window import Limits
from ..coref.registry import describe_model
from ..coref.resolver import DocumentKey, Resolver, document_key
from ..coref.stories.building import collect_stories
from ..errors import EventCorefError
from ..feature_types import needed_parts
from ..records import DocumentRecord, Event, InputDocument, ResolvedDocument, Story, text_hash
from ..store.store import EventStore, open_with_resolver
from ..store.stream import StoreMemory
from .batching import HandlesErrors
from .collector import without_collector
from .given import date_of, doc_id_of, get_given, given_text
from .mentions import arguments_of, get_link, record_mentions, restore_mentions, set_link, set_story
from .provenance import describe_annotator, is_detected, mark_detected
from .requirements import require_mentions
from .span_facts import renew_times
from .stamp import read_stamp, write_stamp

_WEIGHTS_FILE = "weights.msgpack.gz"
_LONGEST_TITLE = 400


class EventCoref(HandlesErrors):
    """Says which mentions are the same event: on a document's arrival, or in a collection."""

    def __init__(
        self,
        name: str,
        resolver: Resolver,
        *,
        nlp: Language,
        limits: Limits,
        store: str | None,
        timeout: float | None = None,
        spans_key: str,
    ) -> None:
        self.name = name
        self.spans_key = spans_key
        self.trace: Trace | None = None
        self.resolver = resolver
        self._nlp = nlp
        self._process = os.getpid()
        self.open_memory(limits, None if store is None else Path(store), timeout)

    def open_memory(self, limits: Limits, path: Path | None, timeout: float | None = None) -> None:
        """Remember documents in this store from now on, or else in the process."""
        self.limits, self.store_path, self.timeout = limits, path, timeout
        self.store: EventStore | None = None
        self._memory: Memory = ProcessMemory(self.resolver, limits)
        if path is not None:
            self._memory = StoreMemory(path, self.resolver, limits, timeout)
            self.store = open_with_resolver(path, self.resolver, timeout)

    def close(self) -> None:
        """Close the store's file, which the next document opens again."""
        if self.store is not None and isinstance(self._memory, StoreMemory):
            self._memory.database.close()
            self.store.close()

    @cached_property
    def annotator(self) -> str:
        """Return the description of the pipeline that a store records with each document."""
        return describe_annotator(self._nlp)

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
        self.link(doc)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Link each document before the next is taken, so that no batch size changes a result."""
        # Test documents are nobody's news, and are forgotten.
        scratch = ProcessMemory(self.resolver, self.limits) if _is_evaluating() else None
        for doc in stream:
            try:
                if scratch is None:
                    self(doc)
                else:
                    self._link(doc, scratch)
            except Exception as error:
                self.on_error(self.name, self, [doc], error)
            else:
                yield doc

    def link(self, doc: Doc) -> ResolvedDocument:
        """Link the document as a call does, and return the result as plain data."""
        return self._link(doc, self._memory)

    @without_collector()
    def _link(self, doc: Doc, memory: Memory) -> ResolvedDocument:
        spans, arrival = self._arrival(doc)
        resolved = memory.link(arrival)
        self._annotate(doc, spans, arrival, resolved)
        return resolved

    def resolve(self, docs: Iterable[Doc]) -> list[Event]:
        """Resolve a collection jointly and rewrite the ids on its Docs.

        Returns its events, the most widely reported first. Later documents link to them.
        """
        return self._resolve(list(docs))

    @without_collector()
    def _resolve(self, docs: list[Doc]) -> list[Event]:
        read = [(doc, *self._arrival(doc)) for doc in docs]
        arrivals = [arrival for _, _, arrival in read]
        resolved, self.trace = self._memory.resolve(arrivals)
        for each, document in zip(read, resolved, strict=True):
            self._annotate(*each, document)
        return collect_events(
            (arrival.id, mention, link)
            for arrival, document in zip(arrivals, resolved, strict=True)
            for mention, link in document.linked_mentions()
        )

    def stories(self, docs: Iterable[Doc]) -> list[Story]:
        """Return the stories of linked Docs, the most widely reported first. No Doc changes."""
        return collect_stories(map(self._linked, docs))

    def _linked(self, doc: Doc) -> tuple[InputDocument, ResolvedDocument]:
        spans, record = self._read(doc)
        if doc._.story_id is None or any(span._.event_id is None for span in spans):
            raise EventCorefError(f"These Docs are not linked. Call {self.name}'s resolve first.")
        given = InputDocument(doc_id_of(doc), given_text(doc).text, title=doc._.given["title"])
        boilerplate = tuple(read_stamp(doc).get("boilerplate", ()))
        links = tuple(map(get_link, spans))
        return given, ResolvedDocument(record, doc._.story_id, links, boilerplate)

    def explain(self, first: Span, second: Span) -> Explanation:
        """Say why two mentions are or are not one event, given the documents near theirs."""
        documents: dict[DocumentKey, ResolvedDocument] = {}
        addresses, boilerplate = [], set[str]()
        for span in (first, second):
            if not isinstance(span, Span) or span._.event_id is None:
                raise EventCorefError(f"explain takes two mentions that {self.name} has linked.")
            spans, record = self._read(span.doc)
            for neighbour in self._memory.neighbours(record):
                documents.setdefault(document_key(neighbour.record), neighbour)
                boilerplate.update(neighbour.boilerplate)
            own = ResolvedDocument(record, span.doc._.story_id, tuple(map(get_link, spans)))
            documents[document_key(record)] = own
            bounds = [(each.start, each.end) for each in spans]
            if (span.start, span.end) not in bounds:
                raise EventCorefError(f'{span.text!r} is not in doc.spans["{self.spans_key}"].')
            addresses.append((document_key(record), bounds.index((span.start, span.end))))
        keys = sorted(documents)
        places = (MentionIndex(keys.index(key), mention) for key, mention in addresses)
        seen = [replace(documents[key], boilerplate=tuple(boilerplate)) for key in keys]
        return explain(self.resolver.model, seen, *places)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Return the model's weights, if it has any. The memory is not saved."""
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
        if file.exists() and not self._overrides_weights(Path(path).parent / "config.cfg"):
            self.from_bytes(file.read_bytes())
        return self

    def _overrides_weights(self, saved_config: Path) -> bool:
        """Return whether the model names other `weights` than the pipeline was saved with."""
        weights = describe_model(self.resolver.model)[1].get("weights")
        if weights is None or not saved_config.is_file():
            return False
        saved = load_config(saved_config, interpolate=True)["components"].get(self.name, {})
        return not isinstance(model := saved.get("model"), dict) or model.get("weights") != weights

    def record(self, doc: Doc) -> DocumentRecord:
        """Return the Doc as plain data for the model. Its offsets count the text as given."""
        return self._read(doc)[1]

    def _read(self, doc: Doc) -> tuple[list[Span], DocumentRecord]:
        """Return the Doc's record, and before it the span of each of its mentions."""
        spans = self._described_mentions(doc)
        renew_times(doc, spans)
        text, date = given_text(doc).text, date_of(doc)
        with_arguments = list(zip(spans, arguments_of(doc, spans), strict=True))
        evidence = read_evidence(doc, with_arguments, document_date(date, text))
        if title := get_given(doc)["title"]:
            evidence = with_title(evidence, self._nlp.tokenizer(title[:_LONGEST_TITLE]), doc)
        recorded = record_mentions(doc, with_arguments, evidence.mentions)
        mentions = tuple(mention for _, mention in recorded)
        record = DocumentRecord(
            text_hash(text), date, evidence.terms, mentions, evidence.document, evidence.sentences
        )
        return [span for span, _ in recorded], record

    def _described_mentions(self, doc: Doc) -> list[Span]:
        """Return the mentions, unless they lack features that the model reads."""
        if not isinstance(doc, Doc):
            raise EventCorefError(f"{self.name} takes Docs. Run texts through nlp.pipe first.")
        spans = distinct_spans(require_mentions(doc, self.name, self.spans_key))
        if any(span._.event_features is None for span in spans):
            raise EventCorefError(f"{self.name} needs features. Add event_features before it.")
        needed = getattr(self.resolver.model, "features", ())
        available = read_stamp(doc).get("features", needed)
        if missing := needed_parts(needed, available):
            raise EventCorefError(
                f"The model of {self.name} reads {', '.join(missing)}, and event_features gives "
                f"only {', '.join(available)}. Change the features of one or the other."
            )
        return spans

    def _arrival(self, doc: Doc) -> tuple[list[Span], Arrival]:
        spans, record = self._read(doc)
        arrival = Arrival(doc_id_of(doc), given_text(doc).text, record)
        if self.store is None:
            return spans, arrival
        _warn_if_renamed(doc, record.digest)
        given = get_given(doc)
        arrival = arrival._replace(title=given["title"], meta=given["meta"])
        detected = is_detected(doc, self.spans_key)
        return spans, arrival._replace(annotator=self.annotator, is_detected=detected)

    def _annotate(
        self, doc: Doc, spans: list[Span], arrival: Arrival, document: ResolvedDocument
    ) -> None:
        if document_key(document.record) != document_key(arrival.record):
            # The store knew the document, with the mentions that were detected in it then.
            spans = restore_mentions(doc, self.spans_key, document.record.mentions)
            mark_detected(doc, self.spans_key)
        set_story(doc, document)
        for span, (mention, link) in zip(spans, document.linked_mentions(), strict=True):
            set_link(span, mention, link)
        if self.store is not None:
            write_stamp(doc, stored_as=arrival.id)


def _warn_if_renamed(doc: Doc, digest: str) -> None:
    if read_stamp(doc).get("stored_as") == digest != doc_id_of(doc):
        warnings.warn(
            "A document got its doc._.doc_id after it was stored under the hash of its text, so "
            "the store now has it twice. Give the id before the pipeline runs: "
            "nlp.pipe(make_doc(nlp, text, id=name) for text, name in pairs).",
            stacklevel=1,
        )


def _is_evaluating() -> bool:
    """Return whether `nlp.evaluate` is the caller, which spaCy does not tell a component."""
    return any(
        frame.f_code is Language.evaluate.__code__ for frame, _ in traceback.walk_stack(None)
    )
