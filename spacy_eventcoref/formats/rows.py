"""Events and mentions as the rows of a table, for CSV and for pandas."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import EventCorefError
from ..records import ROLES, Event, InputDocument, ResolvedDocument, Story

if TYPE_CHECKING:
    from pandas import DataFrame

_EVENT = ("event", "event_name", "generic_event", "participants", "time", "place")
_PLACE = ("region", "country", "latitude", "longitude")
EVENT_COLUMNS = (
    *(*_EVENT, "n_documents", "n_mentions", "documents", "mentions"),
    *("title", "type", "status", "parties", "quantities", *_PLACE),
)
_FIGURES = ("killed", "injured")
STORY_COLUMNS = (
    *("story", "title", "type", "status", "time", "place", "parties", "quantities", *_FIGURES),
    *("summary", *_PLACE, "first_reported", "last_reported", "n_documents", "documents"),
    *("main_event", "events"),
)
_MENTION = ("id", "start", "end", "text", "class", "confidence", *_EVENT)
_SAID = ("title", "type", "status")
MENTION_COLUMNS = (*_MENTION, "date", "story", *ROLES, *_SAID, "document_title", "meta")
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@\uff1d\uff0b\uff0d\uff20]")

Row = Sequence[Any]


def to_dataframe(
    events: Iterable[Event] | Iterable[Story], *, rows: str | None = None
) -> "DataFrame":
    """Return a DataFrame with a row for each event or story, or with `rows="mentions"` mention.

    `rows="stories"` gives the columns of stories even where there is none.
    """
    items: list[Any] = list(events)
    kinds = {"stories" if isinstance(item, Story) else "events" for item in items}
    rows = max(kinds, default="events") if rows is None else rows
    if rows not in ("events", "mentions", "stories"):
        raise EventCorefError(f'rows is {rows!r}. Give "events", "mentions" or "stories".')
    if kinds - {wanted := "stories" if rows == "stories" else "events"}:
        raise EventCorefError(f"A table of {rows} is made from {wanted} alone. Give only those.")
    try:
        from pandas import DataFrame
    except ImportError:
        raise EventCorefError("to_dataframe needs pandas. Run `pip install pandas`.") from None
    if rows == "events":
        return DataFrame(list(event_rows(items)), columns=EVENT_COLUMNS)
    if rows == "stories":
        return DataFrame(list(story_rows(items)), columns=STORY_COLUMNS)
    mentions = [
        (
            m.doc_id,
            m.start,
            m.end,
            m.text,
            m.label,
            m.confidence,
            *_describe(event),
            event.title,
            event.type,
            m.facts and m.facts.status,
        )
        for event in items
        for m in event.mentions
    ]
    return DataFrame(mentions, columns=(*_MENTION, *_SAID))


def _describe(event: Event) -> Row:
    return event.id, event.name, event.generic, event.participants, event.time, event.place


def event_rows(events: Iterable[Event]) -> Iterator[Row]:
    for event in events:
        texts = tuple(mention.text for mention in event.mentions)
        yield (
            *(*_describe(event), len(event.documents), len(texts), event.documents, texts),
            *(event.title, event.type, event.status),
            tuple(map(str, event.parties)),
            tuple(map(str, event.quantities)),
            *(getattr(event.location, name, None) for name in _PLACE),
        )


def story_rows(stories: Iterable[Story]) -> Iterator[Row]:
    for story in stories:
        figures = {quantity.kind: quantity.value for quantity in story.quantities}
        yield (
            *(story.story, story.title, story.type, story.status, story.time, story.place),
            tuple(map(str, story.parties)),
            tuple(map(str, story.quantities)),
            *map(figures.get, _FIGURES),
            story.summary,
            *(getattr(story.location, name, None) for name in _PLACE),
            *((story.reported[0], story.reported[-1]) if story.reported else (None, None)),
            *(len(story.documents), story.documents, story.main_event, story.events),
        )


def mention_rows(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> Iterator[Row]:
    for document, result in zip(documents, resolved, strict=True):
        meta = json.dumps(document.meta, ensure_ascii=False) if document.meta else None
        for m, link in result.linked_mentions():
            yield (
                *(document.id, m.start, m.end, m.text, m.label, round(link.confidence, 4)),
                *(
                    *link.event,
                    *link.details.who_when_where.values(),
                    result.record.date,
                    result.story,
                ),
                *(m.arguments[role].text if role in m.arguments else None for role in ROLES),
                *(link.details.title, link.details.type, m.facts and m.facts.status),
                *(document.title, meta),
            )


def format_table(header: Row, rows: Iterable[Row], delimiter: str) -> str:
    table = io.StringIO(newline="")
    csv.writer(table, delimiter=delimiter).writerow(header)
    # Quotes tell a reader that an id such as 007 is text.
    writer = csv.writer(table, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in rows)
    return table.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " | ".join(value)
    # The apostrophe keeps a spreadsheet from running users' text.
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
