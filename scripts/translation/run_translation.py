"""For each system, extract a grammar, tune it on dev and translate the test set."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from cdec_programs import Cdec
from spacy_eventcoref.cli.options import tell
from spacy_eventcoref.cli.phrases import grammar
from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.io.files import read_bytes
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
Count = Annotated[int, typer.Option(min=1)]


def fingerprint(settings: object, files: Iterable[Path]) -> str:
    """Return a hash that changes with the settings and with the files' content."""
    digests = [hashlib.sha256(read_bytes(path)).hexdigest() for path in files]
    return hashlib.sha256(repr((settings, digests)).encode()).hexdigest()


def main(
    corpus: Path,
    labels: Path,
    cdec: Path,
    output: Path,
    backoff: bool,
    rule_limit: Count = 10,
    pop_limit: Count = 10,
    span_limit: Count = 10,
    passes: Annotated[int, typer.Option(min=0)] = 2,
    seed: int = 0,
    systems: Annotated[list[str] | None, typer.Option("--system", help="By default all.")] = None,
) -> None:
    if unknown := [system for system in systems or [] if system not in TITLES]:
        raise EventCorefError(f"There is no system {unknown[0]}. Choose from {', '.join(TITLES)}.")
    programs = Cdec(cdec)
    dev, test, english = corpus / "dev.source", corpus / "test.source", corpus / "english.arpa"
    rules = [corpus / f"rules.{end}" for end in ("source", "target", "align")]
    references = reference_files(corpus, "dev")
    settings = (START, backoff, rule_limit, pop_limit, span_limit, passes, seed)
    shared = fingerprint(settings, [*rules, english, dev, test, *references])
    for system in systems or TITLES:
        title, folder = TITLES[system], output / system
        labelling = None if system == ONE_TAG else labels_file(labels, system)
        # The step is long, so after an interruption it goes on with the unfinished systems.
        inputs = [fingerprint(shared, filter(None, [labelling]))]
        record, translations = folder / "inputs.sha256", folder / "test.txt"
        if translations.exists() and record.exists() and read_lines(record) == inputs:
            tell(f"{title}: already translated with these files and settings.")
            continue
        translations.unlink(missing_ok=True)
        write_lines(record, inputs)
        tell(f"{title}: extracting the grammar.")
        grammar(
            source=rules[0],
            target=rules[1],
            alignments=rules[2],
            output=folder / _GRAMMAR,
            labels=labelling if system in MODELS else None,
            span_labels=None if system in MODELS else labelling,
            backoff=backoff and system != ONE_TAG,
            filters=[dev, test],
            limit=rule_limit,
        )
        language_model = os.path.relpath(english.resolve(), folder.resolve())
        programs.configure(folder, _GRAMMAR, language_model, pop_limit, span_limit)
        tell(f"{title}: tuning.")
        programs.tune(folder, START, read_lines(dev), references, passes, seed)
        tell(f"{title}: translating.")
        write_lines(translations, programs.decode(folder, read_lines(test)))


if __name__ == "__main__":
    run_step(main)
