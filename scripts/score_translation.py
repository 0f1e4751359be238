"""Put each system's BLEU on the test set beside its labels' conditional entropy."""

import json
from pathlib import Path
from typing import Any

import typer
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from spacy_eventcoref.formats.files import open_output, read_text
from spacy_eventcoref.report.translation import System, draw_systems, format_systems
from translation_files import TITLES, read_lines, reference_files, run_step, write_lines

_RESAMPLES = 1000


def main(corpus: Path, labels: Path, translations: Path, output: Path) -> None:
    references = list(map(read_lines, reference_files(corpus, "test")))
    texts = {title: read_lines(translations / name / "test.txt") for name, title in TITLES.items()}
    # The corpus is tokenised already, which `force` confirms.
    metric = BLEU(tokenize="none", force=True, references=references)
    test = PairedTest(list(texts.items()), {"BLEU": metric}, None, "bs", _RESAMPLES)
    signatures, columns = test()
    results: list[Any] = columns["BLEU"]
    # `phrases evaluate` lists its three baselines and then the files, which is the slides' order.
    label_scores = json.loads(read_text(labels / "scores.json"))["scores"]
    baseline = results[0]
    systems = []
    for title, result, scores in zip(texts, results, label_scores, strict=True):
        # sacreBLEU gives its least p-value where there is no difference at all.
        is_tied = result is not baseline and result.score == baseline.score
        systems.append(
            System(
                name=title,
                labels=scores["tags"],
                entropy=scores["entropy"],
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
