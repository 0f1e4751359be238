"""A resolved collection as the JSON data that page/collection.js reads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..annotate.evidence.dates import document_date
from ..annotate.parties.nouns import LEGAL_FORMS
from ..coref.events import collect_events, make_event
from ..coref.stories.building import Member, make_story
from ..facts import Location, Quantity, Sourced
from ..moments import moment_of
from ..records import Details, Event, InputDocument, ResolvedDocument, Story
from .figures import figure_history, outdated_documents
from .metadata import flat_fields
from .outline import outline
from .parties import named_parties
from .shown import ShownText
from .titles import document_title, story_headlines


def page_data(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> dict[str, Any]:
    """Return the page's documents, its stories and events, the largest first, and their tables."""
    pairs = list(zip(documents, resolved, strict=True))
    # Copies of a text share their id, and count as one document.
    distinct = {document.id: (document, result) for document, result in pairs}
    linked = {
        (document.id, mention.start, mention.end, link.event): (document.id, mention, link)
        for document, result in pairs
        for mention, link in result.linked_mentions()
    }
    events = collect_events(linked.values())
    parties = named_parties(events, {name: given.text for name, (given, _) in distinct.items()})
    rows = _Rows(list(distinct.values()), events)
    stories = _story_entries(list(distinct.values()), events, rows)
    event_rows = [rows.event(event) for event in events]
    places = rows.places()
    return {
        "documents": [_document_entry(rows.shown(given), r) for given, r in distinct.values()],
        "stories": stories,
        "events": event_rows,
        "parties": parties,
        "places": places,
        "outline": outline() if places else None,
        "legalForms": sorted(LEGAL_FORMS),
    }


class _Rows:
    """Writes values as lists and references as numbers, since keys would be half of a page."""

    def __init__(self, members: Sequence[Member], events: Sequence[Event]) -> None:
        self._documents = {
            given.id: (n, ShownText(given.text)) for n, (given, _) in enumerate(members)
        }
        self._stories = {document.id: result.story for document, result in members}
        self._events = {event.id: (number, event) for number, event in enumerate(events)}
        self._places: dict[str, tuple[int, Location]] = {}

    def shown(self, document: InputDocument) -> InputDocument:
        """Return a document with the text that the page's offsets count."""
        return replace(document, text=self._documents[document.id][1].text)

    def span(self, doc_id: str, start: int, end: int) -> tuple[int, int, int]:
        """Return the document's number, and the page's offsets."""
        number, text = self._documents[doc_id]
        return number, text.offset(start), text.offset(end)

    def source(self, value: Sourced | None) -> tuple[int, int, int] | None:
        if value is None or value.document is None or value.start == value.end:
            return None
        return self.span(value.document, value.start, value.end)

    def quantity(self, figure: Quantity) -> list[Any]:
        return [figure.kind, figure.value, figure.unit, figure.qualifier, self.source(figure)]

    def facts(self, item: Event | Story) -> list[Any]:
        """Return what events and stories have in common."""
        return [
            *(item.title, self.source(item.source), item.type, item.status),
            *(item.time, self.source(item.interval)),
            *(item.place, self.source(item.location), self._place_number(item.location)),
            [[p.role, p.name, p.id if p.is_named else None, self.source(p)] for p in item.parties],
            [self.quantity(figure) for figure in item.quantities],
        ]

    def event(self, event: Event) -> list[Any]:
        mentions = [
            (*self.span(m.doc_id, m.start, m.end), m.label, round(100 * m.confidence))
            for m in event.mentions
        ]
        # Mentions that were stored without facts give names and no roles.
        who = () if event.parties else event.participants
        return [event.id, event.name, event.generic, who, self.facts(event), mentions]

    def event_in(self, story: Story, event_id: str) -> list[Any]:
        """Return an event's number and kind, and if it crosses stories what this one says of it."""
        number, event = self._events[event_id]
        own = [m for m in event.mentions if self._stories[m.doc_id] == story.story]
        if len(own) == len(event.mentions) or not any(mention.facts for mention in own):
            return [number, story.kinds[event_id]]
        part = make_event(event.id, event.name, event.generic, own, Details())
        return [number, story.kinds[event_id], self.facts(part)]

    def _place_number(self, place: Location | None) -> int | None:
        if place is None or place.latitude is None:
            return None
        name = ", ".join(dict.fromkeys(filter(None, (place.name, place.region, place.country))))
        return self._places.setdefault(name, (len(self._places), place))[0]

    def places(self) -> list[dict[str, Any]]:
        """Return the places with coordinates that the rows so far refer to."""
        return [
            {
                "id": name,
                "name": place.name,
                "latitude": place.latitude,
                "longitude": place.longitude,
                "isArea": _is_area(place),
            }
            for name, (_, place) in self._places.items()
        ]


def _is_area(place: Location) -> bool:
    """Return whether a place is a country, a region or the like, whose point is only its middle."""
    whole = Location("", place.region, place.country)
    return place.country is None or place.contains(whole)


def _story_entries(
    members: Sequence[Member], events: Sequence[Event], rows: _Rows
) -> list[dict[str, Any]]:
    groups: dict[str, list[Member]] = {}
    for member in members:
        groups.setdefault(member[1].story, []).append(member)
    stories = [(make_story(own), own) for own in sorted(groups.values(), key=len, reverse=True)]
    by_id = {event.id: event for event in events}
    histories = [figure_history(s, own, [by_id[e] for e in s.events]) for s, own in stories]
    outdated = {name for history in histories for name in outdated_documents(history)}
    deeds = {story.story: story.title or "" for story, _ in stories}
    headlines = story_headlines([(r.story, rows.shown(d)) for d, r in members], deeds, outdated)
    return [
        {
            "id": story.story,
            "headline": headlines[story.story],
            "facts": rows.facts(story),
            "summary": story.summary,
            "summarySource": rows.source(story.summary_source),
            "events": [rows.event_in(story, event) for event in story.events],
            "figures": [
                [rows.quantity(figure) for figure in (current, *reported)]
                for current, reported in history.items()
            ],
        }
        for (story, _), history in zip(stories, histories, strict=True)
    ]


def _document_entry(document: InputDocument, result: ResolvedDocument) -> dict[str, Any]:
    date, novelty = document_date(document.date, document.text), result.novelty
    return {
        "id": document.id,
        "title": document_title(document.text, document.title),
        "date": date and date.isoformat(),
        "moment": date and moment_of(result.record.date or date.isoformat()),
        "story": result.story,
        "novelty": novelty and novelty.kind,
        "updates": [update.text for update in novelty.updates] if novelty else [],
        "meta": list(flat_fields(document.meta or {})),
        "text": document.text,
    }
