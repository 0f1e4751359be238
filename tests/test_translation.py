"""The `translate` workflow. Set CDEC to cdec's folder to run it on the real programs too."""

import gzip
import importlib
import json
import os
import sys
from itertools import product

import pytest
from conftest import ROOT
from test_project import run_project

from spacy_eventcoref.errors import EventCorefError

# Looks each word up in the grammar, and keeps what it was given to tune on.
STAND_IN = """
import gzip, sys
from pathlib import Path

name, options = Path(sys.argv[0]).name, dict(zip(sys.argv, sys.argv[1:]))
if name == "lmplz":
    Path(options["--arpa"]).write_text("")
elif name == "kbest_cut_mira":
    Path("tuned-on").write_bytes(sys.stdin.buffer.read())
    weights = Path(options["--input_weights"]).read_bytes()
    Path(options["--weights_output"], "w-avg.gz").write_bytes(gzip.compress(weights))
else:
    config = dict(line.split("=") for line in Path(options["--config"]).read_text().splitlines())
    assert Path(config["feature_function"].split()[1]).exists()
    assert Path(options["--weights"]).exists()
    table = dict(line.split(" ||| ")[1:3] for line in open(config["grammar"]))
    for line in sys.stdin:
        print("0 |||", *(table.get(word, word) for word in line.split()[2:-1]), "||| Rule=1 ||| 0")
"""
PROGRAMS = ("decoder/cdec", "training/mira/kbest_cut_mira", "klm/lm/builder/lmplz")
TRAIN = [
    f"the {subject} {verb} a {thing} ."
    for subject, verb, thing in product(("dog", "cat"), ("saw", "took"), ("ball", "[X]", "|||"))
]
DEV = ["the dog saw a cat .", "", "a cat took the ball ."]
# Only the dictionary has "fox".
TEST = ["the fox saw a [X] .", "", "the cat took a ||| .", "a dog saw the ball ."]


def write_programs(folder, code):
    for name in PROGRAMS:
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(f"#!{sys.executable}\n{code}")
        (folder / name).chmod(0o755)
    return folder


def write_corpus(folder):
    """The source language is English in capitals."""
    files = {"dev.en.0": DEV, "dev.en.1": ["", "", DEV[2]], "test.en": TEST}
    files["lm-extra.en"] = ["a fox took the cat .", "", "the fox ran ."]
    for name, lines in {"train": TRAIN, "dict": ["fox"], "dev": DEV, "test": TEST}.items():
        files[f"{name}.xx"] = [line.upper() for line in lines]
    for name, lines in {"train": TRAIN, "dict": ["fox"]}.items():
        files[f"{name}.en"] = lines
        files[f"{name}.align"] = [
            " ".join(f"{i}-{i}" for i in range(len(line.split()))) for line in lines
        ]
    folder.mkdir(parents=True)
    for name, lines in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(("\n".join(lines) + "\n").encode()))


@pytest.mark.slow
@pytest.mark.parametrize("programs", ["stand-in", "cdec"])
def test_the_workflow_compares_eight_systems(tmp_path, programs):
    if programs == "stand-in":
        cdec = write_programs(tmp_path / "my cdec" / "build", STAND_IN).parent
    elif not (cdec := os.environ.get("CDEC")):
        pytest.skip("CDEC names no folder")
    corpora, project = tmp_path / "my corpora", tmp_path / "my project"
    write_corpus(corpora / "xx-en")
    variables = {"corpora": corpora, "language": "xx", "cdec": cdec, "translation_tags": 3}
    run_project(project, ["translate"], **variables, tuning_passes=2, backoff="yes")

    metrics, work = project / "metrics" / "translation", project / "training" / "translation"
    systems = {s["name"]: s for s in json.loads((metrics / "results.json").read_text())["systems"]}
    assert [round(system["bleu"]) for system in systems.values()] == [100] * 8
    assert [system["p_value"] for system in systems.values()] == [None] + [1] * 7
    assert systems["1 tag"]["entropy"] > systems["1 tag + POS"]["entropy"] > 0
    assert "| Supervised | " in (metrics / "table.md").read_text(encoding="utf-8")
    assert systems["Supervised"]["entropy"] == 0
    assert (metrics / "translation.png").read_bytes().startswith(b"\x89PNG")

    grammars = {folder.name: (folder / "grammar.txt").read_text() for folder in work.iterdir()}
    assert "[X] ||| THE [X,1] ||| the [1]" in grammars["1-tag"]
    assert "[X_PHRASE] ||| THE [G_NN,1] ||| the [1]" in grammars["1-tag-pos"]
    assert "[X_NP] ||| THE [G_NN,1] ||| the [1]" in grammars["supervised"]
    assert "[X_0] ||| " in grammars["em"]
    assert all("[X] ||| FOX ||| fox" in grammar for grammar in grammars.values())
    references = (project / "corpus" / "translation" / "dev.reference.1").read_text()
    assert references.splitlines() == DEV
    if programs == "stand-in":
        steps = [f'<seg id="{i}"> {DEV[i].upper()} </seg>' for i in (0, 0, 2, 2)]
        assert sorted((work / "pr" / "tuned-on").read_text().splitlines()) == steps


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


def test_the_first_step_names_the_missing_programs(script, tmp_path):
    write_programs(tmp_path, "")
    (tmp_path / PROGRAMS[1]).unlink()
    with pytest.raises(EventCorefError, match=r"cdec's training/mira/kbest_cut_mira\. .*vars.cdec"):
        script("check_translation").main(tmp_path)


@pytest.mark.parametrize(
    ("code", "message"), [("exit(3)", "failed with status 3"), ("", "left out a sentence")]
)
def test_a_failing_decoder_points_to_its_log(script, tmp_path, code, message):
    cdec = script("cdec_programs").Cdec(write_programs(tmp_path, code))
    with pytest.raises(EventCorefError, match=rf"{message}.*cdec\.log"):
        cdec.decode(tmp_path, ["a"])
