"""Merging and detaching. The model links equal words, and refines by what follows a slash."""

import json

import pytest
from store_data import Scripted, arrival, dump, ids_of, kinds, open_memory, with_parties
from test_reannotate import reader, reannotate

from spacy_eventcoref import BadInputError, Fate, NotFoundError
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.store.store import open_with_resolver


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.db"


@pytest.fixture
def memory(path):
    return open_memory(path, story_threshold=0.3)


@pytest.fixture
def send(memory):
    return lambda *arguments: ids_of(memory.link(arrival(*arguments)))


@pytest.fixture
def store(path, memory):
    return open_with_resolver(path, Resolver(model=Scripted("LATER"), story_threshold=0.3, seed=0))


def test_a_merge_holds_with_its_later_mentions_and_can_be_undone(send, store):
    (quake,), (tremor,) = send("a", "quake"), send("b", "tremor")
    cursor = store.changes(of="all")[-1].cursor
    done = store.merge(quake, tremor)
    assert kinds(store.changes(cursor)) == [("merged", tremor, quake), ("grown", quake)]
    assert {change.correction for change in store.changes(cursor, of="all")} == {done.number}
    assert send("c", "tremor") == send("b", "tremor") == (quake,)
    assert (store.refine(), store.refine(last=2)) == ([], [])
    assert store.event(tremor).documents == ("a", "b", "c")
    cursor = store.changes()[-1].cursor
    assert store.undo(done.number).status == store.corrections()[0].status == "undone"
    assert kinds(store.changes(cursor)) == [("new", tremor), ("split", quake, tremor)]
    assert store.fate(tremor) == Fate(tremor, "current", tremor)
    store.refine()
    assert store.event(tremor).documents == ("b", "c")


def test_a_detached_mention_stays_out_but_may_join_another_event(send, store):
    (quake,), _, _ = send("a", "quake"), send("b", "quake"), send("c", "quake")
    done = store.detach("c", 0, 5)
    assert (done.id, store.event(done.other).documents) == (quake, ("c",))
    assert (store.refine(), send("c", "quake")) == ([], (done.other,))
    store.undo(done.number)
    assert store.fate(done.other) == Fate(done.other, "merged", quake)
    send("d", "quake/x")
    (tremor, _) = send("e", "tremor/x quake/y")
    store.detach("d", 0)
    store.refine()
    assert send("d", "quake/x") == (store.fate(tremor).current,)


def test_an_event_is_split_by_detaching_mentions_and_merging_them(send, store):
    (quake,) = {send(name, "quake")[0] for name in "abcd"}
    part = store.merge(store.detach("c", 0).other, store.detach("d", 0).other).id
    store.refine()
    assert [store.event(e).documents for e in (quake, part)] == [("a", "b"), ("c", "d")]


def test_a_contradiction_is_refused_with_its_reason(send, store, path):
    (quake,), _, (fire,) = send("a", "quake"), send("b", "quake"), send("c", "fire")
    apart = store.detach("b", 0).other
    store.merge(quake, fire)
    before = dump(path)
    for call, reason in (
        (lambda: store.merge(fire, apart), "correction 1, which took the mention at 0 in 'b' out"),
        (lambda: store.detach("c", 0), f"correction 2, which merged {fire} into {quake}"),
        (lambda: store.merge(quake, fire), "one event already"),
        (lambda: store.detach("b", 0), "apart already"),
        (lambda: store.merge(quake, store.stories()[0].story), "two ids of one kind"),
    ):
        with pytest.raises(BadInputError, match=reason):
            call()
    with pytest.raises(NotFoundError, match="nearest is 'fire' at 0-4"):
        store.detach("c", 1)
    with pytest.raises(NotFoundError, match="no correction 3"):
        store.undo(3)
    assert dump(path) == before


def test_a_correction_follows_its_words_until_they_are_gone(send, store, path):
    send("a", "quake otaru")
    send("secret", "quake otaru")
    apart = store.detach("secret", 0).other
    assert send("secret", "strong quake otaru")[1] == apart
    reannotate(path, reader(["quake"]))
    store.refine()
    assert [m.start for m in store.event(apart).mentions] == [7]
    store.delete("secret")
    assert store.corrections()[0].status == "lapsed"
    assert "secret" not in "".join(dump(path))


