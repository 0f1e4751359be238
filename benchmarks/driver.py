"""Measure what the driver of `eventcoref resolve` does that no worker can take over.

Blocks are made small, so that a short run has the planning and the joining of a long one.
"""

import gzip
import json
import re
import resource
import tempfile
from collections.abc import Callable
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
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.run.recipe import Recipe


def seconds() -> list[float]:
    """Return the processor time so far of this process, and of its workers that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return [usage.ru_utime + usage.ru_stime for usage in usages]


def run(source: Path, block_size: int, options: dict[str, Any]) -> list[float]:
    """Resolve a file with two workers, and return the driver's processor time and theirs."""

    def start(recipe: Recipe, real: Any = Recipe.start) -> Job:
        job: Job = real(recipe)
        job.use_resolver(replace(job.resolver, block_size=block_size))
        return job

    before = seconds()
    with patch.object(Recipe, "start", start):
        resolve([source], source.with_suffix(".out"), workers=2, quiet=True, **options)
    return [now - then for now, then in zip(seconds(), before, strict=True)]


def with_mentions(document: dict[str, Any]) -> dict[str, Any]:
    """Return a document in which each long word is a mention, about as many as are detected."""
    words = re.finditer(r"(?<!\S)[a-z]{8,}(?!\S)", document["text"])
    return document | {"mentions": [{"start": w.start(), "end": w.end()} for w in words]}


def main(reuters: Path, stories: int = 1000, few: int = 2000, many: int = 12_000) -> None:
    with gzip.open(reuters) as file:
        documents = list(map(json.loads, islice(file, max(stories, many))))
    with tempfile.TemporaryDirectory() as folder:

        def written(count: int, changed: Callable[[Any], Any] = dict) -> Path:
            path = Path(folder, "in.jsonl")
            path.write_text("".join(f"{json.dumps(changed(d))}\n" for d in documents[:count]))
            return path

        if stories:
            _, start_up, whole = (run(written(count), 5000, {}) for count in (1, 1, stories))
            driver, workers = (all_of - part for all_of, part in zip(whole, start_up, strict=True))
            print(f"{stories:,} stories: driver {driver:.2f} s, workers {workers:.1f} s")
            print(f"The driver's share: {driver / (driver + workers):.1%}", flush=True)
        if many:
            # These runs need many documents, so they do without a parse.
            options = {"pipeline": "blank:en", "model": "lemma"}
            small, large = (
                run_alone(run, written(count, with_mentions), 2000, options)[1].peak
                for count in (few, many)
            )
            print(f"The driver's peak: {small:.0f} MB for {few:,}, {large:.0f} MB for {many:,}")
            print(f"{(large - small) * 2**20 / (many - few):,.0f} bytes for each further story")


if __name__ == "__main__":
    typer.run(main)
