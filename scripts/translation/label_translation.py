"""Label the training corpus's spans in each of the slides' ways, and score the labels."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy_eventcoref.cli.options import tell
from spacy_eventcoref.cli.phrases import evaluate, extract, parse, train
from spacy_eventcoref.io.writing import open_output
from spacy_eventcoref.phrases.formats.parallel import (
    format_span_labels,
    read_parallel,
    read_span_labels,
)
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from translation_files import MODELS, POS, SUPERVISED, labels_file, run_step

_MULTIWORD = "PHRASE"


def write_span_labels(corpus: Path, parsed: Path, output: Path) -> None:
    """Write both supervised systems' files, with a blank line for each dictionary entry."""
    target = corpus / "train.target"
    supervised = read_span_labels(parsed, read_parallel(None, target, None), target)
    supervised += [[]] * (len(read_parallel(None, corpus / "rules.target", None)) - len(supervised))
    single_words = (
        [(s, label if s.target_end == s.target_start + 1 else _MULTIWORD) for s, label in spans]
        for spans in supervised
    )
    for system, sentences in ((SUPERVISED, supervised), (POS, single_words)):
        with open_output(labels_file(output, system)) as file:
            file.writelines(map(format_span_labels, sentences))


def main(
    corpus: Path, output: Path, pipeline: str = BASE_MODEL, tags: int = 25, seed: int = 0
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    source, target = corpus / "train.source", corpus / "train.target"
    aligned: dict[str, Any] = {"source": source, "alignments": corpus / "train.align"}
    with TemporaryDirectory(dir=output) as name:
        scratch = Path(name)
        parsed = scratch / "parsed"
        parse(target=corpus / "train.cased", output=parsed, pipeline=pipeline, **aligned)
        write_span_labels(corpus, parsed, output)
        for side in ("target", "both"):
            extract(target=target, output=scratch / side, side=side, **aligned)
        files = [labels_file(output, model) for model in MODELS]
        for model, labels in zip(MODELS, files, strict=True):
            tell(f"Training {model}.")
            edges = scratch / ("both" if model == "agree-language" else "target")
            train(edges, scratch / model, model, tags, seed=seed, threads=1, labels=labels)
        evaluate(target, parsed, files, source, output=output / "scores.json")


if __name__ == "__main__":
    run_step(main)
