"""The event store from Python. Most tests script the model, so that they know each right answer."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from store_data import (
    Scripted,
    arrival,
    detected,
    dump,
    ids_of,
    kinds,
    open_memory,
    partition,
    with_date_as_spelt,
)

from spacy_eventcoref import EventCorefError, EventStore, Fate, Provenance
from spacy_eventcoref.coref.online.memory import ProcessMemory
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.store import proposal
from spacy_eventcoref.store.store import open_with_resolver, read_documents


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.db"


@pytest.fixture
def send(path):
    memory = open_memory(path)
    return lambda *arguments, **keywords: ids_of(memory.link(arrival(*arguments, **keywords)))


@pytest.fixture
def store(path, send):
    """It refines by what follows the slash in "word/hindsight"."""
    return open_with_resolver(path, Resolver(model=Scripted("LATER"), story_threshold=0, seed=0))


@pytest.fixture(params=["process", "store"])
def make_memory(request, path):
    if request.param == "store":
        return lambda *limits: open_memory(path, *limits)
    resolver = Resolver(model=Scripted("HL"), story_threshold=0, seed=0)
    return lambda *limits: ProcessMemory(resolver, Limits(*limits))


def test_each_mention_says_whether_its_event_is_new(make_memory):
    memory = make_memory(10)
    first, second = (memory.link(arrival(*each)) for each in (("a", "quake"), ("b", "fire quake")))
    assert [link.is_new for link in first.links + second.links] == [True, True, False]
    assert ids_of(first)[0] == ids_of(second)[1]


def test_a_documents_novelty_is_as_on_its_arrival(make_memory):
    memory = make_memory(10)
    sent = [arrival("a", "quake"), arrival("b", "quake"), arrival("a", "quake quake")]
    assert [memory.link(each).novelty.kind for each in sent * 2] == ["new", "repeat", "repeat"] * 2


def test_events_stop_being_candidates_after_so_many_documents(make_memory):
    memory = make_memory(2)
    texts = ["quake fire", "flood", "quake storm", "fire storm"]
    a, _, c, d = (ids_of(memory.link(arrival(text, text))) for text in texts)
    assert (a[0] == c[0], a[1] == d[0], c[1] == d[1]) == (True, False, True)


def test_events_stop_being_candidates_after_so_many_days(make_memory):
    memory = make_memory(10, 3)
    days = ["2024-05-01", "2024-05-04", "2024-05-08", "2024-04-20"]
    found = [memory.link(arrival(day, f"quake w{i}", day)) for i, day in enumerate(days)]
    assert [each.links[0].is_new for each in found] == [True, False, True, True]
    assert not memory.link(arrival("undated", "quake")).links[0].is_new


def test_a_replaced_version_is_no_candidate(make_memory):
    memory = make_memory(10)
    old = ids_of(memory.link(arrival("a", "quake fire")))
    memory.link(arrival("a", "quake flood"))
    later = ids_of(memory.link(arrival("b", "quake fire storm")))
    assert (later[0] == old[0], later[1] == old[1]) == (True, False)


def test_copies_do_not_crowd_out_other_documents(make_memory):
    memory = make_memory(100)
    (fire,) = ids_of(memory.link(arrival("first", "fire")))
    copies = {ids_of(memory.link(arrival(str(n), "quake flood storm"))) for n in range(25)}
    assert len(copies) == 1
    assert ids_of(memory.link(arrival("last", "quake flood storm fire")))[3] == fire


def test_a_version_that_was_seen_changes_nothing(send, store, path):
    old, new = send("a", "quake fire"), send("a", "quake flood")
    before = dump(path)
    assert (send("a", "quake fire"), send("a", "quake flood")) == (old, new)
    assert dump(path) == before
    assert [document.text for document, _ in read_documents(path)] == ["quake flood"]


def test_detected_mentions_are_no_part_of_a_version(make_memory):
    memory = make_memory(10)
    first = memory.link(detected("a", "quake fire", ["quake"]))
    assert memory.link(detected("a", "quake fire")) == first
    second = memory.link(detected("a", "quake flood"))
    assert memory.link(detected("a", "quake fire", ["fire"])) == first
    assert memory.link(detected("a", "quake flood", [])) == second
    assert ids_of(memory.link(arrival("b", "flood"))) == ids_of(second)[1:]
    redated = detected("a", "quake fire", date="2024-05-01")
    assert memory.link(redated).record == redated.record


def test_given_mentions_are_part_of_a_version(make_memory):
    memory = make_memory(10)
    first = memory.link(detected("a", "quake fire", ["quake"]))
    assert len(memory.link(arrival("a", "quake fire")).links) == 2
    # A replay does not undo the correction.
    assert memory.link(detected("a", "quake fire", ["fire"])) == first
    assert not memory.link(arrival("b", "fire")).links[0].is_new
    memory.link(arrival("c", "storm flood"))
    assert len(memory.link(detected("c", "storm flood", ["storm"])).links) == 1


@pytest.mark.parametrize("make", [arrival, detected])
@pytest.mark.parametrize("spelt", ["2024-05-01 00:00:00", "1 May 2024"])
def test_a_date_that_format_1_spelt_otherwise_is_no_new_version(path, make, spelt):
    memory = open_memory(path)
    first = memory.link(with_date_as_spelt(make("a", "quake"), spelt))
    before = dump(path)
    again = memory.link(make("a", "quake", date="2024-05-01"))
    assert (again.links, again.record.date, dump(path)) == (first.links, "2024-05-01", before)


@pytest.mark.parametrize(
    ("period", "found"),
    [
        ("2024", "day month quarter week year"),
        ("2024-02", "day month week"),
        ("2024-02-05", "day"),
        ("2024-02-01/2024-02-29", "day month week"),
        ("2024-01-01/2024-03-31", "day month quarter week"),
        ("2023-12/2024-02-06", "day"),
        ("2024-02-05/", "day week"),
    ],
)
def test_a_search_by_date_finds_the_times_that_lie_wholly_within(store, path, period, found):
    times = {"day": "2024-02-05", "week": "2024-02-05/2024-02-11", "month": "2024-02"}
    times |= {"quarter": "2024-01/2024-03", "year": "2024", "vague": "--02-05"}
    memory = open_memory(path)
    for word, time in times.items():
        memory.link(arrival(word, word, when=time))
    assert sorted(event.name for event in store.find(date=period)) == found.split()


def test_a_store_says_who_annotated_its_documents(store, path):
    memory = open_memory(path)
    for name in "abc":
        memory.link(detected(name, "quake", annotator=f'{{"release": {1 + (name == "c")}}}'))
    memory.link(arrival("d", "fire"))
    before = dump(path)
    memory.link(detected("a", "quake", [], annotator='{"release": 3}'))
    assert dump(path) == before
    assert store.provenance() == [
        Provenance(None, "given", 1),
        Provenance({"release": 1}, "detected", 2),
        Provenance({"release": 2}, "detected", 1),
    ]
    assert store.provenance("a") == [Provenance({"release": 1}, "detected", 1)]


def test_new_text_replaces_the_old_and_keeps_the_ids_that_still_apply(send, store):
    quake, fire = send("a", "quake fire")
    cursor = store.changes()[-1].cursor
    again, flood = send("a", "quake flood")
    assert again == quake
    assert kinds(store.changes(cursor)) == [("new", flood), ("revised", quake), ("removed", fire)]
    assert [event.id for event in store.find(document="a")] == [quake, flood]
    assert (store.fate(fire), store.event(fire)) == (Fate(fire, "removed", None), None)
    assert (len(store), store.find(word="fire")) == (1, [])


def test_deleting_leaves_no_trace_of_the_text(send, store, path):
    send("a", "quake zanzibarian", who="Quillfeather")
    quake, _ = send("a", "quake xylophonist", who="Quillfeather")
    send("b", "quake")

    def stored():
        return b"".join(file.read_bytes() for file in path.parent.iterdir()).lower()

    assert b"xylophonist" in stored()
    with pytest.raises(EventCorefError, match="no document 'c'"):
        store.delete("a", "c")
    assert len(store) == 2
    store.delete("a")
    assert not any(word in stored() for word in (b"zanzibar", b"xylophon", b"quillfeath"))
    (event,) = store.find()
    assert (event.id, event.documents, event.participants) == (quake, ("b",), ())


def test_an_id_is_never_used_twice(send, store):
    (first,) = send("a", "quake")
    store.delete("a")
    (second,) = send("a", "quake")
    assert (store.fate(first).status, store.fate(second).status) == ("removed", "current")


def test_after_a_merge_the_old_id_leads_to_the_new(send, store):
    (small,), (large,), _ = send("a", "tremor/x"), send("b", "quake/x"), send("c", "quake/x")
    cursor = store.changes()[-1].cursor
    assert kinds(store.refine()) == [("merged", small, large), ("grown", large)]
    assert kinds(store.changes(cursor, limit=1)) == [("merged", small, large)]
    assert store.fate(small) == Fate(small, "merged", large)
    assert store.event(small) == store.event(large)
    assert (store.event(small).name, store.event(small).documents) == ("quake", ("a", "b", "c"))
    assert send("a", "tremor/x") == (large,)
    assert store.refine() == []


def test_after_a_split_the_larger_part_keeps_the_id(send, store):
    (quake,), _, _ = send("a", "quake/x"), send("b", "quake/y"), send("c", "quake/y")
    changes = store.refine()
    (part,) = send("a", "quake/x")
    assert kinds(changes) == [("new", part), ("split", quake, part)]
    assert store.fate(quake) == Fate(quake, "current", quake, (part,))
    assert store.event(quake).documents == ("b", "c")


def test_a_replaced_version_is_answered_with_current_ids(send, store):
    (tremor,) = send("a", "tremor/x")
    send("b", "tremor/x")
    send("a", "flood")
    (quake, *_) = send("c", "quake/x quake/x")
    store.refine()
    assert send("a", "tremor/x") == (quake,) != (tremor,)


def test_refining_the_last_documents_leaves_the_others(send, store):
    first, second = send("a", "quake/x tremor/x")
    send("b", "quake/x fire/y blaze/y")
    store.refine(last=1)
    assert send("a", "quake/x tremor/x") == (first, second)
    quake, fire, blaze = send("b", "quake/x fire/y blaze/y")
    assert quake in (first, second)
    assert fire == blaze


def test_an_event_stays_whole_across_blocks(send, store, monkeypatch):
    monkeypatch.setattr(proposal, "BLOCK_MENTIONS", 4)
    (quake,) = {send(str(n), f"quake w{n}")[0] for n in range(7)}
    assert store.refine() == []
    assert len(store.event(quake).documents) == 7


def test_refining_puts_related_documents_into_one_block(send, store, monkeypatch):
    monkeypatch.setattr(proposal, "BLOCK_MENTIONS", 8)
    (quake, _), *_ = send("a", "quake/x otaru"), send("b", "fire lyon"), send("c", "blaze lyon")
    tremor, _ = send("d", "tremor/x otaru")
    store.refine()
    assert store.fate(tremor).current == quake != tremor


def test_documents_may_come_and_go_during_a_refinement(send, store, monkeypatch):
    send("a", "quake/x quake/x quake/x")
    send("b", "tremor/x")
    send("gone", "fire")
    resolve = Resolver.resolve_whole

    def interrupted(*arguments, **keywords):
        send("late", "tremor/x flood")
        store.delete("gone")
        return resolve(*arguments, **keywords)

    monkeypatch.setattr(Resolver, "resolve_whole", interrupted)
    store.refine()
    assert [event.documents for event in store.find()] == [("a", "b", "late"), ("late",)]


WORDS = st.lists(st.sampled_from([f"{a}/{b}" for a in "pqr" for b in "xyz"]), max_size=4)
STEPS = st.one_of(
    st.tuples(st.just("send"), st.sampled_from("abcd"), WORDS.map(" ".join)),
    st.tuples(st.just("delete"), st.sampled_from("abcd")),
    st.tuples(st.just("refine"), st.sampled_from([None, 1, 2])),
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(STEPS, min_size=4, max_size=14))
def test_ids_resolve_and_the_changes_keep_a_copy_current(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("store") / "events.db"
    memory = open_memory(path)
    store = open_with_resolver(path, Resolver(model=Scripted("LATER"), story_threshold=0, seed=0))
    handed_out, copy, cursor = set(), {}, 0

    def places(event):
        return [(mention.doc_id, mention.start, mention.text) for mention in event.mentions]

    for action, argument, *text in steps:
        if action == "send":
            handed_out.update(ids_of(memory.link(arrival(argument, *text))))
        elif action == "refine":
            store.refine(last=argument)
        elif any(document.id == argument for document, _ in read_documents(path)):
            store.delete(argument)
        for change in store.changes(cursor):
            cursor = change.cursor
            if change.kind in ("merged", "removed"):
                del copy[change.event]
            else:
                copy[change.event] = places(store.event(change.event))
        assert copy == {event.id: places(event) for event in store.find()}
        assert {store.fate(event).current for event in handed_out} <= {None, *copy}
    store.refine()
    documents = [resolved for _, resolved in read_documents(path)]
    wanted = [m.features["LATER"] for each in documents for m in each.record.mentions]
    assert partition(e for each in documents for e in ids_of(each)) == partition(wanted)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["quake", "fires", "flood"]),
        ({"limit": 1}, ["quake"]),
        ({"document": "b"}, ["quake", "flood"]),
        ({"word": "FIRE"}, ["fires"]),
        ({"word": 'fire" OR "flood'}, []),
        ({"participant": "zoe o'neill"}, ["quake", "flood"]),
        ({"participant": "Zoë", "word": "flood"}, ["flood"]),
        ({"participant": "quake"}, []),
        ({"date": "2024-05-01"}, ["quake", "fires"]),
        ({"date": "2024-06"}, ["quake", "flood"]),
        ({"date": "2024-05-02/"}, ["quake", "flood"]),
        ({"date": "/2023"}, ["quake", "flood"]),
        ({"date": "2001/2023"}, []),
    ],
)
def test_finding_events(send, store, query, names):
    send("a", "fires fires fires quake", "2024-05-01")
    send("b", "flood quake", "2024-06-30", who="Zoë O'Neill", when="1999-03")
    assert [event.name for event in store.find(**query)] == names


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"date": "1 May"}, "no date"),
        ({"date": "2024-13"}, "no date"),
        ({"date": "2025/2024"}, "ends before"),
        ({"word": "*"}, "no letter"),
        ({"document": "x"}, "no document"),
        ({"limit": -1}, "limit is -1"),
    ],
)
def test_a_bad_query_says_what_is_wrong(store, query, message):
    with pytest.raises(EventCorefError, match=message):
        store.find(**query)


def test_a_reader_sees_one_state_and_does_not_hold_up_a_writer(send, path):
    send("a", "quake")
    send("b", "fire")
    reading = read_documents(path)
    next(reading)
    send("b", "flood")
    send("c", "storm")
    assert [document.text for document, _ in reading] == ["fire"]


def test_threads_may_share_a_memory(make_memory):
    memory = make_memory(100)
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(memory.link, [arrival(str(n), f"quake w{n}") for n in range(40)])
    assert len({ids_of(each)[0] for each in found}) == 1


def test_a_failure_half_way_stores_nothing(send, path, monkeypatch):
    send("a", "quake")
    before = dump(path)
    with monkeypatch.context() as patch:
        patch.setattr("spacy_eventcoref.store.history.Ledger.log", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            send("a", "fire")
    assert dump(path) == before
    assert send("b", "quake") == send("a", "quake")


def write_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def newer_store(path):
    open_memory(path).database.close()
    write_sql(path, "PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text('{"text": "My only copy."}\n' * 50), "not an event store"),
        (lambda path: path.write_text("\n"), "not an event store"),
        (lambda path: write_sql(path, "CREATE TABLE meta (key, value)"), "not an event store"),
        (newer_store, "format 3"),
    ],
)
@pytest.mark.parametrize("opener", [EventStore, open_memory])
def test_other_files_are_refused_untouched(path, make, message, opener):
    make(path)
    before = path.read_bytes()
    with pytest.raises(EventCorefError, match=message):
        opener(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_cut_store_is_called_damaged(path):
    open_memory(path).database.close()
    path.write_bytes(path.read_bytes()[:10_000])
    with pytest.raises(EventCorefError, match="damaged"):
        EventStore(path)


def test_reading_makes_no_store(path):
    with pytest.raises(EventCorefError, match="no store"):
        EventStore(path)
    assert not path.exists()
