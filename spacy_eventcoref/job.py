"""The main job on documents from files: text in, resolved records out, and no Doc kept."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Span
from tqdm import tqdm

from .base_model import BASE_MODEL, load_base_model
from .coref.registry import find_model
from .errors import EventCorefError
from .evidence.dates import document_date
from .feature_types import parts_of
from .layout import TidyText
from .pipeline.coref import EventCoref
from .pipeline.detector import EventDetector
from .pipeline.features import ENGLISH_ONLY, CustomFeature, EventFeatures
from .records import Argument, DocumentRecord, GivenMention, InputDocument, MentionRecord, text_hash

# The parser's memory grows with the batch, and larger ones are no faster.
_BATCH_CHARACTERS = 50_000
_CACHED_LEMMAS = 20_000
_FOR_ANY_LANGUAGE: dict[str, dict[str, Any]] = {
    "event_features": {"features": ["LF", "CF"]},
    "event_coref": {"model": "hdp-1f"},
}
_NEEDS_ENGLISH = f"That needs an English pipeline with tags, lemmas and a parse, like {BASE_MODEL}."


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
        self.language = str(self._nlp.lang)
        self._max_length = self._nlp.max_length
        # Tidying adds at most a full stop to a line.
        self._nlp.max_length *= 2
        self._spans_key: str | None = None
        self._parses_english = _parses_english(self._nlp)
        defaults = {} if self._parses_english else _FOR_ANY_LANGUAGE
        self._detector: EventDetector = self._take("event_detector", defaults)
        self._features: EventFeatures = self._take("event_features", defaults)
        self._coref: EventCoref = self._take("event_coref", defaults)
        self.pipeline_name = f"{pipeline} {self._nlp.meta['version']}"
        self.model_name = model or str(self._nlp.get_pipe_config(self._coref.name)["model"])
        self.resolver = self._coref.resolver = replace(self._coref.resolver, **changes)
        self._features.add_custom(custom_features or {})
        self.require_features(getattr(self.resolver.model, "features", ()))
        if settings:
            self.model_name += f" with {json.dumps(settings)}"

    def require_features(self, types: Iterable[str]) -> None:
        parts = parts_of(types)
        lacking = [p for p in parts if p in ENGLISH_ONLY and p not in self._features.features]
        if lacking and not self._parses_english:
            raise EventCorefError(
                f"The model {self.model_name} reads {', '.join(lacking[:5])}"
                f"{' and more' * (len(lacking) > 5)} from English resources. {_NEEDS_ENGLISH} "
                "Use --model hdp-1f, or hdp-flat or ifhmm-ihmm with --set features=LF,CF."
            )
        self._features.add_features(parts)

    def _take(self, factory: str, defaults: Mapping[str, Mapping[str, Any]]) -> Any:
        """The pipeline's component or a new one, to be run by us once mentions are in place."""
        nlp = self._nlp
        names = (n for n in nlp.component_names if nlp.get_pipe_meta(n).factory == factory)
        name = next(names, None)
        if name is None:
            name = factory
            config = {"spans_key": self._spans_key} if self._spans_key else {}
            nlp.add_pipe(factory, config={**defaults.get(factory, {}), **config})
        component: Any = nlp.get_pipe(name)
        nlp.disable_pipe(name)
        self._spans_key = component.spans_key
        return component

    def annotate(
        self, documents: Sequence[InputDocument], *, progress: bool
    ) -> list[DocumentRecord]:
        self._check(documents, detected=[d for d in documents if d.mentions is None])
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
        self._check(documents, detected=documents)
        given, detected = [], []
        for document, tidy, doc in self._parse(documents, progress):
            detected.append(self._record(replace(document, mentions=None), tidy, doc.copy()))
            mentions = tuple(replace(mention, label="") for mention in document.mentions or ())
            given.append(self._record(replace(document, mentions=mentions), tidy, doc))
        return given, detected

    def _check(self, documents: Sequence[InputDocument], detected: Sequence[InputDocument]) -> None:
        for document in documents:
            if len(document.text) > self._max_length:
                raise EventCorefError(
                    f"The document {document.id!r} has {len(document.text):,} characters, and the "
                    f"limit is {self._max_length:,}. Split it."
                )
        if detected and not self._parses_english:
            raise EventCorefError(
                f"The mentions of the document {detected[0].id!r} would have to be detected. "
                f'{_NEEDS_ENGLISH} With any other, give every document its "mentions".'
            )

    def _parse(
        self, documents: Sequence[InputDocument], progress: bool
    ) -> Iterator[tuple[InputDocument, TidyText, Doc]]:
        # Chinese and Japanese break lines anywhere, so their layout says nothing.
        keep = not self._nlp.vocab.writing_system.get("has_letters", True)
        tidied, ahead = tee(TidyText(document.text, keep=keep) for document in documents)
        batches = _batches(tidy.text for tidy in ahead)
        docs = (doc for batch in batches for doc in self._nlp.pipe(batch))
        shown = tqdm(documents, desc="Reading", unit="doc", disable=not progress)
        return zip(shown, tidied, docs, strict=True)

    def _record(self, document: InputDocument, tidy: TidyText, doc: Doc) -> DocumentRecord:
        """From the Doc of the tidy text, a record of the text as given."""
        # A date on a line of its own is not that in the tidy text.
        day = document_date(document.date, document.text)
        doc._.date = day.isoformat() if day else None
        if document.mentions is None:
            record = self._coref.record(self._features(self._detector(doc)))
            found = (_as_given(mention, tidy) for mention in record.mentions)
            mentions = tuple(mention for mention in found if mention.text)
        else:
            record = self._record_given(document.mentions, tidy, doc)
            mentions = record.mentions
        digest = text_hash(document.text)
        return replace(record, digest=digest, date=document.date, mentions=mentions)

    def _record_given(
        self, given: Sequence[GivenMention], tidy: TidyText, doc: Doc
    ) -> DocumentRecord:
        spans = [_covering_span(doc, *tidy.from_given(m.start, m.end), m.label) for m in given]
        doc.spans[self._detector.spans_key] = spans
        if self._parses_english:
            self._detector.label_mentions(doc, self._detector.predict([doc])[0])
        record = self._coref.record(self._features(doc))
        # A Doc knows only whole tokens, so each given mention takes its offsets back.
        by_bounds = {(mention.start, mention.end): mention for mention in record.mentions}
        mentions = []
        for own, span in zip(given, spans, strict=True):
            found = _as_given(by_bounds[span.start_char, span.end_char], tidy)
            text, label = tidy.given[own.start : own.end], own.label or found.label
            mentions.append(replace(found, start=own.start, end=own.end, text=text, label=label))
        return replace(record, mentions=tuple(mentions))


def _parses_english(nlp: Language) -> bool:
    """Tried on a sentence, since components need not declare what they assign."""
    if nlp.lang != "en":
        return False
    ours = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory.startswith("event_")]
    doc = nlp("They met in town.", disable=ours)
    return all(map(doc.has_annotation, ("TAG", "LEMMA", "DEP")))


def _as_given(mention: MentionRecord, tidy: TidyText) -> MentionRecord:
    def place(part: MentionRecord | Argument) -> Argument:
        start, end = tidy.to_given(part.start, part.end)
        return Argument(start, end, tidy.given[start:end])

    own, arguments = place(mention), {role: place(a) for role, a in mention.arguments.items()}
    arguments = {role: argument for role, argument in arguments.items() if argument.text}
    return replace(mention, start=own.start, end=own.end, text=own.text, arguments=arguments)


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


def _covering_span(doc: Doc, start: int, end: int, label: str) -> Span:
    span = doc.char_span(start, end, label, alignment_mode="expand") if start < end else None
    if span:
        return span
    # The mention is the space after a token.
    before = max(token.i for token in doc if token.idx <= start)
    return Span(doc, before, before + 1, label)
