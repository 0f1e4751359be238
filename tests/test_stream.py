"""Streams with the real pipeline: from Python, from the command line, and in real processes."""

import gc
import io
import json
import multiprocessing
import pickle
import signal
import sqlite3
import subprocess
import sys
import time
import weakref
from contextlib import closing

import pytest
import spacy
from conftest import ROOT, mention

from spacy_eventcoref import EventCorefError, EventStore
from spacy_eventcoref.coref.registry import MODELS
from spacy_eventcoref.io.tables import DATA
from spacy_eventcoref.store.store import read_documents

DEAL = ["Norvale agreed to buy Quillon for $4 billion.", "Norvale bought Quillon for $4 billion."]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.db"


@pytest.fixture(scope="module")
def lines(news):
    return [json.dumps({"id": name, "text": text}) + "\n" for name, text in news.items()]


@pytest.fixture
def stream(eventcoref, monkeypatch, path):
    """Feed lines to the command in this process. Returns its status, answers and stderr."""

    def feed(lines, *options, store=path):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(lines).encode())))
        status, out, err = eventcoref("stream", "--store", store, *options)
        return status, list(map(json.loads, out.splitlines())), err

    return feed


@pytest.fixture
def start(path):
    """Start the command in a process of its own, after some lines of Python."""
    processes = []

    def start_one(prelude=""):
        program = f"from spacy_eventcoref.cli import main\n{prelude}\nmain()"
        command = [sys.executable, "-c", program, "stream", "--store", path]
        processes.append(subprocess.Popen(command, text=True, bufsize=1, **PIPES))
        return processes[-1]

    yield start_one
    for process in processes:
        process.kill()
        process.wait()


def events(answer):
    return [mention["event"] for mention in answer["mentions"]]


def ids(doc):
    return [span._.event_id for span in doc.spans["events"]]


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return {
        document.id: [link.event_id for _, link in resolved.linked_mentions()]
        for document, resolved in read_documents(path)
    }


def test_a_store_links_as_the_process_does_and_outlives_it(make_nlp, news, path):
    texts = list(news.values())
    wanted = list(map(ids, make_nlp().pipe(texts)))
    found = []
    for part, batch_size in ((texts[:2], 1), (texts[2:], 50)):
        nlp = make_nlp(event_coref={"store": str(path)})
        found += map(ids, nlp.pipe(part, batch_size=batch_size))
    assert found == wanted
    assert len(nlp.get_pipe("event_coref").store) == len(texts)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_streams_and_refines(make_nlp, news, path, model):
    nlp = make_nlp(event_coref={"store": str(path), "model": model})
    first, second = (mention(nlp(news[f"quake-north-{n}"]), "struck") for n in (1, 2))
    assert (first._.event_is_new, second._.event_is_new) == (True, False)
    with EventStore(path) as store:
        store.refine()
        assert store.event(first._.event_id) == store.event(second._.event_id)


def test_resolve_with_a_store_keeps_its_ids_valid(make_nlp, news, path):
    nlp = make_nlp(event_coref={"store": str(path)})
    coref, docs = nlp.get_pipe("event_coref"), list(nlp.pipe(news.values()))
    handed_out = {event for doc in docs for event in ids(doc)}
    found = coref.resolve(docs)
    assert {e.id: e for e in found} == {e.id: e for e in coref.store.find()}
    assert {coref.store.fate(event).current for event in handed_out} <= {e.id for e in found}
    assert coref.explain(*(mention(doc, "struck") for doc in docs[5:7])).linked


def test_the_components_read_no_document_ahead(nlp):
    read = []
    docs = nlp.pipe((read.append(text) or text for text in DEAL), batch_size=1)
    assert (all(ids(next(docs))), read) == (True, DEAL[:1])


@pytest.mark.parametrize("with_store", [False, True])
def test_memory_zones_change_nothing_and_no_doc_is_kept(make_nlp, path, with_store):
    texts = [text.replace("Quillon", f"Zonewright{with_store}") for text in DEAL]
    nlp = make_nlp(event_coref={"store": str(path) if with_store else None})
    found = []
    for text in texts:
        with nlp.memory_zone():
            found.append(ids(nlp(text)))
    assert f"Zonewright{with_store}" not in nlp.vocab.strings
    doc = weakref.ref(nlp(DEAL[0]))
    gc.collect()
    assert doc() is None
    assert found == list(map(ids, make_nlp().pipe(texts)))


