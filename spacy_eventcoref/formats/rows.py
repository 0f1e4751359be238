"""Events and mentions as the rows of a table, for CSV and for pandas."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import EventCorefError
from ..records import ROLES, Event, InputDocument, ResolvedDocument

if TYPE_CHECKING:
    from pandas import DataFrame

_EVENT = ("event", "event_name", "generic_event", "participants", "time", "place")
_PLACE = ("region", "country", "latitude", "longitude")
EVENT_COLUMNS = (
    *(*_EVENT, "n_documents", "n_mentions", "documents", "mentions"),
    *("title", "type", "status", "parties", "quantities", *_PLACE),
)
_MENTION = ("id", "start", "end", "text", "class", "confidence", *_EVENT)
_SAID = ("title", "type", "status")
MENTION_COLUMNS = (*_MENTION, "date", "story", *ROLES, *_SAID, "document_title", "meta")
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@\uff1d\uff0b\uff0d\uff20]")

Row = Sequence[Any]


def to_dataframe(events: Iterable[Event], *, rows: str = "events") -> "DataFrame":
    """Return a DataFrame with a row for each event or, with `rows="mentions"`, each mention."""
    if rows not in ("events", "mentions"):
        raise EventCorefError(f'rows is {rows!r}. Give "events" or "mentions".')
    try:
        from pandas import DataFrame
    except ImportError:
        raise EventCorefError("to_dataframe needs pandas. Run `pip install pandas`.") from None
    if rows == "events":
        return DataFrame(list(event_rows(events)), columns=EVENT_COLUMNS)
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
        for event in events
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
