"""Annotated corpora, told apart by their content."""

import warnings
from pathlib import Path

from ..errors import EventCorefError
from ..records import InputDocument
from .columns import USUAL_COLUMNS
from .ecbplus import read_ecbplus
from .files import corpus_files, format_suffix, read_text
from .gvc import read_gvc
from .inputs import JSONL_SUFFIXES
from .jsonl import parse_jsonl
from .meantime import read_meantime
from .tempeval3 import read_tempeval3
from .wec import read_wec

_READERS = {".conll": ("GVC", read_gvc), ".json": ("WEC-Eng", read_wec)}


def read_corpus(
    path: Path, split: str | None, sentence_list: Path | None, *, default_split: str = "test"
) -> tuple[str, list[InputDocument]]:
    """A description of the corpus, and its documents with their gold mentions."""
    suffix = format_suffix(path)
    if suffix in _READERS:
        name, read = _READERS[suffix]
    elif suffix in JSONL_SUFFIXES:
        name, read = path.name, _read_gold_lines
    elif corpus_files(path, ".tml"):
        return f"TempEval-3 {split or default_split}", read_tempeval3(path, split or default_split)
    elif any(b"<EVENT_MENTION" in data for data in corpus_files(path, ".xml").values()):
        name, read = "MEANTIME", read_meantime
    else:
        split = split or default_split
        return f"ECB+ {split}", read_ecbplus(path, split, sentence_list)
    if split not in (None, "all"):
        raise EventCorefError(f"{path}: this corpus has no splits. Leave out --split.")
    return name, read(path)


def _read_gold_lines(path: Path) -> list[InputDocument]:
    documents = []
    for place, document in parse_jsonl(read_text(path), str(path), USUAL_COLUMNS, warnings.warn):
        if document.mentions is None:
            raise EventCorefError(f'{place}: a gold document needs "mentions", even if it is [].')
        documents.append(document)
    if not any(document.mentions for document in documents):
        raise EventCorefError(f"{path}: found no gold mention to score against.")
    return documents
