"""A store's file under locks, damage, limits on its size, and in a read-only folder."""

import multiprocessing
import os
import resource
import shutil
import signal
import sqlite3
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from conftest import ROOT
from store_data import arrival, open_memory

from spacy_eventcoref import (
    BadInputError,
    BusyError,
    DamagedError,
    EventCorefError,
    EventStore,
    EventStream,
    NoSpaceError,
    NotFoundError,
)
from spacy_eventcoref.store import database
from spacy_eventcoref.store.store import read_documents

OLD = ROOT / "tests" / "stored" / "store-format-1" / "events.db"
NOBODY = 65534


@pytest.fixture
def path():
    """A closed store of three documents, in a folder that any user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        memory = open_memory(Path(folder, "events.db"))
        for name in "abc":
            memory.link(arrival(name, f"quake {name}" + " ." * 5000))
        memory.database.close()
        yield memory.database.path


def in_a_child(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def test_a_program_can_tell_errors_apart(path, eventcoref):
    store = EventStore(path)
    missing = path.with_name("other.db")
    for call in (lambda: store.event("e0"), lambda: store.delete("z"), lambda: EventStore(missing)):
        with pytest.raises(NotFoundError):
            call()
    for query in ({"date": "May"}, {"word": "*"}, {"limit": -1}):
        with pytest.raises(BadInputError):
            store.find(**query)
    stream = EventStream()
    for document in (7, {"text": "A fire.", "date": "soon"}, {"id": "a"}):
        with pytest.raises(BadInputError):
            stream.send(document)


def test_a_wait_for_the_lock_has_a_limit(path, eventcoref):
    store = EventStore(path, timeout=0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BusyError, match=r"after 0\.05 s"):
            store.delete("a")
        assert "still locked" in eventcoref("delete", "--store", path, "--timeout", 0, "a")[2]
        assert len(store) == 3
    with store._database.transaction(), ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(len, store).exception(), BusyError)
    store.delete("a")
    assert len(store) == 2


def read_all(path):
    with EventStore(path) as store:
        found = store.find(), store.find(word="quake"), store.changes(), store.provenance()
    return *found, list(read_documents(path))


def test_a_zeroed_page_is_reported_as_damage_or_was_not_needed(path):
    whole, right, damaged = path.read_bytes(), read_all(path), 0
    for start in range(0, len(whole), 4096):
        path.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        try:
            assert read_all(path) == right
        except DamagedError as error:
            damaged += "Restore it" in str(error)
    assert damaged > 10


def delete_under_a_limit(path, limit):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    with pytest.raises(NoSpaceError) as raised:
        EventStore(path).delete("c")
    return str(raised.value)


def test_a_deletion_without_room_says_whether_it_happened(path):
    memory = open_memory(path)
    memory.link(arrival("c", "storm"))
    memory.link(arrival("large", "fire" + " ." * 500_000))
    memory.link(arrival("c", "flood"))
    memory.database.close()
    assert "Nothing was deleted" in in_a_child(delete_under_a_limit, path, 33_000)
    assert len(read_all(path)[-1]) == 4
    assert "were deleted" in in_a_child(delete_under_a_limit, path, 500_000)
    assert len(read_all(path)[-1]) == 3


def test_only_a_writer_that_holds_the_lock_checkpoints(path, monkeypatch):
    """Before 3.51.3, SQLite can lose a commit that coincides with a checkpoint."""
    monkeypatch.setattr(database, "_LOG_BYTES", 100_000)
    monkeypatch.setattr(database, "_SETTINGS", (*database._SETTINGS, "journal_size_limit = 100000"))
    memory, locked, when_free = open_memory(path), [], database.Database._when_free

    def spy(self, db, statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("BEGIN IMMEDIATE")
                locked.append(statement)
        return when_free(self, db, statement)

    monkeypatch.setattr(database.Database, "_when_free", spy)
    for number in range(30):
        memory.link(arrival(str(number), f"quake w{number}"))
        assert os.path.getsize(f"{path}-wal") < 300_000
    with memory.database.transaction() as db:
        assert db.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    before = len(locked)
    EventStore(path).delete("a")
    assert 5 < before < len(locked)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, which becomes another user meanwhile."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.mark.parametrize("files", ["closed", "format 1", "log", "log and index"])
def test_a_store_in_a_read_only_folder_can_be_read(path, files):
    folder = path.with_name("shelf")
    folder.mkdir()
    path.parent.chmod(0o755)
    source = Path(shutil.copy(OLD, path.with_name("old.db"))) if files == "format 1" else path
    if "log" in files:
        memory = open_memory(path)
        memory.link(arrival("d", "quake flood"))
    for ending in ("", "-wal", "-shm")[: {"log": 2, "log and index": 3}.get(files, 1)]:
        shutil.copy(f"{source}{ending}", folder / f"events.db{ending}")
    right, before = read_all(source), {file: file.read_bytes() for file in folder.iterdir()}
    with read_only(folder):
        assert read_all(folder / "events.db") == right
        with pytest.raises(EventCorefError, match="can only be read"):
            EventStore(folder / "events.db").delete("a")
    unchanged = [file for file in folder.iterdir() if file.read_bytes() == before[file]]
    assert folder / "events.db" in unchanged


def test_a_reader_without_rights_notices_a_writer(path):
    with read_only(path.parent):
        store = EventStore(path)
        assert len(store) == 3
    open_memory(path).link(arrival("d", "fire"))
    with read_only(path.parent):
        assert len(store) == 4


@pytest.mark.parametrize("command", ["export", "train", "resolve"])
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_no_output_takes_the_place_of_a_store_or_its_log(eventcoref, path, command, ending):
    link = path.with_name("link.db")
    link.symlink_to(path)
    before, inputs = path.read_bytes(), [ROOT / "examples" / "week.jsonl"] * (command == "resolve")
    status, _, err = eventcoref(command, *inputs, "--store", link, "-o", f"{path}{ending}")
    assert status and ("another output" if ending else "both input and output") in err
    assert path.read_bytes() == before and not Path(f"{path}-wal").exists()
