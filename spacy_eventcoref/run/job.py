"""The main job on documents from files: text in, resolved records out, and no Doc kept."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Span
from tqdm import tqdm

from ..annotate.evidence.dates import document_date
from ..coref.registry import find_model
from ..errors import EventCorefError
from ..feature_types import parts_of
from ..io.batches import in_batches
from ..pipeline.base_model import BASE_MODEL, load_base_model
from ..pipeline.coref import EventCoref
from ..pipeline.detector import EventDetector
from ..pipeline.features import ENGLISH_ONLY, CustomFeature, EventFeatures
from ..records import (
    Argument,
    DocumentRecord,
    GivenMention,
    InputDocument,
    MentionRecord,
    text_hash,
)
from ..text.layout import TidyText
from .shortcuts import take_shortcuts

# Larger batches outgrow the processor's caches, and are slower.
_BATCH_CHARACTERS = 12_000
_CACHED_LEMMAS = 20_000
_FOR_ANY_LANGUAGE: dict[str, dict[str, Any]] = {
    "event_features": {"features": ["LF", "CF"]},
    "event_coref": {"model": "hdp-1f"},
}
_NEEDS_ENGLISH = f"That needs an English pipeline with tags, lemmas and a parse, like {BASE_MODEL}."


class _Parsed(NamedTuple):
    document: InputDocument
    tidy: TidyText
    doc: Doc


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
        take_shortcuts(self._nlp)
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

    @property
    def words_seen(self) -> int:
        return len(self._nlp.vocab)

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
        for document in documents:
            self.check(document)
        return [r for batch in self._parse(documents, progress) for r in self._records(batch)]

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
        for document in documents:
            self.check(replace(document, mentions=None))
        given, detected = [], []
        for batch in self._parse(documents, progress):
            detected += self._records(
                [_Parsed(replace(d, mentions=None), tidy, doc.copy()) for d, tidy, doc in batch]
            )
            given += self._records(
                [p._replace(document=_without_classes(p.document)) for p in batch]
            )
        return given, detected

    def check(self, document: InputDocument) -> None:
        if len(document.text) > self._max_length:
            raise EventCorefError(
                f"The document {document.id!r} has {len(document.text):,} characters, and the "
                f"limit is {self._max_length:,}. Split it."
            )
        if document.mentions is None and not self._parses_english:
            raise EventCorefError(
                f"The mentions of the document {document.id!r} would have to be detected. "
                f'{_NEEDS_ENGLISH} With any other, give every document its "mentions".'
            )

    def _parse(self, documents: Sequence[InputDocument], progress: bool) -> Iterator[list[_Parsed]]:
        # Chinese and Japanese break lines anywhere, so their layout says nothing.
        keep = not self._nlp.vocab.writing_system.get("has_letters", True)
        shown = tqdm(documents, desc="Reading", unit="doc") if progress else documents
        for batch in in_batches(shown, lambda document: len(document.text), _BATCH_CHARACTERS):
            tidied = [TidyText(document.text, keep=keep) for document in batch]
            yield list(map(_Parsed, batch, tidied, self._nlp.pipe(tidy.text for tidy in tidied)))

    def _records(self, batch: Sequence[_Parsed]) -> list[DocumentRecord]:
        """Our networks take the whole batch at once, which is much faster than Doc by Doc."""
        docs = [parsed.doc for parsed in batch]
        scores = self._detector.predict(docs) if self._parses_english else None
        given = []
        for i, (document, tidy, doc) in enumerate(batch):
            # A date on a line of its own is not that in the tidy text.
            day = document_date(document.date, document.text)
            doc._.date = day.isoformat() if day else None
            bounds = ((*tidy.from_given(m.start, m.end), m.label) for m in document.mentions or ())
            given.append([_covering_span(doc, *each) for each in bounds])
            if document.mentions is not None:
                doc.spans[self._detector.spans_key] = given[-1]
            if scores and document.mentions is None:
                self._detector.set_annotations([doc], [scores[i]])
            elif scores:
                self._detector.label_mentions(doc, scores[i])
        self._features.set_annotations(docs, self._features.predict(docs))
        return list(map(self._record, batch, given))

    def _record(self, parsed: _Parsed, given: Sequence[Span]) -> DocumentRecord:
        """From the Doc of the tidy text, a record of the text as given."""
        document, tidy, doc = parsed
        record = self._coref.record(doc)
        if document.mentions is None:
            found = (_as_given(mention, tidy) for mention in record.mentions)
            mentions = [mention for mention in found if mention.text]
        else:
            # A Doc knows only whole tokens, so each given mention takes its offsets back.
            by_bounds = {(mention.start, mention.end): mention for mention in record.mentions}
            mentions = [
                _at_offsets(_as_given(by_bounds[span.start_char, span.end_char], tidy), own, tidy)
                for own, span in zip(document.mentions, given, strict=True)
            ]
        digest = text_hash(document.text)
        return replace(record, digest=digest, date=document.date, mentions=tuple(mentions))


def _without_classes(document: InputDocument) -> InputDocument:
    return replace(document, mentions=tuple(replace(m, label="") for m in document.mentions or ()))


def _at_offsets(found: MentionRecord, own: GivenMention, tidy: TidyText) -> MentionRecord:
    text, label = tidy.given[own.start : own.end], own.label or found.label
    return replace(found, start=own.start, end=own.end, text=text, label=label)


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


def _covering_span(doc: Doc, start: int, end: int, label: str) -> Span:
    span = doc.char_span(start, end, label, alignment_mode="expand") if start < end else None
    if span:
        return span
    # The mention is the space after a token.
    before = max(token.i for token in doc if token.idx <= start)
    return Span(doc, before, before + 1, label)
