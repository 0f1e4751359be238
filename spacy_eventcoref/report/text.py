"""Events as text for a terminal."""

from collections.abc import Iterator, Sequence

from ..coref.events import collect_events
from ..records import (
    Event,
    InputDocument,
    Mention,
    ResolvedDocument,
    describe_event,
    event_hierarchy,
)
from ..wording import counted, one_line

_CONTEXT = 34


def format_events(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> Iterator[str]:
    """Yield, story by story, each event with several mentions and those in their context."""
    texts = {document.id: document.text for document in documents}
    stories: dict[str, list[tuple[str, ResolvedDocument]]] = {}
    for document, result in zip(documents, resolved, strict=True):
        stories.setdefault(result.story, []).append((document.id, result))
    for number, members in enumerate(sorted(stories.values(), key=len, reverse=True), start=1):
        headline = texts[members[0][0]].strip().partition("\n")[0]
        yield f"Story {number}: {one_line(headline)[:90]}"
        yield f"  {one_line(', '.join(doc_id for doc_id, _ in members))}"
        events = collect_events(
            (doc_id, mention, link)
            for doc_id, result in members
            for mention, link in result.linked_mentions()
        )
        repeated = [event for event in events if len(event.mentions) > 1]
        for event in repeated:
            yield from _format_event(event, texts)
        yield f"\n  Mentioned once: {counted(len(events) - len(repeated), 'event')}.\n"


def format_hierarchy(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> Iterator[str]:
    """Yield each generic event, its events, and their mentions in context."""
    texts = {document.id: document.text for document in documents}
    events = collect_events(
        (document.id, mention, link)
        for document, result in zip(documents, resolved, strict=True)
        for mention, link in result.linked_mentions()
    )
    for generic, members in event_hierarchy(events).items():
        yield f"{one_line(generic)}: {counted(len(members), 'event')}"
        for event in members:
            yield from _format_event(event, texts)
        yield ""


def _format_event(event: Event, texts: dict[str, str]) -> Iterator[str]:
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
