"""Save the base model with a trained detector and the other two components after it."""

from pathlib import Path

import spacy
import typer


def main(base_model: str, detector: Path, output: Path) -> None:
    nlp = spacy.load(base_model)
    nlp.add_pipe("event_detector", source=spacy.load(detector))
    nlp.add_pipe("event_features")
    nlp.add_pipe("event_coref")
    nlp.meta["description"] = f"{base_model} with event detection and event coreference"
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
