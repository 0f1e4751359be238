"""The `translate` workflow. Set CDEC to cdec's folder to run it on the real programs too."""

import gzip
import importlib
import json
import os
import runpy
import shlex
import shutil
import sys
from itertools import product

import pytest
from conftest import ROOT
from test_project import run_project
from weasel.util import load_project_config

from spacy_eventcoref.errors import EventCorefError

# Looks each word up in the grammar, and keeps what it was given to tune on.
STAND_IN = """
import gzip, sys
from pathlib import Path

name, options = Path(sys.argv[0]).name, dict(zip(sys.argv, sys.argv[1:]))
if name == "lmplz":
    Path(options["--arpa"]).write_text("")
elif name == "kbest_cut_mira":
    lines, number = list(sys.stdin), int(options["--pass"])
    Path(f"pass-{number}").write_text("".join(lines))
    if number:
        Path("last-pass").write_text(Path(options["--output_dir"], "run.raw.0.B").read_text())
    for line in lines:
        print("hope |||", *line.split()[2:-1], "||| fear")
    weights = Path(options["--input_weights"]).read_bytes() + b"Pass 1\\n"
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
        (folder / name).write_text(f"#!{sys.executable} -S\n{code}")
        (folder / name).chmod(0o755)
    return folder


def write_corpus(folder, replaced):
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
    for name, lines in (files | replaced).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(("\n".join(lines) + "\n").encode()))


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts" / "translation")
    return importlib.import_module


def run_in_this_process(project, variables, monkeypatch):
    """As `spacy project run translate`, which spends most of its time importing spaCy again."""
    shutil.copytree(ROOT / "scripts", project / "scripts")
    shutil.copy(ROOT / "project.yml", project)
    monkeypatch.chdir(project)
    config = load_project_config(project, overrides={f"vars.{k}": v for k, v in variables.items()})
    commands = {command["name"]: command for command in config["commands"]}
    for command in map(commands.get, config["workflows"]["translate"]):
        assert all(map(os.path.exists, command.get("deps", [])))
        for line in command["script"]:
            monkeypatch.setattr(sys, "argv", shlex.split(line)[1:])
            with pytest.raises(SystemExit, match=r"^0$"):
                runpy.run_path(sys.argv[0], run_name="__main__")
        assert all(map(os.path.exists, command.get("outputs", [])))


@pytest.mark.slow
@pytest.mark.parametrize("programs", ["stand-in", "cdec"])
def test_the_workflow_compares_eight_systems(script, tmp_path, monkeypatch, programs):
    if programs == "stand-in":
        cdec = write_programs(tmp_path / "my cdec" / "build", STAND_IN).parent
    elif not (cdec := os.environ.get("CDEC")):
        pytest.skip("CDEC names no folder")
    corpora, project = tmp_path / "my corpora", tmp_path / "my project"
    write_corpus(corpora / "xx-en", {})
    variables = {"corpora": str(corpora), "language": "xx", "cdec": str(cdec)}
    variables |= {"translation_tags": 3, "backoff": "yes"}
    if programs == "stand-in":
        run_in_this_process(project, variables, monkeypatch)
    else:
        run_project(project, ["translate"], **variables)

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


def test_the_first_step_names_the_missing_programs(script, tmp_path):
    write_programs(tmp_path, "")
    (tmp_path / PROGRAMS[1]).unlink()
    with pytest.raises(EventCorefError, match=r"cdec's training/mira/kbest_cut_mira\. .*vars.cdec"):
        script("check_translation").main(tmp_path)


@pytest.mark.parametrize(
    ("code", "message"),
    [("raise SystemExit(3)", "failed with status 3"), ("", "left out a sentence")],
)
def test_a_failing_decoder_points_to_its_log(script, tmp_path, code, message):
    cdec = script("cdec_programs").Cdec(write_programs(tmp_path, code))
    with pytest.raises(EventCorefError, match=rf"{message}.*cdec\.log"):
        cdec.decode(tmp_path, ["a"])


def test_each_tuning_pass_gets_the_last_one_s_weights_and_translations(script, tmp_path):
    cdec = script("cdec_programs").Cdec(write_programs(tmp_path, STAND_IN))
    sentences = ["a", "", "b c", "d", "e", "f"]
    cdec.tune(tmp_path, {"Rule": 0.5}, sentences, [], passes=2, seed=0)
    first, second = ((tmp_path / f"pass-{n}").read_text().splitlines() for n in range(2))
    assert first != second
    segments = [f'<seg id="{i}"> {sentences[i]} </seg>' for i in (0, 2, 3, 4, 5)]
    assert sorted(first) == sorted(second) == segments
    assert (tmp_path / "last-pass").read_text().splitlines() == sentences
    assert (tmp_path / "weights.txt").read_text() == "Rule 0.5\nPass 1\nPass 1\n"


@pytest.fixture
def prepare(script, tmp_path):
    """Run the corpus step, with some files replaced. Returns its folder."""

    def call(**files):
        write_corpus(tmp_path / "xx-en", files)
        cdec = write_programs(tmp_path / "cdec", STAND_IN)
        script("prepare_translation").main(tmp_path / "xx-en", "xx", cdec, tmp_path / "corpus")
        return tmp_path / "corpus"

    return call


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"dev.en.0": ["", "", "a"]}, "dev.xx.gz, line 1: no reference translates it"),
        ({"test.en": TEST[:1]}, "test.en.gz, line 2: this file has 1 lines"),
    ],
)
def test_references_must_cover_the_source(prepare, files, message):
    with pytest.raises(EventCorefError, match=message):
        prepare(**files)


def test_a_system_is_run_again_only_if_its_inputs_change(script, prepare, tmp_path):
    corpus, translations = prepare(), tmp_path / "1-tag" / "test.txt"

    def translate(**options):
        folders = corpus, tmp_path, tmp_path / "cdec", tmp_path
        script("run_translation").main(*folders, False, systems=["1-tag"], **options)
        text = translations.read_text()
        translations.write_text("kept")
        return text

    assert "the fox saw" in translate()
    assert translate() == "kept"
    assert "the fox saw" in translate(pop_limit=3)
    (corpus / "test.source").write_text("A DOG\n")
    assert translate(pop_limit=3) == "a dog\n"

    (tmp_path / "cdec" / PROGRAMS[0]).write_text("#!/bin/sh\nexit 1")
    with pytest.raises(EventCorefError, match="cdec failed"):
        translate()
    assert not translations.exists()


def test_scores_go_with_their_systems(script, prepare, tmp_path, capsys):
    corpus, names = prepare(), list(script("translation_files").TITLES)
    scores = [{"tags": number, "entropy": number / 2} for number in range(len(names))]
    (tmp_path / "scores.json").write_text(json.dumps({"scores": scores}))
    reference = (corpus / "test.reference.0").read_text()
    for name in ("1-tag", "em", "pr"):
        (tmp_path / name).mkdir()
        text = reference.replace(" .", "") if name == "pr" else reference
        (tmp_path / name / "test.txt").write_text(text)
    script("score_translation").main(corpus, tmp_path, tmp_path, tmp_path)
    rows = (tmp_path / "table.md").read_text(encoding="utf-8").splitlines()
    # Five words of every six, all correct, leave only the brevity penalty: exp(1 - 6/5).
    assert rows[4].endswith(" = 100 | 4 | 2.00 | 81.9 ± 0.0 | 0.001 | 0.83 |")
    assert rows[3].startswith("| EM | 3 | 1.50 | 100.0 ± ")
    assert "Supervised is left out" in capsys.readouterr().err

    (tmp_path / "em" / "test.txt").write_text("a dog\n")
    with pytest.raises(EventCorefError, match=r"em.test\.txt does not have the test set's 4 lines"):
        script("score_translation").main(corpus, tmp_path, tmp_path, tmp_path)
