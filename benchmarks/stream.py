"""Does `eventcoref stream` slow down or grow? Compare a young stream with an old one.

Two processes reach their ages on the same last documents, which they answer in turn. So neither
the mix of documents nor a change in the machine's speed counts for or against either.
"""

import gzip
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import psutil
import typer
from isolation import processor_seconds


def answer(stream: psutil.Popen, line: bytes) -> None:
    """Send the stream a line, and wait for its answer."""
    stream.stdin.write(line)
    stream.stdin.flush()
    if not stream.stdout.readline():
        raise SystemExit("The stream ended early.")


def resident(stream: psutil.Popen) -> float:
    return float(stream.memory_info().rss / 1e6)


def main(reuters: Path, old: int = 1000) -> None:
    """The young stream has a fifth of the documents, and both are timed on the last tenth."""
    with gzip.open(reuters) as file:
        lines = list(islice(file, old))
    young, timed = len(lines) // 5, len(lines) // 10
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        streams = {}
        for age in (young, len(lines)):
            command = [sys.executable, "-m", "spacy_eventcoref", "stream", "--strict"]
            command += ["--date-column", "", "--store", f"{folder}/{age}.db"]
            stream = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            streams[age] = stack.enter_context(stream)
            for count, line in enumerate(lines[: age - timed], start=1):
                answer(stream, line)
                if count % young == 0:
                    print(f"{count:6,} documents: {resident(stream):.0f} MB resident", flush=True)
        before = {age: processor_seconds(stream.pid) for age, stream in streams.items()}
        for line in lines[-timed:]:
            for stream in streams.values():
                answer(stream, line)
        figures = []
        for age, stream in streams.items():
            milliseconds = 1000 * (processor_seconds(stream.pid) - before[age]) / timed
            stored = sum(file.stat().st_size for file in Path(folder).glob(f"{age}.db*")) / 1e6
            figures.append((milliseconds, resident(stream)))
            print(
                f"{age:6,} documents: {milliseconds:.0f} ms of CPU each, "
                f"{resident(stream):.0f} MB resident, {stored:.0f} MB stored"
            )
    time_ratio, memory_ratio = (late / early for early, late in zip(*figures, strict=True))
    print(f"Old against young: time {time_ratio:.2f}, memory {memory_ratio:.2f}")


if __name__ == "__main__":
    typer.run(main)
