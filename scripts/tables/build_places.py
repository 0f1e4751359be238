"""Compile WordNet's places and the words for their people, each with the places around it."""

from pathlib import Path
from typing import Any

import typer

from spacy_eventcoref.annotate.evidence.names import PLACES_FORMAT
from spacy_eventcoref.io.tables import write_table
from wordnet_source import load_wordnet


def _plain(name: str) -> str:
    return name.lower().replace(".", "").replace("_", " ").replace("-", " ")


def _is_place(synset: Any) -> bool:
    return synset.lexname() in ("noun.location", "noun.object") and bool(
        synset.instance_hypernyms()
    )


def _with_regions(synset: Any) -> str:
    """Return the place, and up to three around it, joined by tabs.

    Beyond those, everything is in one hemisphere.
    """
    chain = [synset]
    while len(chain) < 4 and (wholes := sorted(filter(_is_place, chain[-1].part_holonyms()))):
        chain.append(wholes[0])
    return "\t".join(_plain(place.lemma_names()[0]) for place in chain)


def main(nltk_data: Path, output: Path) -> None:
    wordnet = load_wordnet(nltk_data)
    places = {}
    for name in wordnet.all_lemma_names("n"):
        # Only by the first sense: "Washington" and "Jackson" are often people.
        senses = wordnet.synsets(name, "n")
        if _is_place(senses[0]):
            # "Ontario" is more often the province than the lake.
            best = min(filter(_is_place, senses), key=lambda s: s.lexname() != "noun.location")
            places[_plain(name)] = _with_regions(best)
    for name in wordnet.all_lemma_names("a"):
        origins = (
            origin.synset() for lemma in wordnet.lemmas(name, "a") for origin in lemma.pertainyms()
        )
        if place := next(iter(sorted(filter(_is_place, origins))), None):
            places.setdefault(_plain(name), _with_regions(place))
    write_table(output, PLACES_FORMAT, {"places": dict(sorted(places.items()))})


if __name__ == "__main__":
    typer.run(main)
