"""For each system, extract a grammar, tune it on dev and translate the test set."""

import os
from pathlib import Path

from cdec_programs import Cdec
from spacy_eventcoref.cli.options import tell
from spacy_eventcoref.cli.phrases import grammar
from translation_files import (
    MODELS,
    ONE_TAG,
    TITLES,
    labels_file,
    read_lines,
    reference_files,
    run_step,
    write_lines,
)

# Rule features are costs. cdec's word penalty is negative, so its weight here favours length.
START = {
    "LanguageModel": 1.0,
    "LanguageModel_OOV": -1.0,
    "WordPenalty": -3.0,
    "PassThrough": -3.0,
    "EgivenF": -0.3,
    "FgivenE": -0.15,
    "LexEgivenF": -0.3,
    "LexFgivenE": -0.25,
    "SingletonF": -0.2,
    "SingletonEF": -0.3,
    "LabelsGivenEF": -0.1,
    "BackOff": -0.5,
}
_GRAMMAR = "grammar.txt"


def main(
    corpus: Path,
    labels: Path,
    cdec: Path,
    output: Path,
    backoff: bool,
    rule_limit: int = 10,
    pop_limit: int = 10,
    span_limit: int = 10,
    passes: int = 2,
    seed: int = 0,
) -> None:
    programs = Cdec(cdec)
    dev, test = corpus / "dev.source", corpus / "test.source"
    for system, title in TITLES.items():
        folder = output / system
        folder.mkdir(parents=True, exist_ok=True)
        tell(f"{title}: extracting the grammar.")
        labelling = None if system == ONE_TAG else labels_file(labels, system)
        grammar(
            source=corpus / "rules.source",
            target=corpus / "rules.target",
            alignments=corpus / "rules.align",
            output=folder / _GRAMMAR,
            labels=labelling if system in MODELS else None,
            span_labels=None if system in MODELS else labelling,
            backoff=backoff and system != ONE_TAG,
            filters=[dev, test],
            limit=rule_limit,
        )
        language_model = os.path.relpath((corpus / "english.arpa").resolve(), folder.resolve())
        programs.configure(folder, _GRAMMAR, language_model, pop_limit, span_limit)
        tell(f"{title}: tuning.")
        programs.tune(folder, START, read_lines(dev), reference_files(corpus, "dev"), passes, seed)
        tell(f"{title}: translating.")
        write_lines(folder / "test.txt", programs.decode(folder, read_lines(test)))


if __name__ == "__main__":
    run_step(main)
