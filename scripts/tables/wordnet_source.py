"""WordNet's words and senses, read through spacy-wordnet."""

from collections.abc import Container
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc

try:
    import nltk
    import spacy_wordnet.wordnet_annotator  # noqa: F401 (registers the factory)
    from nltk.corpus import wordnet
except ImportError:
    raise SystemExit('This step needs the extra "wordnet": pip install ".[wordnet]"') from None

Senses = dict[str, list[Any]]
_SPACY_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ"}


def load_wordnet(nltk_data: Path) -> Any:
    nltk.data.path[:] = [str(nltk_data.resolve())]
    return wordnet


def read_senses(nltk_data: Path) -> dict[str, Senses]:
    """Return each word's synsets, commonest first, by part of speech."""
    load_wordnet(nltk_data)
    nlp = spacy.blank("en")
    annotate = nlp.add_pipe("spacy_wordnet")
    senses: dict[str, Senses] = {}
    for pos, spacy_pos in _SPACY_POS.items():
        words = sorted(wordnet.all_lemma_names(pos))
        doc = annotate(Doc(nlp.vocab, words=words, lemmas=words, pos=[spacy_pos] * len(words)))
        # A look-up also returns the senses of other base forms: "found" brings those of "find".
        senses[pos] = {
            token.text: [
                synset
                for synset in dict.fromkeys(token._.wordnet.synsets())
                if token.text in map(str.lower, synset.lemma_names())
            ]
            for token in doc
        }
    return senses


def sense_count(word: str, synset: Any) -> int:
    """Return how often the word has this sense in WordNet's tagged texts."""
    return sum(lemma.count() for lemma in synset.lemmas() if lemma.name().lower() == word)


def irregular_forms(pos: str, words: Container[str]) -> dict[str, str]:
    """Return the base form of each inflected form that no suffix rule gives."""
    exceptions = wordnet.open({"n": "noun.exc", "v": "verb.exc", "a": "adj.exc"}[pos]).read()
    rows = [line.split() for line in exceptions.splitlines()]
    return {row[0]: row[1] for row in rows if row[1] in words}
