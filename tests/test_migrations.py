"""Older stores are brought to the current format, and records can gain fields."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
import tracemalloc
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import pytest
from conftest import ROOT
from store_data import arrival, dump, open_memory

from spacy_eventcoref import DocumentRecord, EventCorefError, EventStore, MentionRecord
from spacy_eventcoref.coref.resolver import version_of
from spacy_eventcoref.facts import Interval, Party
from spacy_eventcoref.io.packing import pack, unpack, unpack_record
from spacy_eventcoref.store import migrations
from spacy_eventcoref.store.database import Database
from spacy_eventcoref.store.store import read_documents
from spacy_eventcoref.store.versions import load_version

OLD = ROOT / "tests" / "stored" / "store-format-1" / "events.db"
SEARCH = "Rescuers searched Otaru after the earthquake that struck Hokkaido."
FORK = multiprocessing.get_context("fork")


@pytest.fixture
def path(tmp_path):
    return tmp_path.joinpath(shutil.copy(OLD, tmp_path))


@pytest.fixture
def migrated(tmp_path):
    path = shutil.copy(OLD, tmp_path / "migrated.db")
    EventStore(path).close()
    return path


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def test_a_migrated_store_has_the_schema_of_a_new_one(migrated, tmp_path):
    open_memory(tmp_path / "new.db")
    for query in ("SELECT name, sql FROM sqlite_master ORDER BY name", "PRAGMA user_version"):
        assert sql(migrated, query) == sql(tmp_path / "new.db", query)
    assert sql(migrated, "PRAGMA user_version") == [(2,)]


def test_every_record_is_whole(path):
    old = [unpack(data, list) for (data,) in sql(path, "SELECT record FROM documents")]
    records = [resolved.record for _, resolved in read_documents(path)]
    assert [(version_of(r),) for r in records] == sql(path, "SELECT +version FROM documents")
    for record, (digest, date, terms, mentions, bags) in zip(records, old, strict=True):
        assert (record.digest, record.date, record.terms) == (digest, date, terms)
        assert {name: list(bag) for name, bag in record.bags.items()} == bags
        for m, (*plain, arguments, bags) in zip(record.mentions, mentions, strict=True):
            assert [m.start, m.end, m.text, m.label, m.features] == plain
            assert {role: [a.start, a.end, a.text] for role, a in m.arguments.items()} == arguments
            assert {name: list(bag) for name, bag in m.bags.items()} == bags
    assert any(m.arguments and m.bags for record in records for m in record.mentions)


def open_and_die(path):
    def die(db):
        # With a tiny cache, the unfinished transaction reaches the disk.
        db.execute("PRAGMA cache_size = 1")
        migrations._name_record_fields(db)
        os.kill(os.getpid(), signal.SIGKILL)

    migrations.MIGRATIONS[2][1] = die
    EventStore(path)


def test_a_kill_during_a_migration_leaves_the_old_store(path, migrated):
    before = dump(path)
    process = FORK.Process(target=open_and_die, args=(path,))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert os.path.getsize(f"{path}-wal") > 0
    assert (dump(path), sql(path, "PRAGMA user_version")) == (before, [(1,)])
    EventStore(path).close()
    assert dump(path) == dump(migrated)


def open_with_others(path, barrier):
    upgrade = Database._upgrade

    def wait_and_upgrade(*arguments):
        # By now each has seen format 1.
        barrier.wait(60)
        upgrade(*arguments)

    Database._upgrade = wait_and_upgrade
    EventStore(path).close()


def test_processes_may_open_an_old_store_at_once(path, migrated):
    barrier = FORK.Barrier(3)
    processes = [FORK.Process(target=open_with_others, args=(path, barrier)) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert ([process.exitcode for process in processes], dump(path)) == ([0] * 3, dump(migrated))


def test_a_migration_holds_one_record_at_a_time(path):
    record = pack(("digest", None, {os.urandom(50_000).hex(): 1}, [], {}))
    sql(
        path,
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
        INSERT INTO documents (id, version, story, terms, record, text)
        SELECT i, '', '', '', ?, '' FROM n""",
        record,
    )
    tracemalloc.start()
    EventStore(path).close()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30 * len(record)


def fail_as_a_full_disk(db):
    raise sqlite3.OperationalError("database or disk is full")


def test_a_migration_that_fails_says_why_and_changes_nothing(path, monkeypatch):
    sql(path, "UPDATE documents SET record = zeroblob(9) WHERE id = 'wire-5'")
    before = dump(path)
    with pytest.raises(EventCorefError, match=r"is damaged .* Restore it"):
        EventStore(path)
    steps = [migrations.MIGRATIONS[2][0], fail_as_a_full_disk]
    monkeypatch.setitem(migrations.MIGRATIONS, 2, steps)
    with pytest.raises(EventCorefError, match=r"upgraded from format 1 to 2 .* free space"):
        EventStore(path)
    assert dump(path) == before


@pytest.mark.parametrize(
    ("doc_id", "date", "text", "answered"),
    [
        ("wire-6", "2024-05-11", SEARCH, ["searched", "earthquake", "struck"]),
        # It was replaced, and its one mention began an event.
        ("wire-3", "2024-05-07", "Shares of Quillon fell in Toronto.", ["fell"]),
        ("wire-3", "2024-05-08", "Shares of Quillon fell in Toronto.", None),
        ("wire-3", "2024-05-07", "Shares of Quillon fell in Ottawa.", None),
    ],
)
def test_format_1_knows_its_texts_whatever_is_detected_now(path, doc_id, date, text, answered):
    every_word = arrival(doc_id, text, date)
    with Database(path).transaction() as db:
        found = load_version(db, every_word._replace(is_detected=True))
        assert load_version(db, every_word) is None
    assert (found and [mention.text for mention, _ in found.linked_mentions()]) == answered


@dataclass(frozen=True, slots=True)
class LaterMention(MentionRecord):
    later_parties: tuple[Party, ...] = ()
    later_time: Interval | None = None


@dataclass(frozen=True, slots=True)
class LaterRecord(DocumentRecord):
    mentions: tuple[LaterMention, ...]


def test_a_field_with_a_default_is_all_that_a_record_needs_to_grow():
    old = unpack(pack(arrival("a", "quake", who="Zoë").record), LaterRecord)
    (mention,) = old.mentions
    assert (mention.text, mention.later_parties, mention.later_time) == ("quake", (), None)
    time = Interval("2024-05-01", None, "2024", "stated", start=3, end=7)
    mention = replace(mention, later_parties=(Party("buyer", "Zoë", "p1"),), later_time=time)
    new = replace(old, mentions=(mention,))
    assert unpack(pack(new), LaterRecord) == new


def test_a_record_takes_numpy_values_and_subclasses_of_str():
    own = type("Own", (str,), {})
    record = DocumentRecord(own("digest"), np.str_("2024"), {np.str_("quake"): np.int64(2)}, ())
    assert unpack_record(pack(record)) == DocumentRecord("digest", "2024", {"quake": 2}, ())
