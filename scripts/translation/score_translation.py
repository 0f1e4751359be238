"""Put each system's BLEU on the test set beside its labels' conditional entropy."""

import json
from pathlib import Path
from typing import Any

import typer
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from spacy_eventcoref.cli.options import tell
from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.io.files import read_text
from spacy_eventcoref.io.writing import open_output
from translation_charts import System, draw_systems, format_systems
from translation_files import ONE_TAG, TITLES, read_lines, reference_files, run_step, write_lines

_RESAMPLES = 1000


def read_translations(folder: Path, sentences: int) -> dict[str, list[str]]:
    """Return each system's translations by its title.

    The baseline must be there, since the others are tested against it.
    """
    texts = {}
    for name, title in TITLES.items():
        path = folder / name / "test.txt"
        if name != ONE_TAG and not path.exists():
            tell(f"{title} is left out, since {path} is missing.")
            continue
        texts[title] = read_lines(path)
        if len(texts[title]) != sentences:
            raise EventCorefError(
                f"{path} does not have the test set's {sentences:,} lines. Translate it again."
            )
    return texts


def main(corpus: Path, labels: Path, translations: Path, output: Path) -> None:
    references = list(map(read_lines, reference_files(corpus, "test")))
    texts = read_translations(translations, len(read_lines(corpus / "test.source")))
    # The corpus is tokenised already, which `force` confirms.
    metric = BLEU(tokenize="none", force=True, references=references)
    test = PairedTest(list(texts.items()), {"BLEU": metric}, None, "bs", _RESAMPLES)
    signatures, columns = test()
    results: list[Any] = columns["BLEU"]
    # `phrases evaluate` lists its three baselines and then the files, which is the slides' order.
    listed = json.loads(read_text(labels / "scores.json"))["scores"]
    label_scores = dict(zip(TITLES.values(), listed, strict=True))
    baseline = results[0]
    systems = []
    for title, result in zip(texts, results, strict=True):
        # sacreBLEU gives its least p-value where there is no difference at all.
        is_tied = result is not baseline and result.score == baseline.score
        systems.append(
            System(
                name=title,
                labels=label_scores[title]["tags"],
                entropy=label_scores[title]["entropy"],
                bleu=result.score,
                margin=float(result.ci),
                p_value=1.0 if is_tied else result.p_value,
                length_ratio=metric.corpus_score(texts[title], None).ratio,
            )
        )
    signature = str(signatures["BLEU"])
    summary = {"signature": signature, "systems": [system._asdict() for system in systems]}
    table = [*format_systems(systems), "", f"sacreBLEU: `{signature}`"]
    write_lines(output / "results.json", [json.dumps(summary, indent=1)])
    write_lines(output / "table.md", table)
    with open_output(output / "translation.png", binary=True) as picture:
        picture.write(draw_systems(systems))
    typer.echo("\n".join(table))


if __name__ == "__main__":
    run_step(main)
