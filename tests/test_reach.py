"""A stream finds old documents in its store, and what it keeps of recent ones changes nothing."""

import json
import pickle
from dataclasses import replace

import pytest
from conftest import ROOT
from store_data import arrival, ids_of, open_memory, with_parties

from spacy_eventcoref import EventStore, EventStream, Facts, Interval, make_doc
from spacy_eventcoref.coref.kept import KeptRecord
from spacy_eventcoref.coref.online import window
from spacy_eventcoref.coref.online.memory import Arrival, ProcessMemory
from spacy_eventcoref.coref.online.shelf import Shelf
from spacy_eventcoref.io.packing import pack_record
from spacy_eventcoref.store import recall


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(window, "WINDOW", 2)
    return tmp_path / "events.db"


def about(name, text, *parties, day="2024-03-01", when=None):
    sent = with_parties(arrival(name, text, day), *parties)
    interval = when and Interval(when, when, when, "stated")
    mentions = tuple(
        replace(m, facts=Facts(parties=m.facts.parties, interval=interval))
        for m in sent.record.mentions
    )
    return sent._replace(record=replace(sent.record, mentions=mentions))


def fill(memory, first, *parties):
    """Return the first document's event, once others have pushed it out of the window."""
    event = ids_of(memory.link(first))[0]
    for i in range(9):
        memory.link(about(f"other{i}", f"word{i}", *parties))
    return event


@pytest.mark.parametrize(
    ("parties", "when", "limits", "is_found"),
    [
        (["Norvale"], None, (None,), True),
        ([], "2024-02-27", (None,), True),
        (["Quillon"], "2024-02-28", (None,), False),
        (["Norvale"], None, (2,), False),
        (["Norvale"], None, (None, 30), False),
        (["Norvale"], None, (None, 100), True),
    ],
)
def test_a_party_or_a_date_leads_before_the_window(path, parties, when, limits, is_found):
    memory = open_memory(path, *limits)
    event = fill(memory, about("first", "takeover agreed", "Norvale", when="2024-02-27"))
    last = about("last", "takeover completed", *parties, day="2024-06-01", when=when)
    assert (ids_of(memory.link(last))[0] == event) == is_found


@pytest.mark.parametrize(
    ("parties", "when", "is_found"),
    [([], None, False), (["Norvale"], None, True), ([], "2024-02-27", True)],
)
def test_a_rare_party_or_a_date_outweighs_a_common_party(
    path, monkeypatch, parties, when, is_found
):
    monkeypatch.setattr(recall, "_RECALLED", 2)
    monkeypatch.setattr(recall, "_POSTINGS", 4)
    memory = open_memory(path, None)
    first = about("first", "takeover agreed", "Norvale", "Senate", when="2024-02-27")
    event = fill(memory, first, "Senate")
    last = about("last", "takeover completed", "Senate", *parties, when=when)
    assert (ids_of(memory.link(last))[0] == event) == is_found


def test_a_merged_party_leads_to_the_documents_of_both(path):
    memory = open_memory(path, None)
    first, other = about("first", "takeover agreed", "Norvale"), about("b", "profit", "NV Group")
    memory.link(other)
    event = fill(memory, first)
    with EventStore(path) as store:
        store.merge(*(each.record.mentions[0].facts.parties[0].id for each in (other, first)))
    assert ids_of(memory.link(about("last", "takeover completed", "NV Group")))[0] == event


def test_a_deal_that_is_completed_after_three_months_joins_its_story(path):
    deal = "Norvik Shipping {} Baltic Ferries for $310 million, the Oslo ferry operator said."
    others = ["A storm closed the port of Otaru.", "Police arrested a man in Lima.", "Gold fell."]
    with EventStream(path) as stream:
        first = stream.send({"text": deal.format("agreed to buy"), "date": "2024-03-01"})
        for text in others:
            stream.send({"text": text, "date": "2024-04-01"})
        last = stream.send({"text": deal.format("has bought"), "date": "2024-06-01"})
    assert (last["story"], last["main_event"]) == (first["story"], first["main_event"])


def test_the_shelf_changes_no_result(make_nlp, monkeypatch):
    nlp = make_nlp()
    coref = nlp.get_pipe("event_coref")
    lines = list(map(json.loads, (ROOT / "examples/week.jsonl").read_text().splitlines()[:12]))
    docs = (make_doc(nlp, line["text"], date=line["date"]) for line in lines)
    records = list(map(coref.record, nlp.pipe(docs, disable=["event_coref"])))

    def answers():
        memory = ProcessMemory(coref.resolver, window.Limits())
        return [memory.link(Arrival(str(i), "", record)) for i, record in enumerate(records)]

    with_shelf = answers()
    assert not all(link.is_new for each in with_shelf for link in each.links)
    monkeypatch.setattr(KeptRecord, "of", lambda record: record)
    assert answers() == with_shelf


def test_the_shelf_drops_what_was_unused_for_longest():
    a, b, c = (pack_record(arrival(text, text).record) for text in "abc")
    shelf = Shelf(len(a) + len(b) + len(c) - 1)
    first, second = shelf.unpack(a), shelf.unpack(b)
    second.results["cycle"] = second
    assert shelf.unpack(a) is first
    shelf.unpack(c)
    assert shelf.unpack(a) is first and shelf.unpack(b) is not second
    assert not second.results
    assert len(pickle.dumps(shelf)) == len(pickle.dumps(Shelf(len(a) + len(b) + len(c) - 1)))
