"""Write a trained detector's weights, and its word table, in the form that ships."""

from pathlib import Path
from typing import Any

import spacy
import typer

from spacy_eventcoref.annotate.detection.weights import dump_for_shipping
from spacy_eventcoref.annotate.learning.word_table import write_word_table


def main(pipeline: Path, weights: Path, words: Path) -> None:
    detector: Any = spacy.load(pipeline).get_pipe("event_detector")
    weights.write_bytes(dump_for_shipping(detector.model))
    write_word_table(words, detector.model.get_ref("word_table").attrs)


if __name__ == "__main__":
    typer.run(main)