def test_a_correction_made_during_a_refinement_holds(send, store, monkeypatch):
    (quake,), _ = send("a", "quake/x"), send("b", "quake/y")
    resolve = Resolver.resolve_whole

    def interrupted(*arguments, **keywords):
        store.merge(quake, *send("late", "fire"))
        return resolve(*arguments, **keywords)

    monkeypatch.setattr(Resolver, "resolve_whole", interrupted)
    store.refine()
    assert store.event(quake).documents == ("a", "b", "late")


def test_stories_keep_their_ids_and_their_corrections(memory, store):
    def story(*arguments):
        return memory.link(arrival(*arguments)).story

    quake, fire = story("a", "quake otaru"), story("b", "fire lyon")
    assert story("c", "quake otaru port") == quake
    store.merge(quake, fire)
    apart = store.detach_document("c").other
    store.refine()
    assert [(s.story, s.documents) for s in store.stories()] == [
        (quake, ("a", "b")),
        (apart, ("c",)),
    ]
    assert story("b", "fire lyon") == story("b", "flood nice") == store.story(fire).story == quake
    assert [(c.kind, c.story) for c in store.changes(of="stories")][:7] == [
        *(("new", quake), ("new", fire), ("grown", quake), ("merged", fire), ("grown", quake)),
        *(("new", apart), ("split", quake)),
    ]
    store.delete("a", "b")
    assert (store.story(quake), story("a", "quake otaru x y z v w u t s r") != quake) == (
        None,
        True,
    )


def test_parties_are_merged_for_later_documents_too_and_detached_in_one(memory, store):
    def party(doc_id, text, name):
        answer = memory.link(with_parties(arrival(doc_id, text), name))
        return answer.record.mentions[0].facts.parties[0]

    blue, norvale = party("a", "bought", "Big Blue"), party("b", "sold", "Norvale")
    merged = store.merge(norvale.id, blue.id)
    later = party("c", "hired", "Big Blue")
    assert (later.id, later.name) == (norvale.id, "Norvale")
    for query in ({"party": "Norvale"}, {"party": norvale.id}, {"participant": "big blue"}):
        assert [event.participants for event in store.find(**query)] == [("Norvale",)] * 3
    apart = store.detach_party("c", blue.id)
    assert [event.participants for event in store.find(party=apart.other)] == [("Big Blue",)]
    with pytest.raises(BadInputError, match="contradicts correction 2"):
        store.merge(apart.other, norvale.id)
    with pytest.raises(BadInputError, match="contradicts correction 1"):
        store.detach_party("a", norvale.id)
    store.undo(apart.number)
    store.undo(merged.number)
    assert [event.name for event in store.find(party=blue.id)] == ["bought", "hired"]
    assert [c.kind for c in store.changes(of="parties") if c.party == blue.id] == ["merged", "new"]
    assert store.merge(party("d", "fled", "a man").id, norvale.id).id == norvale.id


def test_the_commands(send, path, eventcoref):
    def call(*arguments):
        status, out, err = eventcoref(*arguments, "--store", path)
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    (quake,), _, (fire,) = send("a", "quake"), send("url:1", "quake"), send("c", "fire")
    (detached,), (merged,) = call("detach", "url:1:0"), call("merge", quake, fire)
    assert (detached["document"], detached["end"], merged["other"]) == ("url:1", 5, fire)
    (story,) = call("detach", "--story", "url:1")
    assert call("corrections") == [detached, merged, story]
    assert call("lookup", story["other"])[0]["story"]["documents"] == ["url:1"]
    assert call("changes", "--of", "stories")[-1]["correction"] == 3
    assert call("undo", 3)[0]["status"] == "undone"
    assert [line["documents"] for line in call("find", "--stories")] == [["a", "url:1"], ["c"]]
    assert call("document", "c")[0]["text"] == "fire"
    assert "is no mention" in eventcoref("detach", "a", "--store", path)[2]
