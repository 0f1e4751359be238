"""Install the package into new environments outside the checkout, and run the main job."""

import json
import shutil
import subprocess
import sys

import pytest
from conftest import NEWS, ROOT, run

pytestmark = pytest.mark.slow


@pytest.fixture
def checkout(tmp_path):
    """A repository of the working tree's files, so that uncommitted changes count too."""
    copy = tmp_path / "checkout"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *identity, *command, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_environment_runs_the_main_job(checkout, tmp_path, source):
    if source == "wheel":
        # `build` makes the wheel from the source distribution, which checks that too.
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", checkout, cwd=tmp_path)
        (requirement,) = (tmp_path / "dist").glob("*.whl")
    else:
        requirement = f"git+{checkout.as_uri()}"
    run(sys.executable, "-m", "venv", tmp_path / "env")
    bin_folder = tmp_path / "env" / "bin"
    run(bin_folder / "pip", "install", "--no-compile", requirement, cwd=tmp_path)
    shutil.rmtree(checkout)

    resolve = [bin_folder / "eventcoref", "resolve", NEWS]
    without_model = subprocess.run(resolve, cwd=tmp_path, capture_output=True, text=True)
    assert without_model.returncode == 1
    assert without_model.stderr.endswith("Run `eventcoref download`.\n")

    run(bin_folder / "eventcoref", "download", cwd=tmp_path)
    struck = {
        result["id"]: mention["event"]
        for result in map(json.loads, run(*resolve, cwd=tmp_path).splitlines())
        for mention in result["mentions"]
        if mention["text"] == "struck"
    }
    assert struck["quake-north-1.txt"] == struck["quake-north-2.txt"] != struck["quake-south-1.txt"]
    shutil.rmtree(tmp_path / "env")
