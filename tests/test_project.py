import json
import shutil
from unittest.mock import patch

import pytest
import spacy
import tiny_corpora
from conftest import ROOT
from forked import run_forked
from weasel.cli.run import project_run
from weasel.util import parse_config_overrides

from spacy_eventcoref.annotate.detection.weights import set_word_table
from spacy_eventcoref.annotate.words.lexicon import Lexicon
from spacy_eventcoref.io.tables import read_table

pytestmark = pytest.mark.slow


def run_project(project, names, **variables):
    for folder in ("scripts", "configs", "corpora"):
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copy(ROOT / "project.yml", project)
    options = [f"--vars.{name}={value}" for name, value in variables.items()]
    with patch("weasel.cli.run.run_command", run_forked):
        for name in names:
            project_run(project, name, overrides=parse_config_overrides([*options]))


def test_the_whole_workflow_runs_on_tiny_data(tmp_path, base):
    corpora, project = tmp_path / "my corpora", tmp_path / "project"
    tiny_corpora.write_all(corpora)
    variables = {"corpora": corpora, "vectors": corpora / "vectors", "data": "data", "steps": 150}
    run_project(project, ["all", "ship"], **variables)

    lexicon = Lexicon(project / "data" / "lexicon.msgpack.gz")
    assert lexicon.find("acquisitions", "n").verb == "buy"
    assert lexicon.find("purchased", "v").first_sense_cluster == "buy"
    scores = json.loads((project / "metrics" / "ecbplus-predicted.json").read_text())
    assert scores["detection"]["exact"]["f1"] > 80
    assert json.loads((project / "metrics" / "tempeval3.json").read_text())["class_accuracy"] == 100

    (package,) = (project / "packages").iterdir()
    assert len(list(package.glob("dist/*.whl"))) == 1
    assert "spacy-eventcoref" in str(
        json.loads((package / "meta.json").read_text())["requirements"]
    ).replace("_", "-")
    detector = spacy.blank("en").add_pipe("event_detector")
    detector.from_bytes((project / "data" / "detector.msgpack.gz").read_bytes())
    set_word_table(detector.model, project / "data" / "words.msgpack.gz")
    doc = detector(base("Norvale bought Quillon ."))
    assert [span.text for span in doc.spans["events"]] == ["bought"]


def test_the_labellers_are_rebuilt_from_tiny_data(tmp_path):
    corpora, project = tmp_path / "my corpora", tmp_path / "project"
    tiny_corpora.write_propbank(corpora / "propbank")
    shutil.make_archive(str(corpora / "propbank_ewt"), "gztar", corpora / "propbank")
    tiny_corpora.write_framenet(corpora / "framenet.zip")
    variables = {"corpora": corpora, "framenet": corpora / "framenet.zip", "data": "data"}
    run_project(project, ["semantics"], **variables, role_epochs=30, frame_epochs=30)

    scores = json.loads((project / "metrics" / "semantics.json").read_text())
    assert scores["roles"]["span"]["verbs"]["f1"] == 100
    ambiguous = scores["frames"]["ambiguous"]
    assert (ambiguous["accuracy"], ambiguous["most_frequent_frame"]) == (100, 50)
    assert scores["frames"]["elements"]["accuracy"] == 100


def test_the_nouns_are_learnt_from_tiny_data(tmp_path):
    tiny_corpora.write_qanom(tmp_path / "qanom.zip")
    project = tmp_path / "project"
    run_project(project, ["nouns"], corpora=tmp_path, data="data")

    table = read_table(project / "data" / "nouns.msgpack.gz", 1)
    assert table["roles"] == {"takeover": {"of": "ARG1"}}
    scores = json.loads((project / "metrics" / "nouns.json").read_text())
    assert (scores["nouns"], scores["parties"]["f1"]) == (2, 100)


def test_the_paper_is_reproduced_on_tiny_data(tmp_path):
    tiny_corpora.write_ecbplus(tmp_path / "corpora" / "ecbplus", with_ecb=True)
    run_project(tmp_path / "project", ["paper"], corpora=tmp_path / "corpora", runs=2)

    output = tmp_path / "project" / "metrics" / "paper"
    results = json.loads((output / "results.json").read_text())
    assert results["corpus"]["documents"] == 6
    assert results["corpus"]["true_mentions"] == 18
    assert (len(results["Table 2"]), len(results["Table 4"])) == (18, 5)
    # A topic's "bought" and "purchase" form one chain of four: 2 of its 6 pairs share a lemma.
    pairs = results["Table 2"]["BL lemma"]["CD"]["pairwise"]
    assert (pairs["recall"][0], pairs["precision"][0]) == pytest.approx((100 / 3, 100))
    assert results["Table 2"]["BL lemma"]["WD"]["pairwise"]["recall"][0] == 0
    assert "| HDP-struct (HL→FR→FEA) |" in (output / "tables.md").read_text(encoding="utf-8")
    assert results["Table 2"]["BL all apart"]["CD"]["pairwise"]["recall"][0] == 0
    assert [len(reading["schemes"]) for reading in results["readings"].values()] == [4, 4, 4]
    assert (output / "figure-3.png").read_bytes().startswith(b"\x89PNG")


def test_the_phrases_workflow_trains_on_a_folder_of_text(tmp_path):
    text = ROOT / "examples" / "news"
    run_project(tmp_path, ["phrases"], phrase_text=text, phrase_pipeline="blank:en", phrase_tags=7)
    labeler = spacy.blank("en").add_pipe("phrase_labeler")
    assert len(labeler.from_disk(tmp_path / "training" / "phrases").labels) == 7


def test_the_outline_is_compiled_from_two_squares(tmp_path):
    # They share their first arc. The second has a point that is too near its line to be kept.
    arcs = [[[1, 0], [0, 1]], [[1, 1], [-0.5, 0.01], [-0.5, -0.01], [0, -1], [1, 0]]]
    arcs.append([[1, 0], [1, 0], [0, 1], [-1, 0]])
    squares = {"geometries": [{"type": "Polygon", "arcs": [ring]} for ring in ([0, 1], [2, ~0])]}
    land = {"geometries": [{"type": "MultiPolygon", "arcs": [[[1, 2]]]}]}
    objects = {"land": land, "countries": squares, "states": land}
    topology = {"transform": {"scale": [1, 1], "translate": [0, 0]}, "arcs": arcs}
    for name in "countries-50m.json", "states-10m.json":
        (tmp_path / name).write_text(json.dumps(topology | {"objects": objects}))
    run_project(tmp_path / "project", ["outline"], corpora=tmp_path, data="data")

    table = read_table(tmp_path / "project" / "data" / "outline.msgpack.gz", 1)
    assert table["land"] == "M20-20l-20 0 0 20 20 0 20 0 0-20-20 0z"
    assert (table["borders"], table["states"]) == ("M20 0l0-20", "")
