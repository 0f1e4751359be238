"""Parse PropBank's sentences with the base model, and keep their gold roles on the Docs."""

from pathlib import Path

import typer
from spacy.tokens import Doc, DocBin

from fitting import use_numpy_products
from propbank_source import read_propbank
from spacy_eventcoref.pipeline.base_model import load_base_model


def main(propbank: Path, base_model: str, output: Path) -> None:
    use_numpy_products()
    nlp = load_base_model(base_model)
    output.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev", "test"):
        docs = (
            Doc(
                nlp.vocab,
                words=sentence.words,
                spaces=sentence.spaces,
                sent_starts=[i == 0 for i in range(len(sentence.words))],
                user_data={
                    "heads": sentence.heads,
                    "gold": list(map(tuple, sentence.propositions)),
                },
            )
            for sentence in read_propbank(propbank, split)
        )
        DocBin(docs=nlp.pipe(docs), store_user_data=True).to_disk(output / f"{split}.spacy")


if __name__ == "__main__":
    typer.run(main)
