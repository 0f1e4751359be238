"""Stories as a news digest for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from ..coref.stories.building import Member, story_events
from ..facts import Quantity
from ..records import Event, Story
from ..wording import counted, one_line

_WIDTH = 100
# The most events of each kind that a story shows, and the word that opens their lines.
_SHOWN = {"part": (4, "Also"), "background": (2, "Before")}
_MOST_SOURCES = 8


def format_digest(stories: Sequence[Story], members: Iterable[Member]) -> Iterator[str]:
    """Yield each story's title, facts and summary, the events that matter most, and its sources."""
    by_story: dict[str, list[Member]] = {}
    for member in members:
        by_story.setdefault(member[1].story, []).append(member)
    for number, story in enumerate(stories, start=1):
        yield f"Story {number}: {one_line(story.title or 'untitled')}"
        yield from _paragraph("", _joined((story.type, story.status, story.time, story.place)))
        yield from _paragraph("", story.summary)
        yield from _paragraph("Who", "; ".join(map(str, story.parties)))
        yield from _paragraph("Figures", "; ".join(map(_figure, story.quantities)))
        events = {event.id: event for event in story_events(by_story[story.story])}
        for kind, (most, label) in _SHOWN.items():
            own = (events[name] for name in story.events if story.kinds[name] == kind)
            titles = dict.fromkeys(_line(event) for event in own if _is_telling(event, story))
            for i, title in enumerate(list(titles)[:most]):
                yield from _paragraph(" " if i else label, title)
        yield from _paragraph("Sources", _sources(story.documents))
        yield ""


def _paragraph(label: str, text: str | None) -> list[str]:
    indent = f"  {label:9}" if label else "  "
    return textwrap.wrap(
        one_line(text or ""),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_on_hyphens=False,
    )


def _joined(parts: Iterable[str | None]) -> str:
    return " | ".join(filter(None, parts))


def _figure(quantity: Quantity) -> str:
    unit = None if quantity.unit == "people" else quantity.unit
    figure = " ".join(filter(None, (quantity.qualifier, f"{quantity.value:,.15g}", unit)))
    return f"{quantity.kind.replace('_', ' ')}: {figure}"


def _is_telling(event: Event, story: Story) -> bool:
    """Return whether an event's title is a clause that the story's does not repeat."""
    return (event.title or "").count(" ") > 2 and event.title not in (story.title or "")


def _line(event: Event) -> str:
    return f"{event.title} ({event.time})" if event.time else str(event.title)


def _sources(ids: Sequence[str]) -> str:
    others = len(ids) - _MOST_SOURCES
    more = f", and {counted(others, 'other')}" if others > 0 else ""
    return ", ".join(ids[:_MOST_SOURCES]) + more
