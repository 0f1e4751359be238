"""Resolved collections for the report's tests, without a pipeline."""

import re

from spacy_eventcoref.records import (
    Details,
    DocumentRecord,
    InputDocument,
    Link,
    MentionRecord,
    ResolvedDocument,
)

MARK = re.compile(r"\[([^]|]*)\|(\w+)]")


def link(event_id, name=None, generic="Event", who=(), when=None, where=None, title=None):
    return Link(event_id, name or event_id, generic, 0.75, details=Details(who, when, where, title))


def placed(doc_id, text, mentions, story="story", date=None, label="OCCURRENCE"):
    """A document and its result, from a (start, end, link) for each mention."""
    records = tuple(MentionRecord(a, b, text[a:b], label, {}) for a, b, _ in mentions)
    links = tuple(each for _, _, each in mentions)
    record = DocumentRecord("digest", date, {}, records)
    return InputDocument(doc_id, text, date), ResolvedDocument(record, story, links)


def marked(doc_id, text, links=(), **others):
    """The same from text in which "[bought|deal]" is a mention of the event "deal"."""
    known = {each.event_id: each for each in links}
    mentions = []
    while match := MARK.search(text):
        word, event_id = match.groups()
        start = match.start()
        mentions.append((start, start + len(word), known.get(event_id) or link(event_id)))
        text = text[:start] + word + text[match.end() :]
    return placed(doc_id, text, mentions, **others)


LINKS = [
    link("deal", "purchase", "Commerce_buy", ("Norvale", "Quillon"), "2024-05-06", "Montréal"),
    link("goats", "bought", "Commerce_buy", ("a farmer",), "Tuesday"),
    link("quake", "earthquake", "Moving_in_place", where="Hokkaido"),
    link("rescue", "rescued", "Rescuing", ("soldiers",), "--03"),
]
NEWS = [
    marked("farm", "A farmer has [bought|goats] forty goats.", LINKS, story="farm"),
    marked(
        "quake-1",
        "[Earthquake|quake] strikes Hokkaido\n\nSoldiers [rescued|rescue] a family.",
        LINKS,
        story="quake",
        date="2024-05-09T08:00",
    ),
    marked("quake-2", "The Hokkaido [quake|quake].", LINKS, story="quake", date="2024-05-08"),
    marked(
        "deal-1",
        "Norvale [buys|deal] Quillon\n\nShares [jumped|jump] after the [purchase|deal].",
        LINKS,
        story="deal",
        date="2024-05-07",
    ),
    marked("deal-2", "A [takeover|deal] in chips.", LINKS, story="deal", date="2024-05-06"),
    marked("deal-3", "Ottawa reviews the [purchase|deal].", LINKS, story="deal"),
]
