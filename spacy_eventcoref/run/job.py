"""The pipeline that a command runs: a base pipeline, completed with our components."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, starmap
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..coref.registry import find_model
from ..coref.resolver import Resolver
from ..errors import EventCorefError
from ..feature_types import needed_parts, parts_of
from ..io.batches import in_batches
from ..io.messages import Warn
from ..pipeline.base_model import BASE_MODEL, load_base_model
from ..pipeline.coref import EventCoref
from ..pipeline.features import ENGLISH_ONLY, CustomFeature, EventFeatures
from ..pipeline.given import restore_given
from ..records import DocumentRecord, InputDocument
from ..text.language import not_english, other_language
from .docs import check_length, prepare_doc
from .long_docs import LONG_TOKENS, run_in_pieces
from .shortcuts import take_shortcuts

# Larger batches outgrow the processor's caches, and are slower.
_BATCH_CHARACTERS = 12_000
_FACTORIES = ("event_detector", "event_features", "event_coref")
_FOR_ANY_LANGUAGE: dict[str, dict[str, Any]] = {
    "event_features": {"features": ["LF", "CF"]},
    "event_coref": {"model": "hdp-1f"},
}
_NEEDS_ENGLISH = f"That needs an English pipeline with tags, lemmas and a parse, like {BASE_MODEL}."


class Job:
    """A spaCy pipeline with our components. Those that it has keep their places and settings."""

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
        self.nlp = load_base_model(pipeline)
        take_shortcuts(self.nlp)
        self.language = str(self.nlp.lang)
        self.pipeline_name = f"{pipeline} {self.nlp.meta['version']}"
        self._parses_english = _parses_english(self.nlp)
        components = _complete(self.nlp, self._parses_english)
        self.can_detect = "event_detector" in components
        self._detects_english = self.can_detect and components["event_detector"].finder is None
        self._features: EventFeatures = components["event_features"]
        self.coref: EventCoref = components["event_coref"]
        self.model_name = model or str(self.nlp.get_pipe_config(self.coref.name)["model"])
        self._features.add_custom(custom_features or {})
        self.use_resolver(replace(self.resolver, **changes))
        if settings:
            self.model_name += f" with {json.dumps(settings)}"

    @property
    def resolver(self) -> Resolver:
        return self.coref.resolver

    @property
    def annotator(self) -> str:
        return self.coref.annotator

    @property
    def words_seen(self) -> int:
        return len(self.nlp.vocab)

    @property
    def linking_stage(self) -> list[str]:
        """Return the names of `event_coref` and of the components after it."""
        return self.nlp.pipe_names[self.nlp.pipe_names.index(self.coref.name) :]

    def use_resolver(self, resolver: Resolver) -> None:
        """Link with this resolver, and compute the features that its model reads."""
        self.require_features(getattr(resolver.model, "features", ()))
        self.coref.resolver = resolver

    def require_features(self, types: Iterable[str]) -> None:
        parts = needed_parts(parts_of(types), self._features.features)
        lacking = [part for part in parts if part in ENGLISH_ONLY]
        if lacking and not self._parses_english:
            raise EventCorefError(
                f"The model {self.model_name} reads {', '.join(lacking[:5])}"
                f"{' and more' * (len(lacking) > 5)} from English resources. {_NEEDS_ENGLISH} "
                "Use --model hdp-1f, or hdp-flat or ifhmm-ihmm with --set features=LF,CF."
            )
        self._features.add_features(parts)

    def check(self, document: InputDocument) -> None:
        """Refuse a document that this pipeline cannot read."""
        check_length(self.nlp, document)
        if document.mentions is None and not self.can_detect:
            raise EventCorefError(
                f"The mentions of the document {document.id!r} would have to be detected. "
                f'{_NEEDS_ENGLISH} With any other, give every document its "mentions".'
            )

    def warn_if_not_english(self, document: InputDocument, warn: Warn) -> None:
        """Say what the detector will, which may run in another process or on another machine."""
        is_detected = document.mentions is None and self._detects_english
        if is_detected and (language := other_language(document.text)):
            warn(not_english(document.id, language))

    def read(self, documents: Sequence[InputDocument]) -> Iterator[Doc]:
        """Return the documents' Docs, as the components before `event_coref` leave them."""
        nlp, first = self.nlp, _first_of_ours(self.nlp)
        prepared = [prepare_doc(nlp, document) for document in documents]
        given = [dict(doc.user_data) for doc in prepared]
        parsed = self._parse(prepared, later=nlp.component_names[first:])
        docs = starmap(restore_given, zip(parsed, given, strict=True))
        return nlp.pipe(docs, disable=[*nlp.component_names[:first], *self.linking_stage])

    def _parse(self, docs: Iterable[Doc], later: list[str]) -> Iterator[Doc]:
        """Yield the Docs as the components before the `later` ones leave them."""
        for is_long, group in groupby(docs, lambda doc: len(doc) > LONG_TOKENS):
            if is_long:
                yield from (run_in_pieces(self.nlp, doc, disable=later) for doc in group)
            else:
                yield from self.nlp.pipe(list(group), disable=later)

    def annotate(
        self, documents: Sequence[InputDocument], *, progress: bool
    ) -> list[DocumentRecord]:
        """Run the pipeline up to the linking, and return each document's record. No Doc is kept."""
        for document in documents:
            self.check(document)
        shown = tqdm(documents, desc="Reading", unit="doc") if progress else documents
        records: list[DocumentRecord] = []
        for batch in in_batches(shown, lambda document: len(document.text), _BATCH_CHARACTERS):
            records += map(self.coref.record, self.read(batch))
        return records

    def annotate_both(
        self, documents: Sequence[InputDocument], *, progress: bool
    ) -> tuple[list[DocumentRecord], list[DocumentRecord]]:
        """Return the records with the given mentions, less their classes, and with detected."""
        bare = [replace(document, mentions=None) for document in documents]
        detected = self.annotate(bare, progress=progress)
        return self.annotate(list(map(_without_classes, documents)), progress=progress), detected


