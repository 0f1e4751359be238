"""Measure `eventcoref resolve` on stories run together into one document, up to the limit."""

import gzip
import json
import tempfile
from pathlib import Path

import typer
from resolve import measure


def main(reuters: Path, characters: int = 1_000_000) -> None:
    with gzip.open(reuters) as file:
        text = "\n\n".join(json.loads(line)["text"] for line in file)
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for size in (characters // 10, characters):
            Path(folder, "in.jsonl").write_text(json.dumps({"text": text[:size]}))
            arguments = ["-m", "spacy_eventcoref", "resolve", f"{folder}/in.jsonl", "-q"]
            arguments += ["--date-column", "", "-o", f"{folder}/out"]
            seconds.append(measure(f"{size:,} characters", arguments).cpu)
    print(f"Ten times the text: {seconds[1] / seconds[0]:.2f} times the CPU time")


if __name__ == "__main__":
    typer.run(main)
