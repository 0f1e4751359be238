"""The documents behind the paths that a user names."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..errors import EventCorefError
from ..records import InputDocument, text_hash
from .columns import USUAL_COLUMNS
from .files import STDIN, folder_files, format_suffix, read_text, refuse_overwriting
from .jsonl import parse_jsonl

JSONL_SUFFIXES = (".jsonl", ".ndjson")
TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_HINT = "Give .txt or .jsonl files, or folders of them."


def read_inputs(
    paths: Sequence[Path], *, warn: Callable[[str], None], output: Path | None = None
) -> list[InputDocument]:
    """Read and check everything before any work is done."""
    documents = []
    seen: dict[str, tuple[str, InputDocument]] = {}
    for path in paths:
        for place, document in _read_path(path, warn, output, keep_folder=len(paths) > 1):
            first_place, first = seen.setdefault(document.id, (place, document))
            # Copies of a text without ids share its hash, which is no mistake.
            if first is not document and document.id != text_hash(document.text):
                raise EventCorefError(
                    f"{place}: the id {document.id!r} is taken by {first_place}. "
                    "Give each document an id of its own."
                )
            documents.append(document)
    if not documents:
        warn("The input holds no document.")
    return documents


def _read_path(
    path: Path, warn: Callable[[str], None], output: Path | None, keep_folder: bool
) -> Iterator[tuple[str, InputDocument]]:
    if path != STDIN and not path.exists():
        raise EventCorefError(f"{path}: no such file or folder. Check the path.")
    if not path.is_dir():
        if path.is_file() and not _is_readable(path):
            raise EventCorefError(f"{path}: cannot read this kind of file. {_HINT}")
        yield from _read_file(path, path if keep_folder else Path(path.name), output)
        return
    files = folder_files(path)
    if not any(map(_is_readable, files)):
        raise EventCorefError(f"{path}: found nothing to read in this folder. {_HINT}")
    for file in files:
        if _is_readable(file) and file.is_file():
            yield from _read_file(file, file if keep_folder else file.relative_to(path), output)
        else:
            warn(f"Skipped {file}: it is neither text nor JSON Lines.")


def _is_readable(path: Path) -> bool:
    return format_suffix(path) in (*JSONL_SUFFIXES, *TEXT_SUFFIXES)


def _read_file(path: Path, name: Path, output: Path | None) -> Iterator[tuple[str, InputDocument]]:
    refuse_overwriting(path, output)
    text = read_text(path)
    # Stdin, pipes and the parts of a split file have no suffix to tell their format.
    suffix = format_suffix(path)
    is_jsonl = suffix in JSONL_SUFFIXES or (not suffix and text.lstrip().startswith("{"))
    if is_jsonl or path == STDIN or not path.is_file():
        yield from parse_jsonl(text, str(path), USUAL_COLUMNS, warnings.warn)
    else:
        yield str(path), InputDocument(name.as_posix(), text)