def test_a_saved_or_pickled_pipeline_finds_its_store(make_nlp, path, tmp_path):
    nlp = make_nlp(event_coref={"store": str(path)})
    wanted = mention(nlp(DEAL[0]), "buy")._.event_id
    nlp.to_disk(tmp_path / "pipeline")
    for copy in (spacy.load(tmp_path / "pipeline"), pickle.loads(pickle.dumps(nlp))):
        assert mention(copy(DEAL[1]), "bought")._.event_id == wanted


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("with_store", [False, True])
def test_worker_processes_agree_or_say_what_to_do(
    make_nlp, path, monkeypatch, capfd, method, with_store
):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    # A forked worker would otherwise add its warning to its copy of pytest's list.
    monkeypatch.setattr("warnings._showwarnmsg_impl", lambda m: print(m, file=sys.__stderr__))
    nlp = make_nlp(event_coref={"store": str(path) if with_store else None})
    nlp("A storm closed the port.")
    first, second = nlp.pipe(DEAL, n_process=2, batch_size=1)
    assert ("leaves documents unlinked" in capfd.readouterr().err) != with_store
    if with_store:
        assert len(stored(path)) == 3
    else:
        assert set(ids(first) + ids(second)) == {None}
        first, second = map(nlp.get_pipe("event_coref"), (first, second))
    assert mention(first, "buy")._.event_id == mention(second, "bought")._.event_id is not None


def test_the_commands_on_a_store(stream, eventcoref, lines, path):
    def ask(*command):
        status, out, _ = eventcoref(*command, "--store", path)
        assert status == 0
        return list(map(json.loads, out.splitlines()))

    status, answers, _ = stream(lines)
    assert (status, list(map(events, ask("export")))) == (0, list(map(events, answers)))
    assert {e["id"] for e in ask("find", "--document", "museum-1")} == set(events(answers[3]))
    ask("refine")
    (deal,) = ask("find", "--word", "buy", "--participant", "quillon", "--limit", "1")
    assert deal["documents"] == ["chip-deal-1", "chip-deal-2", "chip-deal-3"]
    cursor = ask("changes")[-1]["cursor"]
    ask("delete", *deal["documents"])
    kinds = {change["event"]: change["kind"] for change in ask("changes", "--since", cursor)}
    assert (kinds[deal["id"]], set(kinds.values()) <= {"removed", "revised"}) == ("removed", True)
    (fate,) = ask("lookup", deal["id"])
    assert (fate["status"], fate["event"]) == ("removed", None)
    before = path.read_bytes()
    with EventStore(path):
        for own in (path, f"{path}-wal"):
            assert eventcoref("export", "--store", path, "-o", own)[0] == 1
    assert path.read_bytes() == before


def test_resolve_and_export_write_the_page(stream, eventcoref, path, tmp_path):
    feed, page = ROOT / "examples" / "feed.jsonl", tmp_path / "report.html"
    stream([], feed)
    for command in (["resolve", feed], ["export", "--store", path]):
        status, out, _ = eventcoref(*command, "--html", page)
        found = {event for line in out.splitlines() for event in events(json.loads(line))}
        html = page.read_text("utf-8")
        assert (status, len(found) > 5, "Soldiers rescued eleven" in html) == (0, True, True)
        assert all(event in html for event in found)
        page.unlink()
        status, _, err = eventcoref(*command, "--html", page, "-o", page, "--format", "jsonl")
        assert (status, "the other output goes there" in err, page.exists()) == (1, True, False)


@pytest.mark.parametrize(("options", "answered"), [((), 2), (("--strict",), 1)])
def test_a_bad_line_is_reported_and_skipped(stream, lines, options, answered):
    status, answers, err = stream([lines[0], "\n", '{"text": 5}\n', lines[1]], *options)
    assert (status, len(answers), "stdin, line 3: " in err) == (1, answered, True)


