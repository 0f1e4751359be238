"""Stories as a news digest for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..coref.stories.building import Member, story_events
from ..facts import Quantity
from ..records import Event, Story
from ..wording import counted, one_line

_WIDTH = 100
# The most events of each kind that a story shows, and the word that opens their lines.
_SHOWN = {"part": (4, "Also"), "background": (2, "Before")}
_MOST_SOURCES = 8
_STEM = re.compile(r"\b(?:\w{4}|\d+)")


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
        said = _stems(f"{story.title} {story.summary}")
        for kind, (most, label) in _SHOWN.items():
            own = (events[name] for name in story.events if story.kinds[name] == kind)
            for i, event in enumerate(islice(_telling(own, story, said), most)):
                yield from _paragraph(" " if i else label, _line(event))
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


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.lower()))


def _telling(events: Iterable[Event], story: Story, said: set[str]) -> Iterator[Event]:
    """Yield the typed events whose titles add to the words that are `said`, and add those."""
    for event in events:
        words = _stems(event.title or "")
        is_placed = event.time or story.kinds[event.id] == "part"
        if event.type and is_placed and len(words - said) > max(1, len(words) / 2):
            said |= words
            yield event


def _line(event: Event) -> str:
    return f"{event.title} ({event.time})" if event.time else str(event.title)


def _sources(ids: Sequence[str]) -> str:
    others = len(ids) - _MOST_SOURCES
    more = f", and {counted(others, 'other')}" if others > 0 else ""
    return ", ".join(ids[:_MOST_SOURCES]) + more
