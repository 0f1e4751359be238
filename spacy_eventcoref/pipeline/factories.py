"""The components' factories and default settings.

spaCy imports this module for every pipeline that anyone loads, so the rest of the package is
imported only when it is asked for. The entry points in setup.cfg register the swappable parts.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

SPANS_KEY = "events"
DEFAULT_MODEL = "links"


@Language.factory(
    "event_detector",
    requires=["token.tag", "token.lemma", "token.dep", "token.head"],
    assigns=["doc.spans"],
    default_config={
        "model": {
            "@architectures": "spacy_eventcoref.EventTagger.v1",
            "width": 96,
            "hidden_width": 128,
            "conjunction_rows": 100_000,
        },
        "spans_key": SPANS_KEY,
        "threshold": 0.45,
        "overwrite": False,
        "finder": None,
        "scorer": {"@scorers": "spacy_eventcoref.DetectorScorer.v1"},
    },
    default_score_weights={
        "events_overlap_f": 0.4,
        "events_overlap_p": 0.0,
        "events_overlap_r": 0.0,
        "events_exact_f": 0.4,
        "events_class_acc": 0.2,
    },
)
def make_event_detector(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    overwrite: bool,
    scorer: Callable | None,
    finder: Any = None,
) -> Any:
    from .detector import EventDetector
    from .extensions import register_extensions

    register_extensions()
    return EventDetector(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        threshold=threshold,
        overwrite=overwrite,
        scorer=scorer,
        finder=finder,
    )


@registry.architectures("spacy_eventcoref.EventTagger.v1")
def make_event_tagger(width: int, hidden_width: int, conjunction_rows: int) -> Model:
    from ..annotate.detection.network import build_event_tagger

    return build_event_tagger(width, hidden_width, conjunction_rows)


@registry.readers("spacy_eventcoref.ParsedCorpus.v1")
def make_parsed_corpus(path: str | None, base_model: str) -> Callable:
    from .corpus import ParsedCorpus

    return ParsedCorpus(path, base_model)


@Language.factory(
    "event_features",
    requires=["doc.spans", "token.tag", "token.lemma", "token.dep", "token.head"],
    assigns=[
        "span._.event_features",
        "span._.event_args",
        "span._.event_status",
        "span._.event_facts",
    ],
    default_config={
        "features": ["basic"],
        "custom": {},
        "types": {},
        "role_labeller": {"@misc": "spacy_eventcoref.RoleLabeller.v1"},
        "frame_labeller": {"@misc": "spacy_eventcoref.FrameLabeller.v1"},
        "spans_key": SPANS_KEY,
    },
)
def make_event_features(
    nlp: Language,
    name: str,
    features: str | list[str],
    spans_key: str,
    role_labeller: Any,
    frame_labeller: Any,
    types: dict[str, Any],
    custom: dict[str, Any] | None = None,
) -> Any:
    from .extensions import register_extensions
    from .features import EventFeatures

    register_extensions()
    return EventFeatures(
        name,
        nlp=nlp,
        features=features,
        custom=custom or {},
        role_labeller=role_labeller,
        frame_labeller=frame_labeller,
        types=types,
        spans_key=spans_key,
    )


@Language.factory(
    "event_coref",
    requires=["doc.spans", "span._.event_features"],
    assigns=[
        "span._.event_id",
        "span._.event_name",
        "span._.event_generic",
        "span._.event_details",
        "span._.event_summary",
        "span._.event_confidence",
        "span._.event_selected",
        "span._.event_is_new",
        "doc._.story_id",
        "doc._.events",
    ],
    default_config={
        "model": DEFAULT_MODEL,
        "story_threshold": 0.24,
        "seed": 0,
        "memory_size": None,
        "memory_days": None,
        "store": None,
        "timeout": None,
        "spans_key": SPANS_KEY,
    },
)
def make_event_coref(
    nlp: Language,
    name: str,
    model: Any,
    story_threshold: float,
    seed: int,
    memory_size: int | None,
    spans_key: str,
    memory_days: int | None = None,
    store: str | None = None,
    timeout: float | None = None,
) -> Any:
    from ..coref.online.window import Limits
    from ..coref.registry import find_model
    from ..coref.resolver import Resolver
    from .coref import EventCoref
    from .extensions import register_extensions

    register_extensions()
    model = find_model(model) if isinstance(model, str) else model
    resolver = Resolver(model=model, story_threshold=story_threshold, seed=seed)
    limits = Limits(memory_size, memory_days)
    return EventCoref(
        name, resolver, nlp=nlp, limits=limits, store=store, timeout=timeout, spans_key=spans_key
    )
