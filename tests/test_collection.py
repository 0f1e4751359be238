import gzip
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import NEWS

from spacy_eventcoref import EventCorefError, resolve_documents
from spacy_eventcoref.coref.blocks import plan_around_boilerplate, plan_blocks
from spacy_eventcoref.coref.resolver import sketch_of
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.inputs import iterate_inputs, read_inputs
from spacy_eventcoref.formats.json_output import format_document
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.run import cluster, driver, reading, tasks
from spacy_eventcoref.run.recipe import Recipe

# A process with DOOMED set dies in its second task, when it has answered the first.
DYING = """
import os, signal, spacy

@spacy.registry.misc("dying.v1")
def make():
    texts = set()

    def feature(span, arguments):
        texts.add(span.doc.text)
        if len(texts) == 2 and os.environ.get("DOOMED", str(os.getpid())) != str(os.getpid()):
            os.kill(os.getpid(), signal.SIGKILL)

    return feature
"""
GIVEN = {"text": "Beben in Peru", "mentions": [{"start": 0, "end": 5}]}


@pytest.fixture
def in_small_pieces(monkeypatch):
    """A task for each document, and several blocks."""

    def plan(sketches, _, load, **options):
        blocks = plan_around_boilerplate(sketches, 30, load, **options)
        assert len(blocks) > 2
        return blocks

    monkeypatch.setattr(reading, "_TASK_BYTES", 1)
    monkeypatch.setattr(driver, "_TASK_CHARACTERS", 1)
    monkeypatch.setattr(driver, "plan_around_boilerplate", plan)


