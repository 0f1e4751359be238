"""A vague report bridges no two takeovers, also where the model is shown only part of each."""

from dataclasses import dataclass, replace

import pytest
from store_data import Scripted, arrival, ids_of, partition

from spacy_eventcoref.coref.blocks import Block
from spacy_eventcoref.coref.errands import Outcome
from spacy_eventcoref.coref.joining import Joints
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.online.memory import ProcessMemory
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.facts import Facts, Party
from spacy_eventcoref.records import Link
from spacy_eventcoref.store import proposal
from spacy_eventcoref.store.refinement import refine
from spacy_eventcoref.store.stream import StoreMemory


@dataclass(frozen=True)
class Judging(Scripted):
    """Links equal words whatever their facts, and has the conflicts of `links`."""

    crosses_stories = True

    def conflict(self, documents, own, others):
        return Links(0.5, None).conflict(documents, own, others)


RESOLVER = Resolver(model=Judging("HL"), story_threshold=0, seed=0)


def report(name, words="", buyer=None):
    """A report of a takeover, which is its second mention. The others are its own."""
    sent = arrival(name, f"{name} takeover {words}")
    first, takeover, *_ = sent.record.mentions
    parties = (Party(role="buyer", name=buyer, id=buyer),) if buyer else ()
    mentions = first, replace(takeover, facts=Facts(parties=parties))
    return sent._replace(record=replace(sent.record, mentions=mentions))


def feed(last_buyer):
    """The last report is more like each of the vague ones than like the first."""
    vague = [report(f"vague{i}", "shares board") for i in range(22)]
    return [report("first", buyer="Norvale"), *vague, report("last", "shares board", last_buyer)]


def takeovers(resolved):
    return partition(ids_of(document)[1] for document in resolved)


@pytest.fixture
def store(tmp_path):
    memory = StoreMemory(tmp_path / "events.db", RESOLVER, Limits(100))
    yield memory
    memory.database.close()


@pytest.fixture(params=["process", "store"])
def memory(request, store):
    return store if request.param == "store" else ProcessMemory(RESOLVER, Limits(100))


@pytest.mark.parametrize(("buyer", "event"), [("Quillon", 23), ("Norvale", 0)])
def test_on_arrival(memory, buyer, event):
    resolved = list(map(memory.link, feed(buyer)))
    assert takeovers(resolved) == [0] * 23 + [event]
    assert resolved[-1].links[1].is_new == bool(event)


def test_a_corrected_report_is_no_witness(memory):
    *earlier, last = feed("Quillon")
    resolved = list(map(memory.link, [*earlier, report("first", "corrected"), last]))
    assert takeovers(resolved) == [0] * 25


def test_a_store_has_witnesses_beyond_the_window_which_the_process_forgets(tmp_path):
    store = StoreMemory(tmp_path / "events.db", RESOLVER, Limits(5))
    assert takeovers(map(store.link, feed("Quillon")))[-1] == 23
    store.database.close()
    assert takeovers(map(ProcessMemory(RESOLVER, Limits(5)).link, feed("Quillon")))[-1] == 0


def fill_without_conflicts(store, arrivals):
    """Put all into one event, as arrival may have done before the conflict was known."""
    store._resolver = replace(RESOLVER, model=Scripted("HL"))
    assert set(takeovers(map(store.link, arrivals))) == {0}


@pytest.mark.parametrize(("buyer", "event"), [("Quillon", 23), ("Norvale", 0)])
def test_refining_the_last_documents(store, buyer, event):
    fill_without_conflicts(store, feed(buyer))
    refine(store.database, RESOLVER, [24])
    assert takeovers(map(store.link, feed(buyer))) == [0] * 23 + [event]


@pytest.mark.parametrize(("buyer", "event"), [("Quillon", 23), ("Norvale", 0)])
def test_refining_in_blocks(store, monkeypatch, buyer, event):
    blocks = [Block(list(range(1, 24)), []), Block([24], [])]
    monkeypatch.setattr(proposal, "_plan", lambda *_: blocks)
    fill_without_conflicts(store, feed(buyer))
    refine(store.database, RESOLVER, range(1, 25))
    assert takeovers(map(store.link, feed(buyer))) == [0] * 23 + [event]


@pytest.mark.parametrize(("buyer", "event"), [("Quillon", 2), ("Norvale", 0)])
def test_a_vague_guest_does_not_join_two_blocks_takeovers(buyer, event):
    reports = report("first", buyer="Norvale"), report("vague"), report("last", buyer=buyer)
    records = [each.record for each in reports]

    def outcome(block, place):
        return Outcome("s", tuple(Link(e, e, e, 1.0) for e in (f"{block}.{place}", f"e{block}")))

    blocks = [Block([0, 1], []), Block([2], [1])]
    joined = list(Joints(blocks, outcome, records.__getitem__, RESOLVER.judge))
    assert takeovers(joined) == [0, 0, event]
    assert [each.links[1].details.participants for each in joined[1:]] == [("Norvale",), (buyer,)]
