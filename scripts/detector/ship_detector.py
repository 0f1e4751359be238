"""Write a trained detector's weights in the form that ships: half precision."""

from pathlib import Path
from typing import Any

import spacy
import typer

from spacy_eventcoref.annotate.detection.weights import dump_weights


def main(pipeline: Path, output: Path) -> None:
    detector: Any = spacy.load(pipeline).get_pipe("event_detector")
    output.write_bytes(dump_weights(detector.model, dtype="float16"))


if __name__ == "__main__":
    typer.run(main)
