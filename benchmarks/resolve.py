"""Time `eventcoref resolve` against spaCy alone, against itself on fewer stories, and on two cores.

Each run is a whole process, start-up included, and is pinned to its cores. It needs Linux.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import typer

# With batches of 64, which is faster than its default of 256.
SPACY_ALONE = """
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8"))
for doc in spacy.load("en_core_web_sm").pipe(texts, batch_size=64):
    pass
"""


class Cost(NamedTuple):
    wall: float
    cpu: float


def measure(name: str, arguments: list[str], cores: int = 1) -> Cost:
    """Run Python with these arguments on so many cores, and print and return what it cost."""
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], preexec_fn=lambda: os.sched_setaffinity(0, chosen)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed.")
    cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)
    peak = f"{usage.ru_maxrss * 1024 / 1e9:.2f} GB in the largest process"
    print(f"{name:30} {cost.wall:6.1f} s, {cost.cpu:6.1f} s of CPU, {peak}", flush=True)
    return cost


def main(reuters: Path, small: int = 1000, medium: int = 3000, large: int = 10_000) -> None:
    with gzip.open(reuters) as file:
        lines = list(islice(file, large))
    with tempfile.TemporaryDirectory() as folder:
        for size in (small, medium, large):
            Path(folder, f"{size}.jsonl").write_bytes(b"".join(lines[:size]))

        def resolve(size: int, cores: int = 1) -> Cost:
            arguments = ["-m", "spacy_eventcoref", "resolve", f"{folder}/{size}.jsonl", "-q"]
            arguments += ["-o", f"{folder}/out-{size}-{cores}", "--workers", str(cores)]
            return measure(f"resolve {size:,}, cores: {cores}", arguments, cores)

        alone = measure(f"spaCy alone {medium:,}", ["-c", SPACY_ALONE, f"{folder}/{medium}.jsonl"])
        one, two = resolve(medium), resolve(medium, cores=2)
        if len({Path(folder, f"out-{medium}-{cores}").read_bytes() for cores in (1, 2)}) > 1:
            raise SystemExit("Two workers gave another result than one.")
        few, many = resolve(small), resolve(large)
    words = sum(len(json.loads(line)["text"].split()) for line in lines)
    print(f"Against spaCy alone: {one.cpu / alone.cpu:.2f} times the CPU time")
    print(f"{large:,} against {small:,} stories: {many.cpu / few.cpu:.2f} times the CPU time")
    print(f"Two cores against one: {one.wall / two.wall:.2f} times as fast")
    print(f"{words:,} words: {many.cpu / words * 1e6:.0f} s of CPU for a million")


if __name__ == "__main__":
    typer.run(main)