def _without_classes(document: InputDocument) -> InputDocument:
    return replace(document, mentions=tuple(replace(m, label="") for m in document.mentions or ()))


def _our_names(nlp: Language) -> dict[str, str]:
    """Return the name of the first component of each of our factories, in the pipeline's order."""
    names: dict[str, str] = {}
    for name in nlp.component_names:
        if (factory := nlp.get_pipe_meta(name).factory) in _FACTORIES:
            names.setdefault(factory, name)
    return names


def _first_of_ours(nlp: Language) -> int:
    """Return how many components stand before ours."""
    names = nlp.component_names
    return min(map(names.index, _our_names(nlp).values()), default=len(names))


def _parses_english(nlp: Language) -> bool:
    """Try the components before ours on a sentence: they need not declare what they assign."""
    if nlp.lang != "en":
        return False
    doc = nlp("They met in town.", disable=nlp.component_names[_first_of_ours(nlp) :])
    return all(map(doc.has_annotation, ("TAG", "LEMMA", "DEP")))


def _complete(nlp: Language, parses_english: bool) -> dict[str, Any]:
    """Add those of our components that the pipeline lacks, and return all that run, by factory."""
    names = _our_names(nlp)
    present: list[Any] = [nlp.get_pipe(name) for name in names.values()]
    shared = {"spans_key": present[0].spans_key} if present else {}
    components: dict[str, Any] = {}
    for place, factory in enumerate(_FACTORIES):
        if factory in names:
            components[factory] = nlp.get_pipe(names[factory])
            nlp.enable_pipe(names[factory])
        elif parses_english or factory in _FOR_ANY_LANGUAGE:
            config = {} if parses_english else _FOR_ANY_LANGUAGE[factory]
            before = next((names[later] for later in _FACTORIES[place:] if later in names), None)
            components[factory] = nlp.add_pipe(factory, before=before, config=config | shared)
    detector = components.get("event_detector")
    if detector and not (parses_english or detector.finder):
        nlp.disable_pipe(components.pop("event_detector").name)
    return components
