"""A resolved collection as the JSON data that page/collection.js reads."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..annotate.evidence.dates import document_date
from ..coref.events import collect_events
from ..records import Event, InputDocument, ResolvedDocument
from .titles import document_title, story_titles

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def page_data(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> dict[str, Any]:
    """Return the page's stories, the largest first, its documents, and its ranked events."""
    pairs = list(zip(documents, resolved, strict=True))
    # Copies of a text share their id, and count as one document.
    distinct = list({document.id: (document, result.story) for document, result in pairs}.values())
    linked = {
        (document.id, mention.start, mention.end, link.event): (document.id, mention, link)
        for document, result in pairs
        for mention, link in result.linked_mentions()
    }
    titles = story_titles([(story, document.text) for document, story in distinct])
    stories = Counter(story for _, story in distinct).most_common()
    places = _PageOffsets([document for document, _ in distinct])
    return {
        "stories": [{"id": story, "title": titles[story]} for story, _ in stories],
        "documents": [_document_entry(document, story) for document, story in distinct],
        "events": [_event_row(event, places) for event in collect_events(linked.values())],
    }


class _PageOffsets:
    """Counts a mention's offsets as JavaScript does, where an emoji is two units long."""

    def __init__(self, documents: Sequence[InputDocument]) -> None:
        self._documents = {
            document.id: (number, [match.start() for match in _TWO_UNITS.finditer(document.text)])
            for number, document in enumerate(documents)
        }

    def find(self, doc_id: str, start: int, end: int) -> tuple[int, int, int]:
        """Return the document's number, and the start and the end in UTF-16 units."""
        number, wide = self._documents[doc_id]
        return number, start + bisect_left(wide, start), end + bisect_left(wide, end)


def _document_entry(document: InputDocument, story: str) -> dict[str, Any]:
    date = document_date(document.date, document.text)
    return {
        "id": document.id,
        "title": document_title(document.text),
        "date": date and date.isoformat(),
        "story": story,
        "text": document.text,
    }


def _event_row(event: Event, places: _PageOffsets) -> list[Any]:
    """Return an event as a list, since keys would be half of a large page."""
    mentions = [
        (*places.find(m.doc_id, m.start, m.end), m.label, round(100 * m.confidence))
        for m in event.mentions
    ]
    details = [event.title, event.participants, event.time, event.place]
    return [event.id, event.name, event.generic, *details, mentions]
