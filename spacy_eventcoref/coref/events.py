"""The events that users get, from their linked mentions."""

from collections.abc import Iterable, Sequence

from ..facts import Facts, Sourced
from ..records import Details, Event, Link, Mention, MentionRecord
from .merging import Report, merge_facts
from .summary import details_of


def collect_events(
    linked: Iterable[tuple[str, MentionRecord, Link]], *, are_whole: bool = True
) -> list[Event]:
    """Return the events of (document id, mention, link) triples, the most widely reported first.

    Unless these mentions `are_whole` events, the links' details stand, which know the others too.
    """
    mentions: dict[tuple[str, str, str], list[Mention]] = {}
    details = {}
    for doc_id, record, link in linked:
        details[link.event] = link.details
        facts = record.facts and record.facts.in_document(doc_id)
        place = doc_id, record.start, record.end, record.text, record.label
        mentions.setdefault(link.event, []).append(Mention(*place, link.confidence, facts))
    events = (
        make_event(*e, found, details[e], is_whole=are_whole) for e, found in mentions.items()
    )
    return sorted(events, key=lambda event: (-len(event.documents), -len(event.mentions)))


def make_event(
    event_id: str,
    name: str,
    generic: str,
    mentions: Sequence[Mention],
    details: Details,
    *,
    is_whole: bool = True,
) -> Event:
    """Return the event with what its mentions say together, or else with `details`."""
    reports = [Report(mention.doc_id, mention.facts) for mention in mentions if mention.facts]
    facts = merge_facts(reports) if reports else Facts()
    if reports and is_whole:
        details = details_of(facts)
    has_source = reports and facts.title == details.title
    source = Sourced(document=facts.document, start=facts.start, end=facts.end)
    return Event(
        event_id,
        name,
        generic,
        tuple(mentions),
        **details._asdict(),
        parties=facts.parties,
        interval=facts.interval,
        location=facts.location,
        quantities=facts.quantities,
        source=source if has_source else None,
    )
