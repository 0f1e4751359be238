"""Documents whose words are their mentions, and a model that links equal words."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

from spacy_eventcoref import DocumentRecord, Facts, MentionRecord, Party
from spacy_eventcoref.annotate.parties.identity import key_of, party_id
from spacy_eventcoref.coref.baselines import SameValue as Scripted
from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.records import text_hash
from spacy_eventcoref.store.stream import StoreMemory


def arrival(doc_id, text, date=None, who=None, when=None):
    """In "tremor/x", the feature HL is "tremor" and the feature LATER is "x"."""
    said = {"who": who and f"ARG0 {who}", "when": when}
    bags = {name: (value,) for name, value in said.items() if value}
    mentions = tuple(
        MentionRecord(*m.span(1), m[1], "OCCURRENCE", {"HL": m[1], "LATER": m[2] or m[1]}, {}, bags)
        for m in re.finditer(r"(\w+)/?(\w*)", text)
    )
    terms = {mention.text: 1 for mention in mentions}
    record = DocumentRecord(
        text_hash(text), date, terms, mentions, {"date": (date,) if date else ()}
    )
    return Arrival(doc_id, text, record)


def detected(doc_id, text, words=None, date=None, annotator='{"release": "old"}'):
    """An arrival whose detector finds these words, or all."""
    record = arrival(doc_id, text, date).record
    mentions = tuple(m for m in record.mentions if words is None or m.text in words)
    return Arrival(doc_id, text, replace(record, mentions=mentions), annotator, is_detected=True)


def with_parties(sent, *names):
    """Give every mention these parties. "IBM=Big Blue" has a name, and other words in the text."""

    def party(entry):
        name, _, words = entry.partition("=")
        start = sent.text.find(words or name)
        place = {"start": start, "end": start + len(words or name)} if start >= 0 else {}
        return Party("actor", name, party_id(*key_of(name)), is_named=name[0].isupper(), **place)

    facts = Facts(type="deal", parties=tuple(map(party, names)))
    mentions = tuple(replace(mention, facts=facts) for mention in sent.record.mentions)
    return sent._replace(record=replace(sent.record, mentions=mentions))


def open_memory(path, size=100, days=None, story_threshold=0):
    resolver = Resolver(model=Scripted("HL"), story_threshold=story_threshold, seed=0)
    return StoreMemory(path, resolver, Limits(size, days))


def ids_of(resolved):
    return tuple(link.event_id for link in resolved.links)


def kinds(changes):
    return [(change.kind, change.event, *change.into) for change in changes]


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def partition(ids):
    ids = list(ids)
    return [ids.index(each) for each in ids]


def with_date_as_spelt(sent, date):
    """As format 1 took it from `doc._.date`, unread."""
    return sent._replace(record=replace(sent.record, date=date))
