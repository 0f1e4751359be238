import io
import re
import shlex
import sys
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), flags=re.DOTALL)


def commands(page):
    """Those of the blocks that work on examples/. The others need files of the reader's."""
    scripts = (block.replace("\\\n", "") for block in blocks(page, "sh") if "examples/" in block)
    lines = [shlex.split(line, comments=True) for text in scripts for line in text.splitlines()]
    return [words[1:] for words in lines if words[:1] == ["eventcoref"]]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def pages_with(find):
    return pytest.mark.parametrize("page", list(filter(find, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Examples read the clone's files, and write beside them."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_examples_run(page, clone):
    exec("\n".join(blocks(page, "python")), {"__name__": "__main__"})


@pages_with(commands)
def test_the_commands_run(page, clone, eventcoref, monkeypatch):
    for words in commands(page):
        redirects = {}
        while words[-2:-1] in (["<"], [">"]):
            *words, sign, name = words
            redirects[sign] = Path(name)
        fed = redirects["<"].read_bytes() if "<" in redirects else b""
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(fed)))
        status, out, err = eventcoref(*words)
        assert status == 0, (words, err)
        if ">" in redirects:
            redirects[">"].write_text(out, "utf-8")
        if "find" in words or "changes" in words:
            assert out, f"{words} shows nothing"


@pages_with(None)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page():
    readme, *manual = PAGES
    assert [page.name for page in manual if f"(docs/{page.name})" not in readme.read_text()] == []
