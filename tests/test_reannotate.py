"""Reading a store's texts again. A scripted pipeline takes the words that it knows for mentions."""

import json
import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from conftest import ROOT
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
    with_date_as_spelt,
)

from spacy_eventcoref import EventCorefError, EventStore
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.store import proposal, reannotation, renewal
from spacy_eventcoref.store.database import Database
from spacy_eventcoref.store.reannotation import Tally
from spacy_eventcoref.store.store import read_documents

TODAY = '{"release": "today"}'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.db"


@pytest.fixture
def send(path):
    """Send a text in which an old detector finds these words, or all."""
    memory = open_memory(path)
    return lambda *arguments: ids_of(memory.link(detected(*arguments)))


@pytest.fixture
def store(path, send):
    return EventStore(path)


def reader(words, who=None):
    def read_one(document):
        record = arrival(document.id, document.text, document.date, who=who).record
        if document.mentions is None:
            return replace(record, mentions=tuple(m for m in record.mentions if m.text in words))
        at = {mention.start: mention for mention in record.mentions}
        return replace(record, mentions=tuple(at[m.start] for m in document.mentions))

    return lambda documents: list(map(read_one, documents))


def reannotate(path, read, annotator=TODAY, warn=pytest.fail, **options):
    resolver = Resolver(model=Scripted("HL"), story_threshold=0, seed=0)
    return reannotation.reannotate(
        Database(path), resolver, read, annotator, limits=Limits(100), warn=warn, **options
    )


def linked(path):
    return {
        document.id: [(m.text, link.event_id, link.is_new) for m, link in found.linked_mentions()]
        for document, found in read_documents(path)
    }


def words_of(path):
    return [[word for word, _, _ in mentions] for mentions in linked(path).values()]


