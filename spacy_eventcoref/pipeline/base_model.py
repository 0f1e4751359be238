"""Loading and installing the spaCy pipeline that our components follow."""

import importlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import EventCorefError

BASE_MODEL = "en_core_web_sm"
_BLANK = "blank:"
_CONDA_PROGRAMS = ("micromamba", "mamba", "conda")


def load_base_model(name: str = BASE_MODEL) -> Language:
    """Load a pipeline. `blank:LANG` is a tokeniser, and sentences by punctuation."""
    if name.startswith(_BLANK):
        return _make_blank(name)
    if not (spacy.util.is_package(name) or Path(name, "config.cfg").is_file()):
        other = f"Check the name, install it with `spacy download`, or use {BASE_MODEL} and run"
        remedy = "Run" if name == BASE_MODEL else other
        raise EventCorefError(
            f"The spaCy pipeline {name} is not installed. {remedy} `eventcoref download`."
        )
    try:
        # None of our components reads named entities, and finding them is slow.
        return spacy.load(name, exclude=["ner"] if name == BASE_MODEL else [])
    except (AttributeError, ImportError, OSError, TypeError, ValueError) as error:
        raise EventCorefError(f"Cannot load {name} as a spaCy pipeline: {error}") from None


def _make_blank(name: str) -> Language:
    try:
        nlp = spacy.blank(name.removeprefix(_BLANK))
    except (AttributeError, ImportError) as error:
        raise EventCorefError(
            f"Cannot make {name}; blank:xx is for any language. {error}"
        ) from None
    nlp.add_pipe("sentencizer")
    return nlp


def is_installed() -> bool:
    importlib.invalidate_caches()
    return spacy.util.is_package(BASE_MODEL) and find_spec(BASE_MODEL) is not None


def install() -> None:
    program = next(filter(None, map(shutil.which, _CONDA_PROGRAMS)), None)
    if program:
        _install_from_conda_forge(program)
    else:
        _run(
            [sys.executable, "-m", "spacy", "download", BASE_MODEL],
            "Check the network, or put micromamba on PATH to install from conda-forge.",
        )
    if not is_installed():
        raise EventCorefError(f"{BASE_MODEL} was fetched, but {sys.executable} cannot import it.")


def _install_from_conda_forge(program: str) -> None:
    """Fetch the package alone and move it to this Python, which need not be conda's."""
    version = spacy.util.get_minor_version(spacy.about.__version__)
    site_packages = Path(sysconfig.get_path("purelib"))
    try:
        # On the same file system, so that each folder arrives whole.
        with tempfile.TemporaryDirectory(dir=site_packages) as scratch:
            cache = Path(scratch, "cache")
            # Download only: conda cannot link the package into an environment without Python.
            command = [program, "create", "--yes", "--quiet", "--no-deps", "--download-only"]
            command += ["--prefix", str(Path(scratch, "env")), "--override-channels"]
            command += ["--channel", "conda-forge", f"spacy-model-{BASE_MODEL}={version}"]
            _run(command, "Check the network.", CONDA_PKGS_DIRS=str(cache))
            # The package sorts before its metadata, which is what marks it as installed.
            for folder in sorted(cache.glob(f"**/site-packages/{BASE_MODEL}*")):
                shutil.rmtree(site_packages / folder.name, ignore_errors=True)
                folder.rename(site_packages / folder.name)
    except OSError as error:
        raise EventCorefError(
            f"Cannot write to {site_packages} ({error.strerror}). Use a virtual environment."
        ) from None


def _run(command: list[str], remedy: str, **environment: str) -> None:
    result = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        output = result.stderr.strip() or result.stdout.strip()
        # The cause is the last line of a traceback, and further up in a conda's report.
        cause = "\n".join(output.splitlines()[-1 if "Traceback" in output else -10 :])
        raise EventCorefError(f"`{' '.join(command)}` failed:\n{cause}\n{remedy}")
