"""Annotated corpora, told apart by their content."""

from pathlib import Path

from ..errors import EventCorefError
from ..records import InputDocument
from .ecbplus import read_ecbplus
from .files import corpus_files, format_suffix, read_text
from .inputs import JSONL_SUFFIXES
from .jsonl import parse_jsonl
from .tempeval3 import read_tempeval3


def read_corpus(
    path: Path, split: str | None, sentence_list: Path | None
) -> tuple[str, list[InputDocument]]:
    """A description of the corpus, and its documents with their gold mentions."""
    if format_suffix(path) not in JSONL_SUFFIXES:
        split = split or "test"
        if corpus_files(path, ".tml"):
            return f"TempEval-3 {split}", read_tempeval3(path, split)
        return f"ECB+ {split}", read_ecbplus(path, split, sentence_list)
    if split not in (None, "all"):
        raise EventCorefError(f"{path}: JSON Lines has no splits. Leave out --split.")
    documents = []
    for place, document in parse_jsonl(read_text(path), path):
        if document.mentions is None:
            raise EventCorefError(f'{place}: a gold document needs "mentions", even if it is [].')
        documents.append(document)
    if not any(document.mentions for document in documents):
        raise EventCorefError(f"{path}: found no gold mention to score against.")
    return path.name, documents
