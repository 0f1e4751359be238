import gc
import gzip
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import spacy
from spacy.lang.en import English

from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.run.shortcuts import take_shortcuts

ROOT = Path(__file__).parent.parent
NEWS = ROOT / "examples" / "news"
CORPORA = ROOT.parent / "shared" / "data"
COMPONENTS = ("event_detector", "event_features", "event_coref")

needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="the corpora are not here")


def pytest_collection_modifyitems(items):
    """The slow tests first, so that no worker is left to finish alone."""
    items.sort(key=lambda item: item.get_closest_marker("slow") is None)


@pytest.fixture(scope="session", autouse=True)
def _quick_saving():
    """Compressing the detector's weights takes seconds each time that a pipeline is saved."""
    with patch("spacy_eventcoref.io.tables.gzip", wraps=gzip) as stand_in:
        stand_in.compress = lambda data, compresslevel, mtime: gzip.compress(data, 0, mtime=mtime)
        yield


@pytest.fixture(scope="session")
def base():
    nlp = spacy.load(BASE_MODEL, exclude=["ner"])
    # What is loaded stays, and the collector need not walk it again and again.
    gc.freeze()
    return nlp


@pytest.fixture(scope="session")
def commands_base():
    """Apart from `base`, since a command's shortcuts change the components for good."""
    nlp = spacy.load(BASE_MODEL, exclude=["ner"])
    take_shortcuts(nlp)
    gc.freeze()
    return nlp


def with_components_of(source):
    meta = {"version": source.meta["version"]}
    nlp = English(source.vocab, meta=meta, create_tokenizer=lambda _: source.tokenizer)
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    return nlp


@pytest.fixture(scope="session")
def make_nlp(base):
    """Build a pipeline with an empty memory. Keywords give a component's config."""

    def make(components=COMPONENTS, **configs):
        nlp = with_components_of(base)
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
def eventcoref(monkeypatch, capsys, commands_base):
    """Run the command in this process. Returns its exit status, stdout and stderr."""
    from spacy_eventcoref.cli import main

    def load_once(name, load=spacy.load, **options):
        is_base = (name, options) == (BASE_MODEL, {"exclude": ["ner"]})
        return with_components_of(commands_base) if is_base else load(name, **options)

    def take_shortcuts_once(nlp):
        if nlp.vocab is not commands_base.vocab:
            take_shortcuts(nlp)

    monkeypatch.setattr(spacy, "load", load_once)
    monkeypatch.setattr("spacy_eventcoref.run.job.take_shortcuts", take_shortcuts_once)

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
