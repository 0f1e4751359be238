"""Time `eventcoref resolve` against itself on a quarter of the stories, and on two cores.

Each run is a whole process, start-up included, and is pinned to its cores. It needs Linux.
"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import typer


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


def main(reuters: Path, stories: int = 600) -> None:
    with gzip.open(reuters) as file:
        lines = list(islice(file, stories))
    with tempfile.TemporaryDirectory() as folder:

        def resolve(size: int, cores: int = 1) -> Cost:
            Path(folder, "in.jsonl").write_bytes(b"".join(lines[:size]))
            arguments = ["-m", "spacy_eventcoref", "resolve", f"{folder}/in.jsonl", "-q"]
            arguments += ["--date-column", "", "-o", f"{folder}/out-{cores}"]
            arguments += ["--workers", str(cores)]
            return measure(f"resolve {size:,}, cores: {cores}", arguments, cores)

        few, one, two = resolve(stories // 4), resolve(stories), resolve(stories, cores=2)
        if Path(folder, "out-1").read_bytes() != Path(folder, "out-2").read_bytes():
            raise SystemExit("Two workers gave another result than one.")
    print(f"Four times the stories: {one.cpu / few.cpu:.2f} times the CPU time")
    print(f"Two cores against one: {one.wall / two.wall:.2f} times as fast")


if __name__ == "__main__":
    typer.run(main)
