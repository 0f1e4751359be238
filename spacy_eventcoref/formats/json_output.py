"""Results as JSON. docs/formats.md gives the fields."""

import json
from typing import Any

from ..feature_types import selected_values
from ..records import Event, Link, MentionRecord, ResolvedDocument


def format_document(doc_id: str, document: ResolvedDocument) -> str:
    fields: dict[str, Any] = {"id": doc_id}
    if document.record.date is not None:
        fields["date"] = document.record.date
    fields["story"] = document.story
    fields["mentions"] = [_mention_fields(*linked) for linked in document.linked_mentions()]
    # ASCII survives any terminal's encoding, and readers that split on Unicode line separators.
    return json.dumps(fields)


def event_fields(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "name": event.name,
        "generic_event": event.generic,
        "participants": event.participants,
        "time": event.time,
        "place": event.place,
        "documents": event.documents,
        "mentions": [
            {
                "document": mention.doc_id,
                "start": mention.start,
                "end": mention.end,
                "text": mention.text,
                "class": mention.label,
                "confidence": round(mention.confidence, 4),
            }
            for mention in event.mentions
        ],
    }


def _mention_fields(mention: MentionRecord, link: Link) -> dict[str, Any]:
    fields = {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "class": mention.label,
        "event": link.event_id,
        "event_name": link.event_name,
        "generic_event": link.generic,
        **link.details._asdict(),
        "confidence": round(link.confidence, 4),
        "arguments": {
            role: {"start": a.start, "end": a.end, "text": a.text}
            for role, a in mention.arguments.items()
        },
    }
    if link.is_new is not None:
        fields["new"] = link.is_new
    if link.selected is not None:
        fields["selected"] = selected_values(mention, link)
    return fields
