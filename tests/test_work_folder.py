import json
import os
import signal
import subprocess
import sys

import pytest
import spacy
from conftest import NEWS

from spacy_eventcoref import resolve_documents
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.run import driver
from spacy_eventcoref.run.fingerprint import fingerprint_of
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.run.recipe import Recipe

# The command, with a task for each document. It is killed in the fourth.
KILLED = """
import itertools, os, signal
from spacy_eventcoref.cli import main
from spacy_eventcoref.run import driver, job

def annotate(*arguments, real=job.Job.annotate, calls=itertools.count(1), **options):
    if next(calls) == 4:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments, **options)

driver._TASK_CHARACTERS, job.Job.annotate = 1, annotate
main()
"""
TEXTS = ["Beben in Peru", "Beben trifft Peru", "Brand in Bonn"]


@pytest.fixture
def done(monkeypatch):
    """The names of the steps that are really run. Each document is a task."""
    calls = []

    def count(owner, name):
        def counted(*arguments, real=getattr(owner, name), **options):  # noqa: B008
            calls.append(name)
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, counted)

    count(Job, "annotate")
    count(Resolver, "resolve_block")
    monkeypatch.setattr(driver, "_TASK_CHARACTERS", 1)
    return calls


@pytest.fixture
def resolve(eventcoref, tmp_path):
    def call(texts, *options, folder=tmp_path / "work"):
        lines = (json.dumps({"text": t, "mentions": [{"start": 0, "end": 5}]}) for t in texts)
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        options += ("--pipeline", "blank:de", "--date-column", "", "-q")
        options += ("--work-dir", folder) if folder else ()
        return eventcoref("resolve", tmp_path / "in.jsonl", *options)

    return call


@pytest.mark.slow
def test_a_killed_run_goes_on_to_the_same_bytes(eventcoref, done, tmp_path):
    out = tmp_path / "out.jsonl.gz"
    command = ["resolve", NEWS, "-q", "-o", out]
    kept = [*command, "--work-dir", tmp_path / "work"]
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    killed = subprocess.run([sys.executable, "-c", KILLED, *kept], env=environment)
    assert (killed.returncode, out.exists()) == (-signal.SIGKILL, False)

    assert "Going on from the work in" in eventcoref(*kept)[2]
    assert done == ["annotate"] * 6 + ["resolve_block"]
    resumed = out.read_bytes()
    out.unlink()
    assert eventcoref(*command)[0] == 0
    assert out.read_bytes() == resumed


def test_finished_work_is_not_done_again_and_damaged_work_is(resolve, done, tmp_path):
    expected = resolve(TEXTS, "--workers", 2)[:2]
    assert (resolve(TEXTS)[:2], done) == (expected, [])
    cut, changed, *_ = (tmp_path / "work").glob("*/*.part")
    cut.write_bytes(cut.read_bytes()[:-1])
    changed.write_bytes(changed.read_bytes()[:-1] + b"?")
    assert (resolve(TEXTS)[:2], len(done)) == (expected, 2)


def test_only_the_work_on_the_same_documents_is_used(resolve, done):
    resolve(TEXTS)
    done.clear()
    other = [TEXTS[0], "Sturm in Kiel", TEXTS[2]]
    found = resolve(other)[:2]
    assert done == ["annotate", "resolve_block"]
    assert found == resolve(other, folder=None)[:2]


@pytest.mark.parametrize("options", [("--seed", 1), ("--model", "lemma")])
def test_work_from_other_settings_is_ignored(resolve, done, options):
    resolve(TEXTS)
    done.clear()
    assert "is from other settings, weights or code" in resolve(TEXTS, *options)[2]
    assert len(done) == 4


@pytest.mark.parametrize("name", ["weights", "code.py", "pipeline/tokenizer"])
def test_a_file_that_changes_under_its_name_changes_the_fingerprint(tmp_path, name):
    spacy.blank("de").to_disk(tmp_path / "pipeline")
    weights, code = tmp_path / "weights", tmp_path / "code.py"
    for file in (weights, code):
        file.write_text("1")
    recipe = Recipe(str(tmp_path / "pipeline"), "links", {"weights": str(weights)}, code=code)
    before = fingerprint_of(recipe)
    assert fingerprint_of(recipe) == before
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-1] + b"2")
    assert fingerprint_of(recipe) != before


@pytest.mark.parametrize(
    ("existing", "folder", "message"),
    [
        ("notes.txt", "", "holds other files"),
        ("notes.txt", "notes.txt", "is a file"),
        ("notes.txt", "notes.txt/below", "Cannot keep the work in"),
        ("eventcoref-work-format-2", "", "format 2"),
    ],
)
def test_a_folder_that_is_not_ours_is_refused_untouched(
    resolve, tmp_path, existing, folder, message
):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / existing).touch()
    status, out, err = resolve(TEXTS, folder=tmp_path / "work" / folder)
    assert (status, out, message in err) == (1, "", True)
    assert os.listdir(tmp_path / "work") == [existing]


def test_a_program_goes_on_from_its_work(done, tmp_path):
    documents = [{"text": text, "mentions": [{"start": 0, "end": 5}]} for text in TEXTS]
    options = {"pipeline": "blank:de", "work_dir": str(tmp_path)}
    expected = list(resolve_documents(documents, **options))
    done.clear()
    with pytest.warns(UserWarning, match="Going on from"):
        assert (list(resolve_documents(documents, **options)), done) == (expected, [])
