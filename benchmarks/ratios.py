"""Time the four ways to use the components against spaCy alone, on short wires and on articles.

Each is a process of its own, and is charged its processor time. The ratios are given with the
start-up, and without: less a run on one document. It needs Linux.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
import typer
from isolation import peak_megabytes, processor_seconds
from resolve import measure
from stream import answer

# With batches of 64, which is faster than its default of 256.
SPACY_ALONE = """
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8"))
for doc in spacy.load("en_core_web_sm").pipe(texts, batch_size=64):
    pass
"""
PIPELINE = """
import json, sys, spacy
from spacy_eventcoref import make_doc
nlp = spacy.load("en_core_web_sm")
for name in ("event_detector", "event_features", "event_coref"):
    nlp.add_pipe(name)
lines = map(json.loads, open(sys.argv[1], encoding="utf-8"))
docs = (make_doc(nlp, line["text"], date=line["date"]) for line in lines)
"""
ALONE, RESOLVE, STREAM = "spaCy alone", "eventcoref resolve", "eventcoref stream"
PROGRAMS = {
    ALONE: ["-c", SPACY_ALONE],
    "nlp.pipe, on arrival": ["-c", PIPELINE + "for doc in nlp.pipe(docs, batch_size=64): pass"],
    "nlp.pipe, then resolve": [
        "-c",
        PIPELINE + "docs = list(nlp.pipe(docs, batch_size=64, disable=['event_coref']))\n"
        "nlp.get_pipe('event_coref').resolve(docs)",
    ],
}


def read_lines(corpus: Path, most: int) -> list[bytes]:
    """Return the first documents with their text and date alone, which every way can take."""
    with gzip.open(corpus) as file:
        entries = list(map(json.loads, islice(file, most)))
    kept = ({"id": n, "text": e["text"], "date": e.get("date")} for n, e in enumerate(entries))
    return [f"{json.dumps(entry)}\n".encode() for entry in kept]


def time_stream(lines: Sequence[bytes], store: Path) -> float:
    """Return the processor time of a stream that gets each line when it has answered the last."""
    command = [sys.executable, "-m", "spacy_eventcoref", "stream", "--strict", "--store", store]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:
        clocks = []
        for line in lines:
            answer(stream, line)
            clocks.append((time.perf_counter(), processor_seconds(stream.pid)))
        peak = peak_megabytes(stream.pid)
    total = clocks[-1][1]
    print(f"{STREAM:30} {total:16.1f} s of CPU, {peak:.0f} MB")
    if len(lines) > 1:
        waits = np.percentile(1000 * np.diff(clocks, axis=0), [50, 99], axis=0).T
        for clock, (median, slow) in zip(("wall-clock", "CPU"), waits, strict=True):
            print(f"  An answer in {clock} time: median {median:.0f} ms, 99% within {slow:.0f} ms")
    return total


def time_all(title: str, lines: Sequence[bytes]) -> dict[str, float]:
    """Return the processor time of each way."""
    words = sum(len(json.loads(line)["text"].split()) for line in lines) / len(lines)
    print(f"{title}: {len(lines):,} of {words:.0f} words", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.jsonl")
        path.write_bytes(b"".join(lines))
        command = ["-m", "spacy_eventcoref", "resolve", "-q", "-o", f"{folder}/out.jsonl"]
        programs = PROGRAMS | {RESOLVE: command}
        seconds = {name: measure(name, [*own, str(path)]).cpu for name, own in programs.items()}
        return seconds | {STREAM: time_stream(lines, Path(folder, "events.db"))}


def main(reuters: Path, wikinews: Path, wires: int = 400, articles: int = 50) -> None:
    corpora = {"Wires": read_lines(reuters, wires), "Articles": read_lines(wikinews, articles)}
    start_up = time_all("Start-up", corpora["Wires"][:1])
    for title, lines in corpora.items():
        whole = time_all(title, lines)
        work = {name: seconds - start_up[name] for name, seconds in whole.items()}
        for name in list(whole)[1:]:
            other = RESOLVE if name == STREAM else ALONE
            ratios = whole[name] / whole[other], work[name] / work[other]
            print("  {} against {}: {:.2f}, without start-up {:.2f}".format(name, other, *ratios))


if __name__ == "__main__":
    typer.run(main)
