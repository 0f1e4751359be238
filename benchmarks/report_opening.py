"""Time the report in headless Chromium: opening it, searching it and changing the view.

Give a page that `--html` wrote, or gzipped JSON Lines to resolve first.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import typer
from playwright.sync_api import Page

sys.path.append(str(Path(__file__).parent.parent / "scripts" / "report"))
from browser import open_browser

# The second frame begins when the first has been painted.
_PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_CHANGES = {"search": "q=police", "timeline": "view=timeline", "map": "view=map"}


def write_page(corpus: Path, stories: int, page: Path) -> None:
    with gzip.open(corpus) as file:
        lines = b"".join(islice(file, stories))
    command = [sys.executable, "-m", "spacy_eventcoref", "resolve", "-", "-q", "--workers", "2"]
    command += ["--meta", "", "--html", str(page)]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)


def seconds_to_show(page: Page, address: str) -> float:
    start = time.perf_counter()
    page.goto(address)
    page.evaluate(_PAINTED)
    seconds = time.perf_counter() - start
    if not page.locator("#list .row, #list .notice").count():
        raise SystemExit(f"{address} shows no list.")
    return seconds


def main(page_or_corpus: Path, stories: int = 600, runs: int = 7) -> None:
    times: dict[str, list[float]] = {name: [] for name in ("open", *_CHANGES)}
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        file = page_or_corpus.absolute()
        if file.suffix != ".html":
            file = Path(folder) / "report.html"
            write_page(page_or_corpus, stories, file)
        for _ in range(runs):
            # Each page has a context of its own, so nothing is cached.
            with browser.new_page() as page:
                times["open"].append(seconds_to_show(page, file.as_uri()))
                for name, change in _CHANGES.items():
                    times[name].append(seconds_to_show(page, f"{file.as_uri()}#{change}"))
                totals = page.inner_text("#totals")
        print(f"{totals} · {file.stat().st_size / 1e6:.1f} MB · Chromium {browser.version}")
    for name, seconds in times.items():
        print(f"{name:15} median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    typer.run(main)
