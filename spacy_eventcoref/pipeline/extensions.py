"""The one table of extensions. What they store is plain data, so that Docs serialise."""

from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import check_format
from ..records import Event, Link, MentionRecord, collect_events, text_hash

# The version of what we store on Docs. Each span group that we annotate carries it.
FORMAT = 1
_FORMAT_KEY = "eventcoref_format"


def mark_format(group: SpanGroup) -> None:
    group.attrs[_FORMAT_KEY] = FORMAT


def is_ours(group: SpanGroup) -> bool:
    """Whether our components annotated the group. Raises if a later release did."""
    if _FORMAT_KEY not in group.attrs:
        return False
    check_format(group.attrs[_FORMAT_KEY], FORMAT, "This Doc")
    return True


def doc_id_of(doc: Doc) -> str:
    return text_hash(doc.text) if doc._.doc_id is None else str(doc._.doc_id)


def mention_record(span: Span) -> MentionRecord:
    features = span._.event_features or {}
    return MentionRecord(span.start_char, span.end_char, span.text, span.label_, features)


def _get_events(doc: Doc) -> list[Event]:
    doc_id = doc_id_of(doc)
    spans = {
        (span.start, span.end): span
        for group in doc.spans.values()
        if is_ours(group)
        for span in group
        if span._.event_id is not None
    }
    return collect_events(
        (doc_id, mention_record(s), Link(s._.event_id, s._.event_name, s._.event_confidence))
        for s in spans.values()
    )


_EXTENSIONS: list[tuple[type[Doc] | type[Span], str, dict[str, Any]]] = [
    (Doc, "doc_id", {"default": None}),
    (Doc, "date", {"default": None}),
    (Doc, "story_id", {"default": None}),
    (Doc, "events", {"getter": _get_events}),
    (Span, "event_features", {"default": None}),
    (Span, "event_id", {"default": None}),
    (Span, "event_name", {"default": None}),
    (Span, "event_confidence", {"default": None}),
]


def register_extensions() -> None:
    for owner, name, definition in _EXTENSIONS:
        if not owner.has_extension(name):
            owner.set_extension(name, **definition)
