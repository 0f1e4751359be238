"""Results as JSON. docs/formats.md gives the fields."""

import json
from typing import Any

import msgspec

from ..coref.stories.main_event import main_event_of
from ..facts import Facts
from ..feature_types import selected_values
from ..records import Event, InputDocument, Link, Mention, MentionRecord, ResolvedDocument, Story

_SOURCED = ("parties", "interval", "location", "quantities")


def format_document(given: InputDocument, document: ResolvedDocument) -> str:
    fields: dict[str, Any] = {"id": given.id}
    if document.record.date is not None:
        fields["date"] = document.record.date
    fields |= {"title": given.title, "meta": given.meta or {}}
    fields["story"] = document.story
    fields["main_event"] = main_event_of(document)
    if document.novelty is not None:
        fields["novelty"] = document.novelty.kind
        fields["updates"] = msgspec.to_builtins(document.novelty.updates)
    fields["mentions"] = [_mention_fields(*linked) for linked in document.linked_mentions()]
    # ASCII survives any terminal's encoding, and readers that split on Unicode line separators.
    return json.dumps(fields)


def input_fields(document: InputDocument) -> dict[str, Any]:
    """Return the fields from which the same document is read again."""
    fields: dict[str, Any] = {
        name: getattr(document, name) for name in ("id", "date", "title", "text", "meta")
    }
    if document.mentions is not None:
        fields["mentions"] = [
            {"start": m.start, "end": m.end, "class": m.label or None, "event": m.event}
            for m in document.mentions
        ]
    return fields


def event_fields(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "name": event.name,
        "generic_event": event.generic,
        "participants": event.participants,
        "time": event.time,
        "place": event.place,
        "documents": event.documents,
        "title": event.title,
        "type": event.type,
        "status": event.status,
        **{name: _plain(getattr(event, name)) for name in (*_SOURCED, "source")},
        "mentions": [
            {
                "document": mention.doc_id,
                "start": mention.start,
                "end": mention.end,
                "text": mention.text,
                "class": mention.label,
                "confidence": round(mention.confidence, 4),
                "status": mention.facts and mention.facts.status,
                "facts": _facts_fields(mention.facts),
                **_context_fields(mention),
            }
            for mention in event.mentions
        ],
    }


def _context_fields(mention: Mention) -> dict[str, Any]:
    """Return what a mention has only if it comes from a store."""
    names = ("sentence", "sentence_start", "arguments", "document_title", "meta")
    fields = {name: getattr(mention, name) for name in names}
    return {} if mention.sentence is None else msgspec.to_builtins(fields)


def story_fields(story: Story) -> dict[str, Any]:
    plain = ("story", "title", "documents", "main_event", "events", "type", "status", "time")
    return {
        **{name: getattr(story, name) for name in (*plain, "place", "summary", "reported")},
        **{name: _plain(getattr(story, name)) for name in (*_SOURCED, "source", "summary_source")},
        "kinds": dict(story.kinds),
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
        **link.details.who_when_where,
        "confidence": round(link.confidence, 4),
        "arguments": {
            role: {"start": a.start, "end": a.end, "text": a.text}
            for role, a in mention.arguments.items()
        },
        "status": mention.facts and mention.facts.status,
        "title": link.details.title,
        "type": link.details.type,
        "facts": _facts_fields(mention.facts),
    }
    if link.is_new is not None:
        fields["new"] = link.is_new
    if link.selected is not None:
        fields["selected"] = selected_values(mention, link)
    return fields


def _facts_fields(facts: Facts | None) -> dict[str, Any] | None:
    """Return what one mention says. Its values are from its own document, so they name none."""
    if facts is None:
        return None
    fields = {name: _plain(getattr(facts, name)) for name in _SOURCED}
    for value in (
        *fields["parties"],
        fields["interval"],
        fields["location"],
        *fields["quantities"],
    ):
        if value:
            del value["document"]
    return {"title": facts.title, "type": facts.type, "reported": facts.reported, **fields}


def _plain(value: object) -> Any:
    """Return a fact, or several, as dicts in which the source comes last."""
    if isinstance(value, tuple):
        return list(map(_plain, value))
    fields = msgspec.to_builtins(value)
    for name in ("document", "start", "end") if fields else ():
        fields[name] = fields.pop(name)
    return fields
