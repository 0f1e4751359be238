"""Time the four ways to use the components against spaCy alone, on short wires and on articles.

Each is a process of its own, and is charged its processor time. They take turns, so that a change
in the machine's speed falls on all alike. The ratios are given with the start-up, and without: less
a run on one document. It needs Linux.
"""

import gzip
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
import typer
from isolation import peak_megabytes, processor_seconds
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
# A round gives the stream so many seconds, and the others such shares of that as to end together.
TURN = 0.5
SHARES = dict(zip([*PROGRAMS, RESOLVE], (0.35, 0.85, 0.7, 0.65), strict=True))


class Paused:
    """A Python process that runs only in its turns, until the `stack` ends."""

    def __init__(self, arguments: list[str], stack: ExitStack) -> None:
        self._pid = os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ)
        os.kill(self._pid, signal.SIGSTOP)
        self.seconds = self.peak = 0.0
        stack.callback(self._end)

    def _end(self) -> None:
        if not self.seconds:
            os.kill(self._pid, signal.SIGKILL)

    def run_for(self, seconds: float) -> None:
        """Let it run. If it ends, `seconds` has its processor time, and `peak` its megabytes."""
        os.kill(self._pid, signal.SIGCONT)
        time.sleep(seconds)
        os.kill(self._pid, signal.SIGSTOP)
        _, status, usage = os.wait4(self._pid, os.WUNTRACED)
        if not os.WIFSTOPPED(status):
            self.seconds, self.peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
            if status:
                raise SystemExit("A program failed.")


def give_turns(programs: Mapping[str, Paused], seconds: float) -> None:
    for name, program in programs.items():
        if not program.seconds:
            program.run_for(SHARES[name] * seconds)


def read_lines(corpus: Path, most: int) -> list[bytes]:
    """Return the first documents with their text and date alone, which every way can take."""
    with gzip.open(corpus) as file:
        entries = list(map(json.loads, islice(file, most)))
    kept = ({"id": n, "text": e["text"], "date": e.get("date")} for n, e in enumerate(entries))
    return [f"{json.dumps(entry)}\n".encode() for entry in kept]


def time_stream(lines: Sequence[bytes], store: Path, pause: Callable[[float], None]) -> float:
    """Return the processor time of a stream that gets each line when it has answered the last.

    After each of its turns, `pause` is told how long that took.
    """
    command = [sys.executable, "-m", "spacy_eventcoref", "stream", "--strict", "--store", store]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:
        clocks, waited, turn_began = [], 0.0, 0.0
        for line in lines:
            sent = time.perf_counter()
            answer(stream, line)
            waited += time.perf_counter() - sent
            clocks.append((waited, processor_seconds(stream.pid)))
            if waited - turn_began >= TURN:
                pause(waited - turn_began)
                turn_began = waited
        peak = peak_megabytes(stream.pid)
    total = clocks[-1][1]
    print(f"{STREAM:30} {total:6.1f} s of CPU, {peak:.0f} MB")
    if len(lines) > 1:
        waits = np.percentile(1000 * np.diff(clocks, axis=0), [50, 99], axis=0).T
        for clock, (median, slow) in zip(("wall-clock", "CPU"), waits, strict=True):
            print(f"  An answer in {clock} time: median {median:.0f} ms, 99% within {slow:.0f} ms")
    return total


def time_all(title: str, lines: Sequence[bytes]) -> dict[str, float]:
    """Return the processor time of each way."""
    words = sum(len(json.loads(line)["text"].split()) for line in lines) / len(lines)
    print(f"{title}: {len(lines):,} of {words:.0f} words", flush=True)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        path = Path(folder, "in.jsonl")
        path.write_bytes(b"".join(lines))
        command = ["-m", "spacy_eventcoref", "resolve", "-q", "-o", f"{folder}/out.jsonl"]
        commands = PROGRAMS | {RESOLVE: command}
        programs = {name: Paused([*own, str(path)], stack) for name, own in commands.items()}
        stream = time_stream(lines, Path(folder, "events.db"), partial(give_turns, programs))
        while not all(program.seconds for program in programs.values()):
            give_turns(programs, TURN)
    for name, program in programs.items():
        print(f"{name:30} {program.seconds:6.1f} s of CPU, {program.peak:.0f} MB")
    return {name: program.seconds for name, program in programs.items()} | {STREAM: stream}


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
