"""Resolved collections for the report's tests, without a pipeline."""

import re
from dataclasses import replace

from spacy_eventcoref.annotate.parties.identity import key_of, party_id
from spacy_eventcoref.annotate.places.gazetteer import places_named
from spacy_eventcoref.facts import Facts, Interval, Party, Quantity
from spacy_eventcoref.records import (
    Details,
    DocumentRecord,
    InputDocument,
    Link,
    MentionRecord,
    Novelty,
    ResolvedDocument,
    Update,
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


def told(doc_id, text, story, date=None, title=None, meta=None, novelty=None, **said):
    """A marked document whose mentions have facts, which `said` gives by event as for `_facts`."""
    given, result = marked(doc_id, text, story=story, date=date)
    mentions = tuple(
        replace(mention, facts=_facts(given, mention, **said[each.event_id]))
        for mention, each in result.linked_mentions()
    )
    result = replace(result, record=replace(result.record, mentions=mentions), novelty=novelty)
    return replace(given, title=title, meta=meta), result


def _facts(document, mention, title, type, status="happened", when=(), where=None, who=(), sums=()):
    """`when`, and each of `who` and `sums`, ends in the words that the text has for it."""

    def at(words):
        start = document.text.index(words)
        return {"start": start, "end": start + len(words)}

    def party(role, name, words):
        return Party(role, name, party_id(*key_of(name)), "organisation", **at(words))

    return Facts(
        type,
        status,
        title,
        tuple(party(*each) for each in who),
        Interval(*[when[0]] * 3, "stated", **at(when[1])) if when else None,
        where and places_named(where)[0].location(**at(where)),
        tuple(Quantity(*figure, **at(words)) for *figure, words in sums),
        document.date,
        start=mention.start,
        end=mention.end,
    )


def _quake(toll, words, **others):
    sums = [("killed", toll, "people", words)]
    return dict(title="Quake hits Sapporo", type="earthquake", where="Sapporo", sums=sums, **others)


def _deal(buyer, price):
    who = [("buyer", "Norvale Corp", buyer), ("target", "Quillon", "Quillon")]
    sums = [("price", price * 10**6, "USD", f"${price} million")]
    title = "Norvale to buy Quillon"
    return {"title": title, "type": "acquisition", "status": "planned", "who": who, "sums": sums}


# The later report comes first, so that only the dates can put them in order.
STORIES = [
    told(
        "quake-2",
        "The Sapporo [quake|quake] has killed seven.\n\nSoldiers [left|leave] on Friday.",
        "quake",
        "2024-05-10",
        title="Toll rises to seven",
        meta={"url": "https://www.example.org/toll?a=1&b=2", "source": {"name": "Daily Example"}},
        novelty=Novelty("update", (Update("figure", "quake", "killed: 4 -> 7"),)),
        quake=_quake(7, "seven"),
        leave={"title": "Soldiers leave", "type": "movement", "when": ("2024-05-10", "Friday")},
    ),
    told(
        "quake-1",
        "Sapporo [quake|quake] kills four\n\nIt came on Wednesday, police [said|say]. "
        "Soldiers [rescued|rescue] a family on Thursday.",
        "quake",
        "2024-05-09",
        novelty=Novelty("new"),
        quake=_quake(4, "four", when=("2024-05-08", "Wednesday")),
        say={"title": "Police say it came", "type": "statement"},
        rescue={"title": "Family rescued", "type": "rescue", "when": ("2024-05-09", "Thursday")},
    ),
    told(
        "deal-1",
        "NORVALE to [buy|deal] Quillon\n\nIt offers $300 million.",
        "deal",
        "2024-05-06",
        deal=_deal("NORVALE", 300),
    ),
    told(
        "deal-2",
        "NVC raises [bid|deal] for Quillon to $310 million",
        "deal",
        "2024-05-07T08:00",
        deal=_deal("NVC", 310),
    ),
    told(
        "strike",
        "No [strike|strike] at Norvale Corp in Lima",
        "strike",
        "2024-05-07T12:00",
        strike={
            "title": "Norvale's staff do not strike",
            "type": "strike",
            "status": "negated",
            "where": "Lima",
            "who": [("employer", "Norvale Corp", "Norvale Corp")],
        },
    ),
]