def forget_origins(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE documents SET origin = 'unknown', annotator = NULL")


def test_old_mentions_keep_their_events_and_new_ones_are_linked(send, store, path):
    quake, table = send("a", "quake table flood", ["quake", "table"])
    send("b", "flood quake storm storm", ["storm"])
    (storm,), cursor = (e.id for e in store.find(word="storm")), store.changes()[-1].cursor
    stories = [found.story for _, found in read_documents(path)]
    assert reannotate(path, reader(["quake", "flood", "storm"])) == Tally(read=2)
    (flood,) = (event.id for event in store.find(word="flood"))
    assert list(linked(path).items()) == [
        ("a", [("quake", quake, True), ("flood", flood, True)]),
        ("b", [("flood", flood, False), ("quake", quake, False), *[("storm", storm, True)] * 2]),
    ]
    assert kinds(store.changes(cursor)) == [
        *[("removed", table), ("new", flood)],
        *[("grown", quake), ("grown", flood)],
    ]
    assert (store.fate(table).status, store.find(word="table")) == ("removed", [])
    assert [found.story for _, found in read_documents(path)] == stories


def test_a_mention_that_moves_keeps_its_event_and_draws_its_like(send, store, path):
    (quake,) = send("a", "quake tremor", ["quake"])
    cursor = store.changes()[-1].cursor

    def moved(m):
        return replace(m, start=m.start + 1, text=m.text[1:], features={"HL": "other"})

    def read(documents):
        records = reader(["quake", "tremor"])(documents)
        return [replace(record, mentions=tuple(map(moved, record.mentions))) for record in records]

    reannotate(path, read)
    assert linked(path) == {"a": [("uake", quake, True), ("remor", quake, True)]}
    assert kinds(store.changes(cursor)) == [("revised", quake)]


def test_only_what_changed_is_reported_and_a_second_run_does_nothing(send, store, path):
    (quake,), changes = send("a", "quake"), store.changes()
    assert reannotate(path, reader(["quake"]), '{"release": "yesterday"}') == Tally(read=1)
    assert store.changes() == changes
    reannotate(path, reader(["quake"], who="Zoë"))
    assert kinds(store.changes(changes[-1].cursor)) == [("revised", quake)]
    assert [(e.id, e.participants) for e in store.find(participant="zoe")] == [(quake, ("Zoë",))]
    before = dump(path)
    assert (reannotate(path, reader([])), dump(path)) == (Tally(), before)


def test_given_mentions_are_only_described_anew(store, path):
    open_memory(path).link(arrival("a", "quake table"))
    before = linked(path)
    assert reannotate(path, reader(["quake"], who="Zoë")) == Tally(read=1)
    assert (linked(path), len(store.find(participant="Zoë"))) == (before, 2)
    assert [(p.annotator, p.mentions) for p in store.provenance()] == [(json.loads(TODAY), "given")]


def test_unknown_mentions_are_taken_for_detected_if_most_agree(send, store, path):
    send("most", "quake fire table flood", ["quake", "fire", "table"])
    send("half", "quake table flood", ["quake", "table"])
    send("none", "flood", [])
    forget_origins(path)
    assert reannotate(path, reader(["quake", "fire", "flood"])) == Tally(read=3, kept=1)
    assert words_of(path) == [["quake", "fire", "flood"], ["quake", "table"], ["flood"]]
    origins = [store.provenance(name)[0].mentions for name in ("most", "half", "none")]
    assert origins == ["detected", "unknown", "detected"]


def test_mentions_are_kept_on_request(send, path):
    send("a", "quake flood", ["quake"])
    assert reannotate(path, reader(["quake", "flood"]), detect=False) == Tally(read=1, kept=1)
    assert words_of(path) == [["quake"]]


def test_a_document_that_is_refused_stays_and_the_rest_is_done(send, path):
    for name in "abc":
        send(name, f"quake flood {name}", ["quake"])

    def read(documents):
        if any(document.id == "b" for document in documents):
            raise EventCorefError("Too long.")
        return reader(["flood"])(documents)

    said = []
    assert reannotate(path, read, warn=said.append) == Tally(read=2, skipped=1)
    assert (said, words_of(path)) == (["Skipped 'b': Too long."], [["flood"], ["quake"], ["flood"]])


def test_a_date_that_format_1_took_unread_is_read_or_else_kept(send, path):
    memory, seen = open_memory(path), []
    for name, date in (("a", "1 May 2024"), ("b", "last week")):
        memory.link(with_date_as_spelt(detected(name, "quake"), date))
    reannotate(path, lambda batch: seen.extend(d.date for d in batch) or reader({"quake"})(batch))
    assert seen == ["2024-05-01", None]
    assert [document.date for document, _ in read_documents(path)] == ["2024-05-01", "last week"]


def test_writers_go_on_beside_it(send, store, path):
    for name in "abc":
        send(name, f"quake flood {name}", ["quake"])

    def read(documents):
        if len(documents) == 3:
            store.delete("a")
            send("b", "fire flood", ["fire"])
        return reader(["quake", "flood"])(documents)

    assert reannotate(path, read) == Tally(read=1)
    assert words_of(path) == [["quake", "flood"], ["fire"]]
    assert send("d", "flood") == (linked(path)["c"][1][1],)


def test_a_writer_searches_by_the_renewed_words(send, path):
    (quake,) = send("a", "quake")
    send("b", "fire")
    read = reader(["quake"])
    reannotate(path, lambda documents: [replace(r, terms={"tremor": 1}) for r in read(documents)])
    found = open_memory(path).neighbours(arrival("c", "tremor").record)
    assert [ids_of(each) for each in found] == [()]
    assert send("c", "quake") != (quake,)


@pytest.mark.parametrize("block", [3, 100])
def test_a_refinement_leaves_what_is_reannotated_meanwhile(send, store, path, monkeypatch, block):
    for name in "abc":
        send(name, f"quake flood {name}", ["quake"])
    resolve = Resolver.resolve_whole

    def interrupted(*arguments, **keywords):
        reannotate(path, reader(["quake", "flood"]))
        return resolve(*arguments, **keywords)

    monkeypatch.setattr(proposal, "BLOCK_MENTIONS", block)
    monkeypatch.setattr(Resolver, "resolve_whole", interrupted)
    store._resolver = Resolver(model=Scripted("HL"), story_threshold=0, seed=0)
    store.refine()
    assert [len(event.documents) for event in store.find()] == [3, 3]


def reannotate_until_killed(path, words):
    def renew_or_die(db, new, *arguments):
        db.execute("PRAGMA cache_size = 1")
        is_done = renewal.renew_document(db, new, *arguments)
        if new.serial == 4:
            os.kill(os.getpid(), signal.SIGKILL)
        return is_done

    reannotation.renew_document = renew_or_die
    reannotate(path, reader(words))


def test_a_killed_run_is_resumed_and_ends_as_an_unbroken_one(send, path, tmp_path, monkeypatch):
    monkeypatch.setattr(reannotation, "_BATCH_CHARACTERS", 30)
    for number in range(6):
        send(str(number), f"quake flood table w{number}", ["quake", "table"])
    words, unbroken = ["quake", "flood", "w3", "w4"], tmp_path / "unbroken.db"
    with closing(sqlite3.connect(path)) as db, closing(sqlite3.connect(unbroken)) as copy:
        db.backup(copy)
    reannotate(unbroken, reader(words))
    fork = multiprocessing.get_context("fork")
    process = fork.Process(target=reannotate_until_killed, args=(path, words))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert reannotate(path, reader(words)) == Tally(read=4)
    assert dump(path) == dump(unbroken)


WORDS = st.lists(st.sampled_from("pqrs"), max_size=4)
STEPS = st.tuples(st.sampled_from([*"abc", None]), WORDS.map(" ".join), WORDS)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(STEPS, min_size=4, max_size=10))
def test_ids_resolve_and_the_changes_keep_a_copy_current(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("store") / "events.db"
    memory, store = open_memory(path), EventStore(path)
    handed_out, copy, cursor = set(), {}, 0
    for number, (doc_id, text, words) in enumerate(steps):
        before = dict(copy)
        if doc_id:
            handed_out.update(ids_of(memory.link(detected(doc_id, text, words))))
        else:
            reannotate(path, reader(words, who=text), str(number))
        for change in store.changes(cursor):
            cursor, copy[change.event] = change.cursor, store.event(change.event)
            assert doc_id or copy[change.event] != before.get(change.event)
        copy = {name: event for name, event in copy.items() if event}
        assert copy == {event.id: event for event in store.find()}
        assert {store.fate(event).current for event in handed_out} <= {None, *copy}


def test_the_command_renews_a_store_of_format_1(eventcoref, tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "stored" / "store-format-1", tmp_path / "store")
    path = folder / "events.db"

    def ask(*command):
        status, out, err = eventcoref(*command, "--store", path)
        assert status == 0, err
        return list(map(json.loads, out.splitlines())), err

    # As if an older detector had missed a mention.
    text = "Orlan agreed to buy Tessaro."
    feed = folder / "feed.jsonl"
    feed.write_text(json.dumps({"id": "x", "text": text, "mentions": [{"start": 16, "end": 19}]}))
    ask("stream", feed)
    forget_origins(path)
    (old,), _ = ask("provenance")
    assert (old["annotator"], old["mentions"]) == (None, "unknown")
    before = linked(path)
    assert f"Read {len(before)} documents again." in ask("reannotate")[1]
    after = linked(path)
    assert list(after) == list(before)
    assert set(before["wire-1"]) <= set(after["wire-1"])
    assert ask("provenance", "--document", "wire-1")[0][0]["mentions"] == "detected"
    assert (after["x"][0][0], after["x"][1:]) == ("agreed", before["x"])
    ask("lookup", *(event for mentions in before.values() for _, event, _ in mentions))
    assert all(line["annotator"] for line in ask("provenance")[0])
    assert "Read 0 documents again." in ask("reannotate")[1]
    # A stream and this command are one annotator.
    (folder / "new.txt").write_text("A storm closed the port.")
    ask("stream", folder / "new.txt")
    assert "Read 0 documents again." in ask("reannotate")[1]


def test_the_command_keeps_mentions_without_a_detector_and_checks_the_model(eventcoref, tmp_path):
    path, feed = tmp_path / "events.db", tmp_path / "feed.jsonl"
    feed.write_text(json.dumps({"text": "Die Erde bebte.", "mentions": [{"start": 9, "end": 14}]}))
    assert eventcoref("stream", feed, "--store", path, "--pipeline", "blank:de")[0] == 0
    forget_origins(path)
    before = linked(path)
    status, _, err = eventcoref("reannotate", "--store", path, "--model", "links")
    assert (status, "was filled by the model hdp-1f" in err) == (1, True)
    status, _, err = eventcoref("reannotate", "--store", path, "--pipeline", "blank:de", "-q")
    assert (status, err) == (0, "The stored mentions of 1 document were kept, not detected.\n")
    assert linked(path) == before
    status, _, err = eventcoref("reannotate", "--store", path)
    assert (status, "annotated by de_pipeline" in err) == (1, True)
