"""Parse FrameNet's sentences with the base model, and keep their annotations on the Docs."""

import random
from pathlib import Path

import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from fitting import PRICES, use_numpy_products
from framenet_source import FrameNet, FrameSentence
from spacy_eventcoref.pipeline.base_model import load_base_model

# More add little, and parsing them is the slowest step of all.
EXEMPLARS_PER_UNIT = 20


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _names_a_price(sentence: FrameSentence) -> bool:
    return any(
        (annotation.frame, element) in PRICES
        for annotation in sentence.annotations
        for element, _, _ in annotation.elements
    )


def _doc(nlp: Language, sentence: FrameSentence) -> Doc:
    doc = nlp.make_doc(sentence.text)
    doc.user_data["gold"] = list(map(tuple, sentence.annotations))
    return doc


def main(framenet_path: Path, base_model: str, output: Path) -> None:
    use_numpy_products()
    framenet, nlp = FrameNet(framenet_path), load_base_model(base_model)
    output.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output / "units.json", framenet.lexical_units())
    parts: dict[str, list[FrameSentence]] = {"train": [], "dev": [], "test": []}
    # Some texts are there twice. A sentence stays in the split that has it first.
    split_of: dict[str, str] = {}
    for split, sentence in framenet.full_texts():
        if split_of.setdefault(_letters(sentence.text), split) == split:
            parts[split].append(sentence)
    parts |= {"exemplars": [], "prices": []}
    rng = random.Random(0)
    for sentences in framenet.exemplars():
        # The units' files repeat sentences of the full texts, held-out ones included.
        new = [sentence for sentence in sentences if _letters(sentence.text) not in split_of]
        parts["exemplars"] += rng.sample(new, min(len(new), EXEMPLARS_PER_UNIT))
        parts["prices"] += filter(_names_a_price, new)
    for name, sentences in parts.items():
        docs = nlp.pipe(_doc(nlp, sentence) for sentence in sentences)
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{name}.spacy")


if __name__ == "__main__":
    typer.run(main)
