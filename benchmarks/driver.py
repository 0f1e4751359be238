"""Measure what the driver of `eventcoref resolve` does that no worker can take over.

Blocks are made small, so that a short run has the planning and the joining of a long one, and the
input is cut into files, as an archive is.
"""

import gzip
import json
import re
import resource
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

# Imported by the first run that has several blocks, and part of the start-up.
import scipy.cluster.hierarchy
import scipy.sparse.csgraph  # noqa: F401
import typer
from isolation import run_alone

from spacy_eventcoref.cli.resolve import resolve
from spacy_eventcoref.records import InputDocument
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.run.recipe import Recipe
from spacy_eventcoref.run.spool import Spool

FIRST = InputDocument("", "Norvale agreed on Monday to buy Quillon of Oslo. It bought it.")
FILE_STORIES = 100
ARTICLES, ARTICLE_WORDS = 10_000_000, 500


def seconds() -> list[float]:
    """Return the processor time so far of this process, and of its workers that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return [usage.ru_utime + usage.ru_stime for usage in usages]


def run(source: Path, block_size: int, options: dict[str, Any]) -> list[float]:
    """Return the driver's seconds less its start-up, two workers', and its temporary bytes."""
    sizes, start_up = [], []

    def measured(item: bytes) -> bytes:
        sizes.append(len(item))
        return item

    def extend(spool: Spool[Any], items: Iterable[bytes], real: Any = Spool.extend) -> None:
        real(spool, map(measured, items))

    def start(recipe: Recipe, real: Any = Recipe.start) -> Job:
        began = time.process_time()
        job: Job = real(recipe)
        job.use_resolver(replace(job.resolver, block_size=block_size))
        if job.can_detect and job.annotator:
            # This reads the weights, which the workers then inherit.
            job.resolver.resolve(job.annotate([FIRST], progress=False))
        start_up.append(time.process_time() - began)
        return job

    before = seconds()
    with patch.object(Recipe, "start", start), patch.object(Spool, "extend", extend):
        output = source.with_suffix(".out")
        resolve([source], output, date_column="", workers=2, quiet=True, **options)
    driver, workers = (now - then for now, then in zip(seconds(), before, strict=True))
    return [driver - sum(start_up), workers, sum(sizes)]


def with_mentions(document: dict[str, Any]) -> dict[str, Any]:
    """Return a document in which each long word is a mention, about as many as are detected."""
    words = re.finditer(r"(?<!\S)[a-z]{8,}(?!\S)", document["text"])
    return document | {"mentions": [{"start": w.start(), "end": w.end()} for w in words]}


def main(reuters: Path, stories: int = 600) -> None:
    """The memory is measured on that many stories, and on seven times as many."""
    few, many = stories, 7 * stories
    with gzip.open(reuters) as file:
        documents = list(map(json.loads, islice(file, many)))
    with tempfile.TemporaryDirectory() as folder:

        def written(count: int, changed: Callable[[Any], Any] = dict) -> Path:
            path = Path(tempfile.mkdtemp(dir=folder))
            for first in range(0, count, FILE_STORIES):
                own = map(changed, documents[first : min(count, first + FILE_STORIES)])
                (path / f"{first:08}.jsonl").write_text("".join(f"{json.dumps(d)}\n" for d in own))
            return path

        driver, workers, spooled = run(written(stories), 5000, {})
        print(f"{stories:,} stories: driver {driver:.2f} s, workers {workers:.1f} s")
        print(f"The driver's share: {driver / (driver + workers):.1%}", flush=True)
        # These runs need many documents, so they do without a parse.
        options = {"pipeline": "blank:en", "model": "lemma"}
        small, large = (
            run_alone(run, written(count, with_mentions), 2000, options)[1].peak
            for count in (few, len(documents))
        )
    growth = (large - small) * 2**20 / (len(documents) - few)
    print(f"Its peak: {small:.0f} MB for {few:,}, {large:.0f} MB for {len(documents):,}")
    print(f"{growth:,.0f} bytes for each further story")
    words = sum(len(document["text"].split()) for document in documents[:stories])
    print(f"A million words: {(driver + workers) / words * 1e6:.0f} s of CPU")
    scale = ARTICLES * ARTICLE_WORDS / words
    print(f"Estimate for {ARTICLES:,} articles of {ARTICLE_WORDS} words:")
    print(f"  Workers: {workers * scale / 3600:.0f} core-hours")
    print(f"  The driver's time: {driver * scale / 3600:.1f} hours")
    print(f"  The driver's memory: {growth * ARTICLES / 1e9:.0f} GB or more")
    print(f"  The driver's temporary files: {spooled * scale / 1e9:.0f} GB at most")
    print(f"  Workers that keep the driver busy: {workers / driver:.0f}")


if __name__ == "__main__":
    typer.run(main)
