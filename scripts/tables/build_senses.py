"""Compile the commonest WordNet senses of event words, and the senses one step from those."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from spacy_eventcoref.coref.links.senses import FORMAT
from spacy_eventcoref.io.tables import write_table
from wordnet_source import read_senses

SENSES_PER_WORD = 4
EVENT_FILES = tuple(
    f"noun.{name}"
    for name in ("act", "event", "process", "phenomenon", "state", "communication", "possession")
)


def _derived(synset: Any) -> list[Any]:
    return [
        form.synset() for word in synset.lemmas() for form in word.derivationally_related_forms()
    ]


def _near(synset: Any) -> Iterator[Any]:
    """Yield a sense and those derived from it, with what each is a kind of, causes or entails."""
    for sense in (synset, *_derived(synset)):
        yield from (sense, *sense.hypernyms(), *sense.causes(), *sense.entailments())


def main(nltk_data: Path, output: Path) -> None:
    numbers: dict[str, int] = {}

    def numbered(synsets: Iterable[Any]) -> str:
        names = sorted({synset.name() for synset in synsets})
        return " ".join(f"{numbers.setdefault(name, len(numbers)):x}" for name in names)

    table = {}
    for pos, words in read_senses(nltk_data).items():
        for word, every in words.items():
            if pos == "n":
                every = [synset for synset in every if synset.lexname() in EVENT_FILES]
            if pos == "a":
                every = list(filter(_derived, every))
            if every and word.isalpha():
                senses = every[:SENSES_PER_WORD]
                near = (other for synset in senses for other in _near(synset))
                table[f"{word} {pos}"] = f"{numbered(senses)}\t{numbered(near)}"
    write_table(output, FORMAT, {"senses": table})


if __name__ == "__main__":
    typer.run(main)
