"""Annotated corpora, told apart by their content."""

import warnings
from pathlib import Path

from ...errors import EventCorefError
from ...io.files import format_suffix, name_of
from ...io.folders import corpus_files
from ...io.messages import Warn
from ...records import InputDocument
from ..columns import USUAL_COLUMNS, Columns
from ..conll import LINE_BREAK, ConllDocument
from ..inputs import read_placed
from .ecbplus import is_ecbplus, read_ecbplus
from .meantime import read_meantime
from .tempeval3 import read_tempeval3
from .wec import is_wec, read_wec


def read_corpus(
    path: Path,
    split: str | None,
    sentence_list: Path | None,
    *,
    default_split: str = "test",
    columns: Columns = USUAL_COLUMNS,
    warn: Warn = warnings.warn,
    output: Path | None = None,
) -> tuple[str, list[InputDocument]]:
    """Return a description of the corpus, and its documents with their gold mentions."""
    suffix = format_suffix(path)
    is_archive = path.is_file() and suffix in (".zip", ".tar", ".tgz", ".bz2", ".xz")
    is_collection = is_archive or path.is_dir()
    if is_collection and corpus_files(path, ".tml"):
        return f"TempEval-3 {split or default_split}", read_tempeval3(path, split or default_split)
    if is_collection and any(b"<EVENT_MENTION" in d for d in corpus_files(path, ".xml").values()):
        name, documents = "MEANTIME", read_meantime(path)
    elif is_archive or (path.is_dir() and is_ecbplus(path)):
        split = split or default_split
        return f"ECB+ {split}", read_ecbplus(path, split, sentence_list)
    elif suffix == ".json" and path.is_file() and is_wec(path):
        name, documents = "WEC-Eng", read_wec(path, warn)
    else:
        documents = _read_gold(path, columns, warn, output)
        name = "GVC" if _is_gvc(documents) else Path(name_of(path)).absolute().name
    if split not in (None, "all"):
        raise EventCorefError(f"{path}: this corpus has no splits. Leave out --split.")
    return name, documents


def _read_gold(
    path: Path, columns: Columns, warn: Warn, output: Path | None
) -> list[InputDocument]:
    documents = []
    for place, document in read_placed([path], columns, warn, [output]):
        if document.mentions is None:
            raise EventCorefError(
                f'{place}: a gold document needs "mentions", even if it is []. Add them, or '
                "remove it."
            )
        documents.append(document)
    if not any(document.mentions for document in documents):
        raise EventCorefError(f"{path}: found no mention to score against. Give gold mentions.")
    return documents


def _is_gvc(documents: list[InputDocument]) -> bool:
    sentences = (s for d in documents if isinstance(d, ConllDocument) for s in d.sentences)
    return any(row.columns[3] == LINE_BREAK for sentence in sentences for row in sentence)