@pytest.fixture
def dying(tmp_path):
    (tmp_path / "dying.py").write_text(DYING)
    return "--code", tmp_path / "dying.py", "--feature", "DIE=dying.v1"


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, **environment):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command += ["--scheduler-file", tmp_path / "scheduler.json"]
            process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_process(
    eventcoref, in_small_pieces, dask, dying, tmp_path, news
):
    from distributed import Client

    scheduler = dask("scheduler", "--port", "0")
    worker = ("worker", "--no-nanny", "--nthreads")
    doomed, survivor = dask(*worker, "1", DOOMED="0"), dask(*worker, "2")
    expected = eventcoref("resolve", NEWS, "-q")
    with Client(scheduler_file=tmp_path / "scheduler.json", timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
        address = client.scheduler.address

    assert eventcoref("resolve", NEWS, "-q", "--scheduler", address, *dying) == expected
    assert (doomed.wait(60), survivor.poll()) == (-signal.SIGKILL, None)

    def documents():
        return ({"id": f"{name}.txt", "text": text} for name, text in news.items())

    found = resolve_documents(documents(), scheduler=address)
    assert list(found) == list(map(json.loads, expected[1].splitlines()))

    def documents_until_the_scheduler_dies():
        yield from documents()
        scheduler.kill()

    with pytest.raises(EventCorefError, match=f"Lost the Dask scheduler at {address}"):
        resolve_documents(documents_until_the_scheduler_dies(), scheduler=address)


@pytest.mark.parametrize("listens", [False, True])
def test_a_deaf_or_silent_scheduler_is_named_before_any_input_is_read(
    eventcoref, monkeypatch, listens
):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as peer:
        peer.bind(("127.0.0.1", 0))
        if listens:
            peer.listen()
        address = f"tcp://127.0.0.1:{peer.getsockname()[1]}"
        status, _, err = eventcoref("resolve", "missing.txt", "--scheduler", address)
    assert status == 1
    assert err.startswith(f"Error: Cannot reach a Dask scheduler at '{address}'")


def test_a_full_temporary_folder_is_named(monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", partial(open, "/dev/full", "r+b"))
    with pytest.raises(EventCorefError, match="name another folder in TMPDIR"):
        resolve_documents([GIVEN], pipeline="blank:de")


def test_a_fork_during_another_threads_task_does_not_hang():
    with tasks._lock:
        assert len(list(resolve_documents([GIVEN], pipeline="blank:de", workers=2))) == 1


def test_a_programs_values_are_read_as_a_files():
    documents = [{**GIVEN, "id": np.int64(n), "date": f"{n}/04/2024", 0: ""} for n in (3, 25)]
    found = resolve_documents(documents, pipeline="blank:de")
    assert [(d["id"], d["date"]) for d in found] == [("3", "2024-04-03"), ("25", "2024-04-25")]
    (found,) = resolve_documents(iter(documents[:1]), pipeline="blank:de", date_order="mdy")
    assert found["date"] == "2024-03-04"


@pytest.mark.parametrize("model", ["links", "hdp-flat"])
def test_local_workers_give_the_result_of_one_process(eventcoref, in_small_pieces, model):
    command = ("resolve", NEWS, "-q", "--model", model, "--seed", 3)
    status, out, _ = eventcoref(*command, "--workers", 2)
    assert (status, len(out.splitlines())) == (0, 9)
    assert out == eventcoref(*command)[1]


def test_a_local_worker_that_dies_leaves_no_output(eventcoref, dying, monkeypatch, tmp_path):
    monkeypatch.setenv("DOOMED", str(os.getpid()))
    status, _, err = eventcoref("resolve", NEWS, "-o", tmp_path / "out", "--workers", 2, *dying)
    assert (status, (tmp_path / "out").exists()) == (1, False)
    assert "A worker process died" in err


def test_a_users_own_error_in_a_worker_is_one_message(eventcoref, dying, tmp_path):
    # It makes an error's cause be pickled with it.
    pytest.importorskip("distributed")
    raising = DYING.replace("texts.add(span.doc.text)", "raise type('Own', (Exception,), {})('no')")
    (tmp_path / "dying.py").write_text(raising)
    status, _, err = eventcoref("resolve", NEWS, "-q", "--workers", 2, *dying)
    assert status == 1
    assert re.fullmatch(r"Error: The custom feature DIE failed on '\w+': Own\('no'\)", err)


def test_a_worker_with_another_version_is_refused():
    run = tasks.Run(Recipe("blank:de"), "token", "spacy-eventcoref 0.0.0")
    with pytest.raises(EventCorefError, match=r"this machine has spacy-eventcoref 0\.0\.0"):
        tasks.annotate(run, [])


def test_a_pipeline_that_is_loaded_afresh_changes_nothing(monkeypatch):
    def resolve():
        return list(resolve_documents([GIVEN, GIVEN], pipeline="blank:de"))

    expected = resolve()
    monkeypatch.setattr(tasks, "_MOST_WORDS", 0)
    assert resolve() == expected
    assert not tasks._jobs


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ("A text.", {}, "Put this one in a list"),
        (None, {}, "takes texts or dicts"),
        (pd.DataFrame({"text": ["A text."]}), {}, "only its column names"),
        ([], {"seed": 1.5}, "Give a whole number"),
        ([], {"date_order": "ymd"}, 'Give "dmy" or "mdy"'),
        ([GIVEN, 7], {}, "documents, entry 2: expected a string"),
        ([{**GIVEN, "id": "a"}] * 2, {}, "the id 'a' is taken by documents, entry 1"),
        ([], {"workers": 0}, "Give 1 or more"),
        ([], {"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both"),
        ([], {"settings": {"threshold": 0.5}}, "Name the model"),
    ],
)
def test_mistakes_are_named(documents, options, message):
    with pytest.raises(EventCorefError, match=message):
        resolve_documents(documents, pipeline="blank:de", **options)


def test_no_documents_give_no_results():
    assert list(resolve_documents([], pipeline="blank:de", workers=2)) == []


def test_the_driver_does_not_hold_the_text(eventcoref, tmp_path):
    # Mostly spaces, since words and documents are what take time.
    line = json.dumps({"text": "Beben" + " " * 200_000 + "in Peru", "mentions": []})
    (tmp_path / "small.jsonl").write_text(line)
    (tmp_path / "large.jsonl.gz").write_bytes(gzip.compress(f"{line}\n".encode() * 150, 1))
    options = ("--pipeline", "blank:de", "-q", "-o", tmp_path / "out.jsonl")
    eventcoref("resolve", tmp_path / "small.jsonl", *options)
    tracemalloc.start()
    try:
        assert eventcoref("resolve", tmp_path / "large.jsonl.gz", *options)[0] == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 150
    assert peak < 150 * len(line) / 2


def test_the_driver_unpacks_no_record_and_writes_what_one_resolver_finds(
    eventcoref, in_small_pieces, monkeypatch, tmp_path
):
    def refuse(*_):
        raise AssertionError("The driver unpacked a record.")

    # Short, so that there is room for guests, and of two takeovers that must stay apart.
    texts = (
        f"{buyer} bought Baltic Ferries on Monday, source {number} in Oslo said."
        for number in range(12)
        for buyer in ("Norvale", "Quillon")
    )
    given = ({"text": text, "mentions": [{"start": 8, "end": 14}]} for text in texts)
    source = tmp_path / "in.jsonl"
    source.write_text("\n".join(map(json.dumps, given)))
    job, documents = Recipe(BASE_MODEL).start(), read_inputs([source], warn=lambda _: None)
    records = [job.annotate([document], progress=False)[0] for document in documents]
    assert any(b.guests for b in plan_blocks(list(map(sketch_of, records)), 30))
    resolved, _ = replace(job.resolver, block_size=30).resolve(records)
    assert len({document.links[0].event_id for document in resolved}) == 2
    monkeypatch.setattr(driver, "unpack_record", refuse)
    monkeypatch.setattr(driver, "unpack_result", refuse)
    assert eventcoref("resolve", source, "--workers", 2, "-o", tmp_path / "out.gz")[0] == 0
    # Unlike the gzip module, this reads only one member.
    lines = zlib.decompress((tmp_path / "out.gz").read_bytes(), wbits=31).decode().splitlines()
    assert lines == list(map(format_document, documents, resolved))


def test_no_documents_give_an_empty_gzip_file(eventcoref, tmp_path):
    (tmp_path / "in.jsonl").touch()
    eventcoref("resolve", tmp_path / "in.jsonl", "--pipeline", "blank:de", "-o", tmp_path / "a.gz")
    assert zlib.decompress((tmp_path / "a.gz").read_bytes(), wbits=31) == b""


@pytest.fixture
def shards(tmp_path, monkeypatch):
    """Files with a warning, a bad line, a taken id and a bad end, each a task of its own."""
    dates = [{"id": "a", "date": "03/04/2024"}, {"id": "b", "date": "13/04/2024"}]
    files = {
        "1.jsonl": [GIVEN | each for each in dates],
        "2.jsonl": [GIVEN | {"id": "c", "date": "03.04.2024"}, {"text": 7}, GIVEN | {"id": "d"}],
        "3.jsonl": [GIVEN | {"id": "a", "text": "Beben in Chile"}, GIVEN | {"id": "e"}],
        "4.jsonl": [GIVEN | {"id": "f"}, {"text": 7}],
    }
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reading, "_TASK_BYTES", 1)
    for name, lines in files.items():
        (tmp_path / name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return list(files)


@pytest.fixture
def read_by_driver(monkeypatch):
    """The names of the files that workers have left to the driver."""
    names, read_file = [], reading.read_file

    def noting(file, columns, warn, at=None):
        names.extend([] if at else [file.name])
        return read_file(file, columns, warn, at=at)

    monkeypatch.setattr(reading, "read_file", noting)
    return names


def test_workers_read_files_as_the_driver_does(eventcoref, shards, read_by_driver):
    command = "resolve", *shards, "-q", "--skip-bad", "--pipeline", "blank:de"
    expected = eventcoref(*command)
    assert [json.loads(line)["id"] for line in expected[1].splitlines()] == list("abcdef")
    assert eventcoref(*command, "--workers", "2") == expected
    assert read_by_driver == ["4.jsonl"]


def test_the_driver_reads_what_a_worker_lacks_or_has_otherwise(shards, read_by_driver, tmp_path):
    def on_another_machine(task, arguments):
        os.rename("1.jsonl", "hidden")
        os.utime("2.jsonl", (0, 0))
        os.chdir(tmp_path.parent)
        results = list(map(task, arguments))
        os.chdir(tmp_path)
        os.rename("hidden", "1.jsonl")
        return results

    def read(**options):
        errors, paths = [], list(map(Path, shards))
        documents = iterate_inputs(
            paths, Columns(), errors.append, (), on_bad=errors.append, **options
        )
        return list(documents), list(map(str, errors))

    assert read(read=partial(reading.read_on_workers, on_another_machine)) == read()
    assert read_by_driver == ["1.jsonl", "2.jsonl", "4.jsonl"]
