"""Install the package into a new environment outside the checkout, and run the main job."""

import json
import shutil
import subprocess
import sys

import pytest
from conftest import NEWS, ROOT, run

pytestmark = pytest.mark.slow


@pytest.fixture
def checkout(tmp_path):
    """A repository of the working tree's files, as far as a source distribution takes them."""
    copy = tmp_path / "copy"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path / "dist", copy, cwd=tmp_path)
    shutil.rmtree(copy)
    shutil.unpack_archive(*(tmp_path / "dist").iterdir(), tmp_path / "source")
    (source,) = (tmp_path / "source").iterdir()
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *identity, *command, cwd=source)
    return source


def check_main_job(eventcoref):
    """With the outputs that need the package's own files: the store's schema and the page."""
    page, store = (eventcoref.with_name(name) for name in ("report.html", "events.db"))
    out = run(eventcoref, "resolve", NEWS, "--html", page, cwd=eventcoref.parent)
    struck = {
        result["id"]: mention["event"]
        for result in map(json.loads, out.splitlines())
        for mention in result["mentions"]
        if mention["text"] == "struck"
    }
    assert struck["quake-north-1.txt"] == struck["quake-north-2.txt"] != struck["quake-south-1.txt"]
    assert struck["quake-north-1.txt"] in page.read_text("utf-8")
    stream = [eventcoref, "stream", "--store", store]
    answer = subprocess.check_output(stream, input=b'{"text": "It sank."}', cwd=eventcoref.parent)
    assert [mention["new"] for mention in json.loads(answer)["mentions"]] == [True]
    page.unlink()
    store.unlink()


def test_a_wheel_and_a_git_url_each_install_the_main_job(checkout, tmp_path, monkeypatch):
    # Optimising takes most of the compiler's time. The other tests run the optimised kernels.
    for flags in ("CFLAGS", "CXXFLAGS"):
        monkeypatch.setenv(flags, "-O0")
    # Only the modules that are imported get compiled, and only once.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "venv", tmp_path / "env")
    pip, eventcoref = (tmp_path / "env" / "bin" / name for name in ("pip", "eventcoref"))
    monkeypatch.setenv("PIP_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("PIP_NO_CACHE_DIR", raising=False)
    # pip keeps the wheel that it builds from a commit, which spares compiling a second time.
    commit = run("git", "rev-parse", "HEAD", cwd=checkout).strip()
    run(pip, "install", "--no-compile", f"git+{checkout.as_uri()}@{commit}", cwd=tmp_path)
    shutil.rmtree(checkout)

    without_model = subprocess.run([eventcoref, "resolve", NEWS], capture_output=True, text=True)
    assert without_model.returncode == 1
    assert without_model.stderr.endswith("Run `eventcoref download`.\n")
    run(eventcoref, "download", cwd=tmp_path)
    check_main_job(eventcoref)

    # The dependencies and the base model are the same for both, so they stay.
    run(pip, "uninstall", "--yes", "spacy-eventcoref", cwd=tmp_path)
    assert not eventcoref.exists()
    (wheel,) = (tmp_path / "cache").glob("wheels/**/spacy_eventcoref-*.whl")
    run(pip, "install", "--no-compile", wheel, cwd=tmp_path)
    check_main_job(eventcoref)
    shutil.rmtree(tmp_path / "env")
