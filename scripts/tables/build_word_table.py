"""Compile the fixed word table from published word vectors and WordNet."""

from pathlib import Path

import numpy as np
import spacy
import typer
from spacy.strings import get_string_id

from spacy_eventcoref.annotate.learning.layers import WORD_TABLE_SCALE, WORD_TABLE_WIDTH
from spacy_eventcoref.annotate.learning.word_table import write_word_table
from wordnet_source import Senses, read_senses, sense_count

# WordNet 3.0 has 26 lexicographer files of nouns and 15 of verbs.
N_FILES = 41
N_PARTS_OF_SPEECH = 3
VECTOR_WIDTH = WORD_TABLE_WIDTH - N_FILES - N_PARTS_OF_SPEECH
VECTOR_SPREAD = 0.42
PROFILE_WEIGHT = 1.5


def sense_profiles(words: list[str], senses_by_pos: dict[str, Senses]) -> np.ndarray:
    """Return how each word's use divides among the lexicographer files, and how common it is."""
    files: dict[str, int] = {}
    profiles = np.zeros((len(words), N_FILES + N_PARTS_OF_SPEECH))
    for row, word in enumerate(words):
        for column, (pos, senses) in enumerate(senses_by_pos.items(), start=N_FILES):
            synsets = senses.get(word, [])
            uses = [sense_count(word, synset) + 1 / rank for rank, synset in enumerate(synsets, 1)]
            profiles[row, column] = np.log1p(sum(uses)) / 5
            for synset, use in zip(synsets, uses, strict=True):
                if pos != "a":
                    profiles[row, files.setdefault(synset.lexname(), len(files))] += use / sum(uses)
    return profiles


def principal_components(vectors: np.ndarray, is_common: np.ndarray) -> np.ndarray:
    """Keep the directions in which the common words differ most."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = vectors - vectors[is_common].mean(axis=0)
    _, _, axes = np.linalg.svd(np.cov(centred[is_common].T, ddof=0))
    reduced = centred @ axes[:VECTOR_WIDTH].T
    return VECTOR_SPREAD * reduced / reduced.std()


def main(nltk_data: Path, vectors_pipeline: str, output: Path) -> None:
    vocab = spacy.load(vectors_pipeline).vocab
    senses = read_senses(nltk_data)
    known = {word for words in senses.values() for word in words if word.isalpha()}
    words = sorted(filter(vocab.has_vector, known), key=get_string_id)
    profiles = sense_profiles(words, senses)
    frequency = profiles[:, N_FILES:].sum(axis=1)
    vectors = np.array([vocab.get_vector(word) for word in words])
    reduced = principal_components(vectors, frequency >= np.quantile(frequency, 0.7))
    table = np.hstack([reduced, PROFILE_WEIGHT * profiles]) * WORD_TABLE_SCALE
    content = {
        "keys": np.array([get_string_id(word) for word in words], dtype=np.uint64),
        "vectors": table.round().clip(-127, 127).astype(np.int8),
    }
    write_word_table(output, content)
    typer.echo(f"{len(words)} words", err=True)


if __name__ == "__main__":
    typer.run(main)
