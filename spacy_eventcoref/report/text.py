"""Events as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from ..records import (
    Event,
    Mention,
    describe_event,
    event_hierarchy,
)
from ..wording import counted, one_line

_CONTEXT = 34


def format_hierarchy(events: Sequence[Event], texts: Mapping[str, str]) -> Iterator[str]:
    """Yield each generic event, its events, and their mentions in the texts with those ids."""
    for generic, members in event_hierarchy(events).items():
        yield f"{one_line(generic)}: {counted(len(members), 'event')}"
        for event in members:
            yield from _format_event(event, texts)
        yield ""


def _format_event(event: Event, texts: Mapping[str, str]) -> Iterator[str]:
    heading, details = describe_event(event)
    yield f"\n  {heading}"
    for line in filter(None, (event.title, details)):
        yield f"    {one_line(line)}"
    width = max(map(len, event.documents))
    for mention in event.mentions:
        context = _in_context(mention, texts[mention.doc_id])
        yield f"    {one_line(mention.doc_id):{width}}  {context}"


def _in_context(mention: Mention, text: str) -> str:
    left = one_line(text[max(0, mention.start - 2 * _CONTEXT) : mention.start] + "[")
    right = one_line("]" + text[mention.end : mention.end + 2 * _CONTEXT])
    return f"{left[-_CONTEXT:]:>{_CONTEXT}}{one_line(mention.text)}{right[:_CONTEXT]}"
