"""Draw the README's picture: the report of the example articles."""

import io
from pathlib import Path

import typer
from PIL import Image

from browser import open_browser
from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.report.html import render_report
from spacy_eventcoref.run.job import Job

ROOT = Path(__file__).parents[2]


def main(output: Path = ROOT / "docs/report.png") -> None:
    documents = read_inputs([ROOT / "examples/week.jsonl", ROOT / "examples/news"], warn=print)
    job = Job(BASE_MODEL)
    resolved, _ = job.resolver.resolve(job.annotate(documents, progress=False))
    with open_browser() as browser:
        page = browser.new_page(viewport={"width": 1120, "height": 680}, device_scale_factor=1.5)
        page.set_content(render_report(documents, resolved))
        picture = Image.open(io.BytesIO(page.screenshot()))
    # A palette keeps the file small.
    picture.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(output, optimize=True)


if __name__ == "__main__":
    typer.run(main)
