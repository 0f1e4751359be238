"""The one table of extensions. What they store is plain data, so that Docs serialise."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import EventCorefError, check_format
from ..features.extract import distinct_spans
from ..records import Event, Link, MentionRecord, collect_events, text_hash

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


def mention_record(span: Span) -> MentionRecord:
    features = span._.event_features or {}
    return MentionRecord(span.start_char, span.end_char, span.text, span.label_, features)


def _get_events(doc: Doc) -> list[Event]:
    doc_id = doc_id_of(doc)
    spans = distinct_spans(doc.spans.get(read_stamp(doc).get("spans_key", SPANS_KEY), ()))
    return collect_events(
        (doc_id, mention_record(s), Link(s._.event_id, s._.event_name, s._.event_confidence))
        for s in spans
        if s._.event_id is not None
    )


# Owner, name and getter. Those without a getter hold None until they are set.
_EXTENSIONS: list[tuple[type[Doc] | type[Span], str, Any]] = [
    (Doc, "doc_id", None),
    (Doc, "date", None),
    (Doc, "story_id", None),
    (Doc, "events", _get_events),
    (Doc, "eventcoref", None),
    (Span, "event_features", None),
    (Span, "event_id", None),
    (Span, "event_name", None),
    (Span, "event_confidence", None),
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
