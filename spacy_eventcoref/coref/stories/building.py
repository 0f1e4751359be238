"""The stories that users get, from resolved documents."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...facts import Sourced
from ...records import Event, EventKind, InputDocument, ResolvedDocument, Story
from ...text.layout import TidyText
from ...wording import one_line
from ..events import collect_events
from ..views import view_of
from .main_event import main_event_of

Member = tuple[InputDocument, ResolvedDocument]


def collect_stories(members: Iterable[Member]) -> list[Story]:
    """Return the stories of some documents, the most widely reported first."""
    stories: dict[str, list[Member]] = {}
    for member in members:
        stories.setdefault(member[1].story, []).append(member)
    return [make_story(own) for own in sorted(stories.values(), key=len, reverse=True)]


def make_story(members: Sequence[Member]) -> Story:
    """Return the story of all its documents. Nothing outside them bears on it."""
    name, ids = members[0][1].story, tuple(given.id for given, _ in members)
    reported = tuple(sorted(set(filter(None, (d.record.date for _, d in members)))))
    events = story_events(members)
    if not events:
        return Story(name, members[0][0].title, ids, reported=reported)
    votes = Counter(main_event_of(document) for _, document in members)
    main = max(events, key=lambda event: votes[event.id])
    kinds = {event.id: _kind(event, main) for event in sorted(events, key=lambda e: e is not main)}
    first = main.mentions[0]
    given, document = members[ids.index(first.doc_id)]
    start, end = next(m.sentence for m in document.record.mentions if m.start == first.start) or (
        0,
        0,
    )
    return Story(
        story=name,
        title=main.title,
        documents=ids,
        main_event=main.id,
        events=tuple(kinds),
        type=main.type,
        status=main.status,
        time=main.time,
        place=main.place,
        parties=main.parties,
        interval=main.interval,
        location=main.location,
        quantities=main.quantities,
        source=main.source,
        summary=one_line(TidyText(given.text[start:end]).text) or None,
        summary_source=Sourced(document=given.id, start=start, end=end) if end else None,
        kinds=kinds,
        reported=reported,
    )


def story_events(members: Sequence[Member]) -> list[Event]:
    """Return the events as a story's own documents tell them, outside footers and sidebars."""
    return collect_events(
        (given.id, *linked)
        for given, d in members
        for asides in [view_of(d.record, d.boilerplate).asides]
        for i, linked in enumerate(d.linked_mentions())
        if i not in asides
    )


def _kind(event: Event, main: Event) -> EventKind:
    if event is main:
        return "main"
    if event.type == "statement":
        return "statement"
    last, first = event.interval and event.interval.last, main.interval and main.interval.first
    return "background" if last and first and last < first else "part"
