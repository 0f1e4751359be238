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
from tqdm import tqdm


def answer(stream: psutil.Popen, line: bytes) -> None:
    """Send the stream a line, and wait for its answer."""
    stream.stdin.write(line)
    stream.stdin.flush()
    if not stream.stdout.readline():
        raise SystemExit("The stream ended early.")


def main(reuters: Path, young: int = 1000, old: int = 10_000, timed: int = 300) -> None:
    with gzip.open(reuters) as file:
        lines = list(islice(file, old))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        streams = {}
        for age in (young, len(lines)):
            command = [sys.executable, "-m", "spacy_eventcoref", "stream", "--strict"]
            command += ["--store", f"{folder}/{age}.db"]
            stream = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            streams[age] = stack.enter_context(stream)
            for line in tqdm(lines[: age - timed], desc=f"Ageing to {age:,}", unit="doc"):
                answer(stream, line)
        before = {age: processor_seconds(stream.pid) for age, stream in streams.items()}
        for line in lines[-timed:]:
            for stream in streams.values():
                answer(stream, line)
        figures = []
        for age, stream in streams.items():
            milliseconds = 1000 * (processor_seconds(stream.pid) - before[age]) / timed
            resident = stream.memory_info().rss / 1e6
            stored = sum(file.stat().st_size for file in Path(folder).glob(f"{age}.db*")) / 1e6
            figures.append((milliseconds, resident))
            print(
                f"{age:6,} documents: {milliseconds:.0f} ms of CPU each, "
                f"{resident:.0f} MB resident, {stored:.0f} MB stored"
            )
    time_ratio, memory_ratio = (late / early for early, late in zip(*figures, strict=True))
    print(f"Old against young: time {time_ratio:.2f}, memory {memory_ratio:.2f}")


if __name__ == "__main__":
    typer.run(main)
