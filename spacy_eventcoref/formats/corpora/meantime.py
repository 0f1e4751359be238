"""MEANTIME (Minard et al. 2016)."""

from pathlib import Path

from ...io.folders import corpus_files
from ...records import InputDocument
from ..cat import parse_cat

# The title and the first four sentences. Sentence 1 is the date.
_ANNOTATED_SENTENCES = (0, 2, 3, 4, 5)


def read_meantime(path: Path) -> list[InputDocument]:
    """Return whole documents, with the event mentions of the annotated sentences."""
    return [
        parse_cat(data, name, f"{path}: {name}").annotated_in(_ANNOTATED_SENTENCES)
        for name, data in corpus_files(path, ".xml").items()
    ]
