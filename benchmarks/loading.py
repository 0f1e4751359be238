"""Time adding the three components against loading en_core_web_sm, each time in a new process.

Weights are read when they are first needed, so the first document is timed too.
"""

import json
import statistics
import subprocess
import sys

import typer

PROGRAM = """
import json, resource, time, spacy
TEXT = "Norvale agreed on Monday to buy Quillon. The purchase is its largest."
times = [time.process_time()]
nlp = spacy.load("en_core_web_sm")
times.append(time.process_time())
for name in ("event_detector", "event_features", "event_coref"):
    nlp.add_pipe(name)
times.append(time.process_time())
assert nlp(TEXT)._.events
times.append(time.process_time())
steps = [later - earlier for earlier, later in zip(times, times[1:])]
print(json.dumps([*steps, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6]))
"""


def main(runs: int = 3) -> None:
    rows = [
        json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM])) for _ in range(runs)
    ]
    loading, adding, first, peak = map(statistics.median, zip(*rows, strict=True))
    print(f"Loading en_core_web_sm: {loading:.2f} s of CPU")
    print(f"Adding the components: {adding / loading:.2f} times that")
    print(f"With the first document: {(adding + first) / loading:.2f} times that, {peak:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