def test_files_of_any_kind_go_into_a_store(stream, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "monday/a.txt": DEAL[0],
        "tuesday/a.txt": DEAL[1],
        "tuesday/b.csv": "id,text\nlost,It fell.\nlost,It rose.\n",
        "tuesday/c.csv": "id;text\nrow;It fell.\n",
        "tuesday/d.jsonl": '{"id": 1, "text": "It sank."}\n{"id"\n{"id": 1, "text": "It rose."}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert stream([], "monday", "wednesday")[:2] == (1, [])
    _, (first,), _ = stream([], "monday")
    status, answers, err = stream([], "tuesday")
    assert [answer["id"] for answer in answers] == ["tuesday/a.txt", "row", "1", "1"]
    assert events(first)[-1] == events(answers[0])[0]
    assert (status, "b.csv, line 3: " in err, "d.jsonl, line 2: " in err) == (1, True, True)
    assert list(stored(path)) == ["monday/a.txt", "tuesday/a.txt", "row", "1"]


def test_a_store_finds_its_weights_from_any_folder_and_they_may_move(
    stream, eventcoref, lines, path, tmp_path, monkeypatch
):
    def send(line, weights):
        return stream([line], "--model", "links", "--set", f"weights={weights}")[0]

    (tmp_path / "elsewhere").mkdir()
    own = tmp_path / "own.gz"
    own.write_bytes((DATA / "links.msgpack.gz").read_bytes())
    monkeypatch.chdir(tmp_path)
    assert send(lines[0], "own.gz") == 0
    monkeypatch.chdir("elsewhere")
    assert eventcoref("refine", "--store", path)[0] == 0
    own.rename("own.gz")
    assert (send(lines[1], "own.gz"), send(lines[2], DATA / "links.msgpack.gz")) == (0, 1)
    assert stream(lines[2:3], "--memory-size", 10**30)[0] == 0


def test_a_store_knows_its_model_and_refuses_another(stream, make_nlp, lines, path):
    assert stream(lines[:1], "--model", "hdp-flat", "--set", "features=full")[0] == 0
    before = path.read_bytes()
    status, _, err = stream(lines[1:2], "--model", "hdp-flat")
    assert (status, 'the model hdp-flat with {"features": "full"}' in err) == (1, True)
    with pytest.raises(EventCorefError, match="and this is links"):
        make_nlp(event_coref={"store": str(path)})
    assert path.read_bytes() == before
    assert stream(lines[1:2])[0] == 0


def test_a_config_block_and_a_name_are_the_same_model(make_nlp, path):
    block = {"@misc": MODELS["links"], "threshold": 0.5}
    docs = [
        make_nlp(event_coref={"store": str(path), "model": model})(text)
        for model, text in zip(("links", block), DEAL, strict=True)
    ]
    assert mention(docs[0], "buy")._.event_id == mention(docs[1], "bought")._.event_id


DIE_BEFORE_COMMIT = """
import os, spacy_eventcoref.store.stream as module
put = module.put_document
def put_and_die(db, *arguments):
    # With a tiny cache, the unfinished transaction reaches the disk.
    db.execute("PRAGMA cache_size = 1")
    put(db, *arguments)
    os.kill(os.getpid(), 9)
module.put_document = put_and_die
"""
FILL_THE_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))"


@pytest.mark.slow
def test_no_crash_loses_an_answer_and_a_replay_ends_as_an_unbroken_run(
    start, stream, lines, path, tmp_path
):
    revised = json.dumps({"id": "chip-deal-1", "text": DEAL[0]}) + "\n"
    lines = [*lines, revised]
    stream(lines, store=tmp_path / "unbroken.db")

    def check(out):
        answered = {a["id"]: events(a) for a in map(json.loads, out.splitlines())}
        assert answered.items() <= stored(path).items()
        return len(answered)

    full = start(FILL_THE_DISK)
    out, err = full.communicate("".join(lines), timeout=300)
    assert (full.returncode, "free space" in err, "Traceback" in err) == (1, True, False)
    assert 0 < (count := check(out)) == len(stored(path)) < 7

    dying = start(DIE_BEFORE_COMMIT)
    out, _ = dying.communicate("".join(lines), timeout=300)
    assert (dying.returncode, check(out), len(stored(path))) == (-signal.SIGKILL, count, count)

    # Each answer must come while the pipe stays open.
    killed, out = start(), ""
    for line in lines[:7]:
        killed.stdin.write(line)
        out += killed.stdout.readline()
    killed.stdin.write(lines[7])
    time.sleep(0.05)
    killed.kill()
    killed.wait()
    assert check(out) == 7

    for _ in range(2):
        assert stream(lines)[0] == 0
        assert stored(path) == stored(tmp_path / "unbroken.db")


@pytest.mark.slow
def test_two_writers_agree_on_ids(start, lines, path):
    writers, dated = [start(), start()], {"date": "2024-05-07"}
    for number, line in enumerate(lines):
        for name, writer in zip("ab", writers, strict=True):
            writer.stdin.write(
                json.dumps(json.loads(line) | dated | {"id": f"{name}{number}"}) + "\n"
            )
        first, second = (json.loads(writer.stdout.readline()) for writer in writers)
        assert events(first) == events(second) == stored(path)[f"a{number}"]
        assert not any(
            a["new"] and b["new"]
            for a, b in zip(first["mentions"], second["mentions"], strict=True)
        )
    assert [writer.communicate() for writer in writers] == [("", "")] * 2
