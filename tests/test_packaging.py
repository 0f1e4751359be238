"""What the project declares, and what it tells users to install, must be true."""

import ast
import configparser
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import srsly
from conftest import ROOT

PROJECT = srsly.read_yaml(ROOT / "project.yml")
FOLDERS = ("spacy_eventcoref", "scripts", "benchmarks", "corpora", "tests")


def sources(folder):
    return sorted((ROOT / folder).rglob("*.py"))


def imported_modules(path):
    """Return the top-level names of a file's absolute imports, those inside functions too."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names}


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def declared(*, with_dev):
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", "utf-8")
    extras = setup["options.extras_require"]
    lists = [setup["options"]["install_requires"]]
    lists += [extras[name] for name in extras if with_dev or name != "dev"]
    return set(map(normalised, re.findall(r"^[\w.-]+", "\n".join(lists), flags=re.MULTILINE)))


def with_its_imports(script):
    """Return a script's path, and those of the modules that it takes from its own folder."""
    beside = (script.with_name(f"{name}.py") for name in imported_modules(ROOT / script))
    return {script}.union(*(with_its_imports(path) for path in beside if (ROOT / path).exists()))


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_imported_library_is_declared(folder):
    own = {"spacy_eventcoref", *(path.stem for other in FOLDERS[1:] for path in sources(other))}
    modules = set().union(*map(imported_modules, sources(folder))) - own - sys.stdlib_module_names
    known, providers = declared(with_dev=folder != "spacy_eventcoref"), packages_distributions()
    assert "numpy" in modules or folder == "corpora"
    assert not {m for m in modules if known.isdisjoint(map(normalised, providers.get(m, [m])))}


def test_nothing_says_to_install_the_project_from_pypi():
    by_name = re.compile(r"spacy[-_]eventcoref\[|pip install\s+[\"']?spacy[-_]eventcoref")
    pages = [ROOT / "README.md", ROOT / "project.yml", *(ROOT / "docs").glob("*.md")]
    code = [path for folder in FOLDERS[:-1] for path in sources(folder)]
    assert not [path for path in pages + code if by_name.search(path.read_text("utf-8"))]


def test_a_step_depends_on_its_scripts_and_on_what_they_import():
    """Otherwise `spacy project run` would skip it after a change to one of them."""
    lacking = {}
    for command in PROJECT["commands"]:
        scripts = map(Path, re.findall(r"(?:scripts|benchmarks)/\S+\.py", str(command["script"])))
        needed = set().union(*map(with_its_imports, scripts))
        listed = set(map(Path, command.get("deps", ())))
        assert all((ROOT / path).exists() for path in listed if path.suffix == ".py"), command
        if "outputs" in command and not command.get("no_skip") and needed - listed:
            lacking[command["name"]] = needed - listed
    assert not lacking


def test_assets_from_github_name_a_commit():
    urls = [asset["url"] for asset in PROJECT["assets"] if "github" in asset.get("url", "")]
    assert urls
    assert not [url for url in urls if not re.search(r"/[0-9a-f]{40}/", url)]
