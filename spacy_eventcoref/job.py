"""The main job on documents from files: text in, resolved records out, and no Doc kept."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Span
from tqdm import tqdm

from .base_model import load_base_model
from .coref.registry import find_model
from .errors import EventCorefError
from .feature_types import parts_of
from .pipeline.coref import EventCoref
from .pipeline.detector import EventDetector
from .pipeline.features import CustomFeature, EventFeatures
from .records import DocumentRecord, GivenMention, InputDocument

# The parser's memory grows with the batch, and larger ones are no faster.
_BATCH_CHARACTERS = 50_000
_CACHED_LEMMAS = 20_000


class Job:
    """Our components after a base pipeline. Those that it has already keep their settings."""

    def __init__(
        self,
        pipeline: str,
        *,
        model: str | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        custom_features: Mapping[str, CustomFeature] | None = None,
    ) -> None:
        changes: dict[str, Any] = {} if model is None else {"model": find_model(model, settings)}
        if seed is not None:
            changes["seed"] = seed
        self._nlp = load_base_model(pipeline)
        self._spans_key: str | None = None
        self._detector: EventDetector = self._take("event_detector")
        self._features: EventFeatures = self._take("event_features")
        self._coref: EventCoref = self._take("event_coref")
        self.resolver = self._coref.resolver = replace(self._coref.resolver, **changes)
        self._features.add_custom(custom_features or {})
        self.require_features(getattr(self.resolver.model, "features", ()))
        self.pipeline_name = f"{pipeline} {self._nlp.meta['version']}"
        self.model_name = model or str(self._nlp.get_pipe_config(self._coref.name)["model"])
        if settings:
            self.model_name += f" with {json.dumps(settings)}"

    def require_features(self, types: Iterable[str]) -> None:
        self._features.add_features(parts_of(types))

    def _take(self, factory: str) -> Any:
        """The pipeline's component or a new one, to be run by us once mentions are in place."""
        nlp = self._nlp
        names = (n for n in nlp.component_names if nlp.get_pipe_meta(n).factory == factory)
        name = next(names, None)
        if name is None:
            name = factory
            config = {"spans_key": self._spans_key} if self._spans_key else {}
            nlp.add_pipe(factory, config=config)
        component: Any = nlp.get_pipe(name)
        nlp.disable_pipe(name)
        self._spans_key = component.spans_key
        return component

    def annotate(
        self, documents: Sequence[InputDocument], *, progress: bool
    ) -> list[DocumentRecord]:
        return [self._record(*parsed) for parsed in self._parse(documents, progress)]

    def annotate_and_forget(self, document: InputDocument) -> DocumentRecord:
        """For endless streams: the pipeline keeps nothing of the document's words."""
        with self._nlp.memory_zone():
            (record,) = self.annotate([document], progress=False)
        # The zone does not reach the lemmatizer's cache, which grows with every new word.
        for _, component in self._nlp.pipeline:
            if isinstance(component, Lemmatizer) and len(component.cache) > _CACHED_LEMMAS:
                component.cache.clear()
        return record

    def annotate_both(
        self, documents: Sequence[InputDocument], *, progress: bool
    ) -> tuple[list[DocumentRecord], list[DocumentRecord]]:
        """The records with the given mentions, less their classes, and with the detected ones."""
        given, detected = [], []
        for document, doc in self._parse(documents, progress):
            detected.append(self._record(replace(document, mentions=None), doc.copy()))
            mentions = tuple(replace(mention, label="") for mention in document.mentions or ())
            given.append(self._record(replace(document, mentions=mentions), doc))
        return given, detected

    def _parse(
        self, documents: Sequence[InputDocument], progress: bool
    ) -> Iterator[tuple[InputDocument, Doc]]:
        for document in documents:
            if len(document.text) > self._nlp.max_length:
                raise EventCorefError(
                    f"The document {document.id!r} has {len(document.text):,} characters, and the "
                    f"limit is {self._nlp.max_length:,}. Split it."
                )
        batches = _batches(document.text for document in documents)
        docs = (doc for batch in batches for doc in self._nlp.pipe(batch))
        shown = tqdm(documents, desc="Reading", unit="doc", disable=not progress)
        return zip(shown, docs, strict=True)

    def _record(self, document: InputDocument, doc: Doc) -> DocumentRecord:
        doc._.date = document.date
        key = self._detector.spans_key
        if document.mentions is None:
            return self._coref.record(self._features(self._detector(doc)))
        spans = [_covering_span(doc, mention) for mention in document.mentions]
        doc.spans[key] = spans
        self._detector.label_mentions(doc, self._detector.predict([doc])[0])
        record = self._coref.record(self._features(doc))
        # A Doc knows only whole tokens, so each given mention takes its offsets back.
        by_bounds = {(mention.start, mention.end): mention for mention in record.mentions}
        mentions = []
        for given, span in zip(document.mentions, spans, strict=True):
            found = by_bounds[span.start_char, span.end_char]
            text, label = document.text[given.start : given.end], given.label or found.label
            mentions.append(
                replace(found, start=given.start, end=given.end, text=text, label=label)
            )
        return replace(record, mentions=tuple(mentions))


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Not spaCy's minibatch_by_words, which lets a long text overtake the others."""
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _covering_span(doc: Doc, mention: GivenMention) -> Span:
    span = doc.char_span(mention.start, mention.end, mention.label, alignment_mode="expand")
    if span:
        return span
    # The mention is the space after a token.
    before = max(token.i for token in doc if token.idx <= mention.start)
    return Span(doc, before, before + 1, mention.label)
