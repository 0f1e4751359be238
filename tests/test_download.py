"""`eventcoref download` against stand-in installers. test_install.py runs a real one."""

import subprocess
import sys
from pathlib import Path

import pytest

from spacy_eventcoref.pipeline import base_model


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """An environment without the model, in which installers only record their commands."""
    commands = []

    def fake_run(command, env, **_):
        commands.append(command)
        home = (
            Path(env["CONDA_PKGS_DIRS"], "pkg", "site-packages")
            if "create" in command
            else tmp_path
        )
        (home / "en_core_web_sm").mkdir(parents=True)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(base_model, "is_installed", (tmp_path / "en_core_web_sm").exists)
    monkeypatch.setattr(base_model.sysconfig, "get_path", lambda _: tmp_path)
    monkeypatch.setattr(base_model.subprocess, "run", fake_run)
    return commands


@pytest.mark.parametrize("program", ["micromamba", "mamba", "conda"])
def test_conda_forge_is_used_when_a_conda_is_on_path(
    commands, monkeypatch, eventcoref, tmp_path, program
):
    monkeypatch.setattr(base_model.shutil, "which", {program: program}.get)
    assert eventcoref("download")[0] == eventcoref("download")[0] == 0
    (command,) = commands
    assert command[0] == program
    assert command[-3:] == ["--channel", "conda-forge", "spacy-model-en_core_web_sm=3.8"]
    assert [path.name for path in tmp_path.iterdir()] == ["en_core_web_sm"]


def test_spacy_download_is_used_otherwise(commands, monkeypatch, eventcoref):
    monkeypatch.setattr(base_model.shutil, "which", lambda _: None)
    assert eventcoref("download")[0] == 0
    assert commands == [[sys.executable, "-m", "spacy", "download", "en_core_web_sm"]]


def test_a_failed_download_says_why(commands, monkeypatch, eventcoref):
    failure = subprocess.CompletedProcess([], 1, "", "Traceback\nno route")
    monkeypatch.setattr(base_model.subprocess, "run", lambda *_, **__: failure)
    status, _, err = eventcoref("download")
    assert status == 1
    assert "no route" in err
    assert "Traceback" not in err
