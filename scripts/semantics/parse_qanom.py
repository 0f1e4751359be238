"""Parse QANom's sentences with the base model, and keep their questions on the Docs."""

from pathlib import Path

import typer
from spacy.tokens import Doc, DocBin

from fitting import use_numpy_products
from qanom_source import read_qanom
from spacy_eventcoref.pipeline.base_model import load_base_model


def main(qanom: Path, base_model: str, output: Path) -> None:
    use_numpy_products()
    nlp = load_base_model(base_model)
    output.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev", "test"):
        docs = (
            Doc(
                nlp.vocab,
                words=words,
                sent_starts=[i == 0 for i in range(len(words))],
                user_data={
                    "gold": [(at, verb, list(map(tuple, asked))) for at, verb, asked in nouns]
                },
            )
            for words, nouns in read_qanom(qanom, split)
        )
        DocBin(docs=nlp.pipe(docs), store_user_data=True).to_disk(output / f"{split}.spacy")


if __name__ == "__main__":
    typer.run(main)
