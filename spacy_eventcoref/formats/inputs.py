"""The one way from the paths that a user names to documents, whatever their format."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from ..errors import EventCorefError
from ..io.files import STDIN, format_suffix, name_of
from ..io.limits import check_document_length
from ..io.messages import Warn, at, once_about
from ..io.paths import find_files
from ..io.writing import refuse_overwriting
from ..records import InputDocument, text_hash
from .columns import USUAL_COLUMNS, Columns
from .fields import Placed, build_documents
from .json_array import as_entries
from .jsonl import read_jsonl
from .one_file import FORMAT_OF, read_file


def read_inputs(
    paths: Sequence[Path],
    columns: Columns = USUAL_COLUMNS,
    *,
    warn: Warn,
    outputs: Sequence[Path | None] = (),
) -> list[InputDocument]:
    """Return all documents, so that everything is checked before any work is done."""
    return list(iterate_inputs(paths, columns, warn, outputs))


def iterate_inputs(
    paths: Sequence[Path], columns: Columns, warn: Warn, outputs: Sequence[Path | None]
) -> Iterator[InputDocument]:
    """Yield the documents one by one, and warn if there is none."""
    document = None
    for _, document in read_placed(paths, columns, warn, outputs):
        yield document
    if document is None:
        warn("The input holds no document.")


def read_placed(
    paths: Sequence[Path], columns: Columns, warn: Warn, outputs: Sequence[Path | None] = ()
) -> Iterator[Placed]:
    """Yield each document with its place, and refuse a file that is among the outputs."""
    seen: dict[str, str] = {}
    for file in find_files(paths, FORMAT_OF, warn):
        for output in outputs:
            refuse_overwriting(file.path, output)
        yield from _checked(read_file(file, columns, warn), seen)


def read_arrivals(
    paths: Sequence[Path], columns: Columns, warn: Warn
) -> Iterator[Placed | EventCorefError]:
    """Yield the documents of a stream as they arrive, and an error in place of a bad one.

    A pipe or a file of JSON Lines goes line by line, and any other file whole or not at all.
    """
    # Files of two folders must not share ids in a store, and a wrong path is refused up front.
    for file in list(find_files(paths, FORMAT_OF, warn, as_typed=True)):
        is_pipe = file.name is None
        if is_pipe or format_suffix(file.path) in (".jsonl", ".ndjson"):
            with nullcontext(sys.stdin.buffer) if file.path == STDIN else file.path.open("rb") as f:
                yield from read_jsonl(f, name_of(file.path), columns, warn, is_pipe=is_pipe)
            continue
        try:
            yield from list(_checked(read_file(file, columns, warn), {}))
        except EventCorefError as error:
            yield EventCorefError(f"{error} Nothing of this file was taken.")


def read_values(values: Iterable[object], columns: Columns, warn: Warn) -> Iterator[InputDocument]:
    """Return the documents that a program gives as strings and dicts."""
    entries = as_entries(values, "documents")
    placed = build_documents(entries, columns, once_about("documents", warn))
    return (document for _, document in _checked(placed, {}))


def _checked(placed: Iterable[Placed], seen: dict[str, str]) -> Iterator[Placed]:
    """Yield the documents, refusing one that is too long or whose id is already `seen`."""
    for place, document in placed:
        with at(place):
            check_document_length(document.text)
            # Copies of a text without ids share its hash, which is no mistake.
            if document.id in seen and document.id != text_hash(document.text):
                raise EventCorefError(
                    f"the id {document.id!r} is taken by {seen[document.id]}. Give each "
                    'document an id of its own, or do without ids: --id-column "".'
                )
        seen.setdefault(document.id, place)
        yield place, document
