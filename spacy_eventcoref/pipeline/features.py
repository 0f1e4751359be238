"""The `event_features` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..annotate.event_types import EventTypes
from ..annotate.facts import read_facts
from ..annotate.features import categories, semantic, wordnet
from ..annotate.features.context import Feature, MentionContext, Reading
from ..annotate.features.extract import FEATURES, distinct_spans, extract_features
from ..annotate.predicate import Predicate
from ..annotate.semantics.labellers import Frames, LabelFrames, LabelRoles, Roles
from ..annotate.semantics.reading import read_mentions
from ..annotate.words.head import head_of
from ..annotate.words.lexicon import shipped_lexicon
from ..errors import EventCorefError
from ..facts import Facts
from ..feature_types import MATCHED, PRESETS, expand, parts_of
from ..phrases.models.model import PhraseModel
from ..phrases.models.saving import shipped_model
from ..records import text_hash
from .batching import HandlesErrors, pipe_in_batches
from .given import given_text, place_given_mentions, reported_on
from .mentions import set_arguments
from .phrase_labeler import PhraseLabeler
from .provenance import file_digest
from .requirements import has_english_parse, require_annotations, require_mentions
from .span_facts import set_facts
from .stamp import write_stamp

# A user's feature: from a mention and its arguments to a value, or None.
CustomFeature = Callable[[Span, dict[str, Span]], str | None]
ENGLISH_ONLY = frozenset([*wordnet.FEATURES, *semantic.FEATURES])


class Description(NamedTuple):
    span: Span
    features: dict[str, str]
    arguments: dict[str, Span]
    facts: Facts | None


class EventFeatures(HandlesErrors):
    """Gives each mention its arguments, its facts and its feature values."""

    def __init__(
        self,
        name: str,
        *,
        nlp: Language,
        features: str | Sequence[str],
        custom: Mapping[str, CustomFeature],
        role_labeller: LabelRoles,
        frame_labeller: LabelFrames,
        types: Mapping[str, Mapping[str, Any]],
        spans_key: str,
    ) -> None:
        if not (callable(role_labeller) and callable(frame_labeller)):
            raise EventCorefError('A labeller is no function. Give {"@misc": "your.Name.v1"}.')
        self._label_roles, self._label_frames = role_labeller, frame_labeller
        self._types = EventTypes(types)
        self.name = name
        self.spans_key = spans_key
        self.features: tuple[str, ...] = ()
        self._nlp, self._language = nlp, str(nlp.lang)
        self._custom: dict[str, Feature] = {}
        self.add_custom(custom)
        self.add_features(expand(features))

    def add_custom(self, custom: Mapping[str, CustomFeature]) -> None:
        self._custom |= {name: _as_feature(name, custom[name]) for name in custom}
        self.add_features(sorted(custom))

    def add_features(self, types: Sequence[str]) -> None:
        parts = parts_of(types)
        known = FEATURES | self._custom
        if unknown := [part for part in parts if part not in known]:
            raise EventCorefError(
                f"There is no feature type {', '.join(unknown)}. Choose from "
                f"{', '.join(known)}, or the presets {', '.join(PRESETS)}. "
                f"In a model's settings, there are also {', '.join(MATCHED)}."
            )
        english_only = [p for p in parts if p in ENGLISH_ONLY]
        if english_only and self._language != "en":
            raise EventCorefError(
                f"The features {', '.join(english_only)} come from the English WordNet, PropBank "
                f"and FrameNet, and this pipeline's language is '{self._language}'. "
                'Leave them out of the setting `features`, for example with ["LF", "CF"].'
            )
        self.features = tuple(dict.fromkeys([*self.features, *types]))

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return pipe_in_batches(self, stream, batch_size, self.on_error)

    def describe(self) -> dict[str, Any]:
        """Return what decides its output, beside its config."""
        labellers = self._label_roles, self._label_frames
        weights = [file_digest(x.weights) for x in labellers if isinstance(x, Roles | Frames)]
        return {"features": self.features, "weights": weights}

    def predict(self, docs: Sequence[Doc]) -> list[list[Description]]:
        parts = parts_of(self.features)
        mentions = [self._mentions(doc, parts) for doc in docs]
        parsed = [
            spans if has_english_parse(doc) else []
            for doc, spans in zip(docs, mentions, strict=True)
        ]
        found = read_mentions(parsed, self._label_roles, self._label_frames)
        return list(map(self._describe, mentions, found))

    def set_annotations(
        self, docs: Sequence[Doc], predictions: Sequence[Sequence[Description]]
    ) -> None:
        for doc, descriptions in zip(docs, predictions, strict=True):
            write_stamp(doc, spans_key=self.spans_key, features=self.features)
            for span, features, arguments, facts in descriptions:
                span._.event_features = features
                set_arguments(span, arguments)
                set_facts(span, facts)

    def _mentions(self, doc: Doc, parts: Sequence[str]) -> list[Span]:
        place_given_mentions(doc, self.spans_key)
        spans = distinct_spans(require_mentions(doc, self.name, self.spans_key))
        if not all(len(span) for span in spans):
            raise EventCorefError(f'doc.spans["{self.spans_key}"] has a span with no token.')
        if not ENGLISH_ONLY.isdisjoint(parts):
            needs_parse = any(part in semantic.FEATURES for part in parts)
            require_annotations(doc, self.name, "TAG", "LEMMA", *["DEP"] * needs_parse)
        return spans

    def _describe(self, spans: Sequence[Span], readings: Sequence[Reading]) -> list[Description]:
        """Return the descriptions of one Doc's mentions. Without a parse, they have no readings."""
        facts = self._read_facts(spans, readings) if readings else [None] * len(spans)
        readings = readings or [Reading(None, {})] * len(spans)
        lexicon = shipped_lexicon() if self._language == "en" else None
        if any(part in categories.FEATURES for part in parts_of(self.features)):
            readings = categories.with_categories(spans, readings, self._phrase_model())
        features = extract_features(spans, readings, self.features, self._custom, lexicon)
        arguments = (reading.spans for reading in readings)
        return list(map(Description, spans, features, arguments, facts))

    def _read_facts(
        self, spans: Sequence[Span], readings: Sequence[Reading]
    ) -> Sequence[Facts | None]:
        doc = spans[0].doc
        predicates = [
            Predicate(span, head_of(span), reading.frame, reading.spans)
            for span, reading in zip(spans, readings, strict=True)
        ]
        return read_facts(
            doc, predicates, text_hash(given_text(doc).text), reported_on(doc), self._types
        )

    def _phrase_model(self) -> PhraseModel:
        """Return the model of the pipeline's phrase_labeler, or else the shipped one."""
        for name, component in self._nlp.components:
            if self._nlp.get_pipe_meta(name).factory == "phrase_labeler":
                return cast(PhraseLabeler, component).need_model()
        if self._language != "en":
            raise EventCorefError(
                f"The features PC and PCA need a phrase model for '{self._language}'. "
                "Add a trained phrase_labeler to the pipeline."
            )
        return shipped_model()


def _as_feature(name: str, function: CustomFeature) -> Feature:
    if not name.isidentifier() or name in FEATURES or name in PRESETS:
        raise EventCorefError(
            f"A custom feature cannot be named '{name}'. Choose a name of letters, digits and "
            "underscores that no built-in type or preset has."
        )
    if not callable(function):
        raise EventCorefError(
            f'The custom feature {name} is no function. Give one as {{"@misc": "your.Name.v1"}}.'
        )
    return partial(_apply, name, function)


def _apply(name: str, function: CustomFeature, mention: MentionContext) -> str | None:
    try:
        value = function(mention.span, mention.reading.spans)
    except Exception as error:
        # The user's own class of error may be unknown outside a worker process.
        raise EventCorefError(
            f"The custom feature {name} failed on {mention.span.text!r}: {error!r}"
        ) from error
    if value is not None and not isinstance(value, str):
        raise EventCorefError(
            f"The custom feature {name} gave {value!r}. It must give a string, or None."
        )
    return value
