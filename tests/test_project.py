import json
import shutil
import sys

import pytest
import spacy
import tiny_corpora
from conftest import ROOT, run

from spacy_eventcoref.features.lexicon import Lexicon


@pytest.mark.slow
def test_the_whole_workflow_runs_on_tiny_data(tmp_path, base):
    corpora, project = tmp_path / "my corpora", tmp_path / "project"
    tiny_corpora.write_all(corpora)
    for folder in ("scripts", "configs"):
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copy(ROOT / "project.yml", project)
    variables = {"corpora": corpora, "vectors": corpora / "vectors", "data": "data", "steps": 150}
    options = [part for name, value in variables.items() for part in (f"--vars.{name}", value)]
    for workflow in ("all", "ship"):
        run(
            sys.executable,
            "-m",
            "spacy",
            "project",
            "run",
            workflow,
            project,
            *options,
            cwd=project,
        )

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
    doc = detector(base("Norvale bought Quillon ."))
    assert [span.text for span in doc.spans["events"]] == ["bought"]
