"""Time `resolve` with and without its shortcuts through spaCy's rules, in turns in one process."""

import time
from pathlib import Path
from unittest.mock import patch

import typer

from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.run.job import Job

TURN = 50


def main(corpus: Path, stories: int = 200) -> None:
    documents = read_inputs([corpus], warn=print)[:stories]
    jobs = {"with": Job(BASE_MODEL)}
    with patch("spacy_eventcoref.run.job.take_shortcuts"):
        jobs["without"] = Job(BASE_MODEL)
    # Both read their weights before the clock starts.
    for job in jobs.values():
        job.annotate(documents[:3], progress=False)
    seconds, records = dict.fromkeys(jobs, 0.0), []
    for start in range(0, len(documents), TURN):
        for name, job in jobs.items():
            began = time.process_time()
            annotated = job.annotate(documents[start : start + TURN], progress=False)
            seconds[name] += time.process_time() - began
        records += annotated
    began = time.process_time()
    jobs["with"].resolver.resolve(records)
    linking = time.process_time() - began
    quick, plain = (seconds[name] + linking for name in jobs)
    print(f"{quick:.1f} s with the shortcuts, {plain:.1f} s without: {1 - quick / plain:.1%} saved")


if __name__ == "__main__":
    typer.run(main)
