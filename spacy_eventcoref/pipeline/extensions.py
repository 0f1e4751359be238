"""The one table of extensions. What they store is plain data, so that Docs serialise."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.tokens import Doc, Span

from ..annotate.features.extract import distinct_spans
from ..errors import EventCorefError, check_format
from ..records import Argument, Bags, Details, Event, Link, MentionRecord, collect_events, text_hash

# The version of what we store on Docs.
FORMAT = 1
SPANS_KEY = "events"


def write_stamp(doc: Doc, spans_key: str, feature_types: Sequence[str]) -> None:
    """On the Doc, because a span group loses its attributes when a user filters it."""
    doc._.eventcoref = {"format": FORMAT, "spans_key": spans_key, "features": tuple(feature_types)}


def read_stamp(doc: Doc) -> dict[str, Any]:
    """Empty if there is none, as after `Doc.from_docs`. Raises if a later release wrote it."""
    stamp: dict[str, Any] = doc._.eventcoref or {}
    if stamp:
        check_format(stamp.get("format"), FORMAT, "This Doc")
    return stamp


def doc_id_of(doc: Doc) -> str:
    return text_hash(doc.text) if doc._.doc_id is None else str(doc._.doc_id)


def mention_record(span: Span, bags: Bags) -> MentionRecord:
    features = span._.event_features or {}
    arguments = {
        role: Argument(phrase.start_char, phrase.end_char, phrase.text)
        for role, phrase in _get_arguments(span).items()
    }
    return MentionRecord(
        span.start_char, span.end_char, span.text, span.label_, features, arguments, bags
    )


def set_arguments(span: Span, arguments: Mapping[str, Span]) -> None:
    """Counted from the mention's start, so that they survive `Doc.from_docs` and `as_doc`."""
    origin = span.start_char
    span._.event_arg_offsets = {
        role: (phrase.start_char - origin, phrase.end_char - origin)
        for role, phrase in arguments.items()
    }


def _get_arguments(span: Span) -> dict[str, Span]:
    doc, origin = span.doc, span.start_char
    length = doc[-1].idx + len(doc[-1]) if len(doc) else 0
    arguments = {}
    for role, (start, end) in (span._.event_arg_offsets or {}).items():
        # A Doc that was cut out of a longer one may have lost the argument.
        if origin + start >= 0 and origin + end <= length:
            phrase = doc.char_span(origin + start, origin + end, role, alignment_mode="expand")
            if phrase:
                arguments[role] = phrase
    return arguments


def link_of(span: Span) -> Link:
    name = span._.event_name
    generic, stored = span._.event_generic or name, span._.event_details or {}
    details = Details(
        tuple(stored.get("participants", ())), stored.get("time"), stored.get("place")
    )
    return Link(span._.event_id, name, generic, span._.event_confidence, details=details)


def _get_events(doc: Doc) -> list[Event]:
    doc_id = doc_id_of(doc)
    spans = distinct_spans(doc.spans.get(read_stamp(doc).get("spans_key", SPANS_KEY), ()))
    return collect_events(
        (doc_id, mention_record(span, {}), link_of(span))
        for span in spans
        if span._.event_id is not None
    )


# Owner, name and getter. Those without a getter hold None until they are set.
_EXTENSIONS: list[tuple[type[Doc] | type[Span], str, Any]] = [
    (Doc, "doc_id", None),
    (Doc, "date", None),
    (Doc, "story_id", None),
    (Doc, "events", _get_events),
    (Doc, "eventcoref", None),
    (Span, "event_features", None),
    (Span, "event_arg_offsets", None),
    (Span, "event_args", _get_arguments),
    (Span, "event_id", None),
    (Span, "event_name", None),
    (Span, "event_generic", None),
    (Span, "event_details", None),
    (Span, "event_confidence", None),
    (Span, "event_selected", None),
    (Span, "event_is_new", None),
    (Span, "phrase_posterior", None),
]
_SET_BY_USERS = ("doc_id", "date")


def register_extensions() -> None:
    """Define the `._` attributes, for reading saved Docs. Adding a component does it too.

    Importing the package does not: spaCy imports it for every pipeline, and a program with a
    `doc._.date` of its own must keep working when the package is merely installed.
    """
    for owner, name, getter in _EXTENSIONS:
        if not owner.has_extension(name):
            owner.set_extension(name, **({"getter": getter} if getter else {"default": None}))
        elif name not in _SET_BY_USERS and owner.get_extension(name)[2] is not getter:
            raise EventCorefError(
                f"{owner.__name__}._.{name} is already defined in another way, and "
                "spacy-eventcoref needs the name. Rename the other extension."
            )
