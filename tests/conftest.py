import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

ROOT = Path(__file__).parent.parent
NEWS = ROOT / "examples" / "news"
CORPORA = ROOT.parent / "shared" / "data"
COMPONENTS = ("event_detector", "event_features", "event_coref")

needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="the corpora are not here")


@pytest.fixture(scope="session")
def base():
    return spacy.load("en_core_web_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def make_nlp(base):
    """Build a pipeline with an empty memory. Keywords give a component's config."""

    def make(components=COMPONENTS, **configs):
        nlp = spacy.blank("en", vocab=base.vocab)
        for name in base.pipe_names:
            nlp.add_pipe(name, source=base)
        for name in components:
            nlp.add_pipe(name, config=configs.get(name, {}))
        return nlp

    return make


@pytest.fixture
def nlp(make_nlp):
    return make_nlp()


@pytest.fixture(scope="session")
def news():
    return {path.stem: path.read_text() for path in sorted(NEWS.glob("*.txt"))}


@pytest.fixture
def eventcoref(monkeypatch, capsys):
    """Run the command in this process. Returns its exit status, stdout and stderr."""
    from spacy_eventcoref.cli import main

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["eventcoref", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        out, err = capsys.readouterr()
        code = exit_.value.code
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    return call


def run(*command, cwd=ROOT, **environment):
    """Run a program that must succeed, and return its stdout."""
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def mention(doc, text):
    return next(span for span in doc.spans["events"] if span.text == text)
