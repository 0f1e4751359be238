"""The one way from the paths that a user names to documents, whatever their format."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from ..annotate.evidence.dates import document_date
from ..errors import EventCorefError
from ..io.files import STDIN, format_suffix, name_of, reading
from ..io.limits import check_document_length
from ..io.messages import Warn, at, once_about
from ..io.paths import InputFile, find_files
from ..io.writing import refuse_overwriting
from ..records import InputDocument, text_hash
from .columns import USUAL_COLUMNS, Columns
from .fields import Found, PassedOverError, Placed, build_documents
from .json_entries import entries_in
from .jsonl import read_jsonl
from .one_file import can_read, read_file, read_files
from .page import is_report
from .undated import DateWatch

# What to do about a bad document or file: raise its error, or report it and return.
OnBad = Callable[[EventCorefError], None]
ReadFiles = Callable[
    [Iterable[InputFile], Columns, Warn], Iterator[tuple[InputFile, Iterator[Found]]]
]


def refuse(error: EventCorefError) -> None:
    raise error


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
    paths: Sequence[Path],
    columns: Columns,
    warn: Warn,
    outputs: Sequence[Path | None],
    *,
    on_bad: OnBad = refuse,
    dates: DateWatch | None = None,
    read: ReadFiles = read_files,
) -> Iterator[InputDocument]:
    """Yield the documents one by one, and warn if there is none."""
    document = None
    placed = read_placed(paths, columns, warn, outputs, on_bad=on_bad, dates=dates, read=read)
    for _, document in placed:
        yield document
    if document is None:
        warn("The input holds no document.")


def read_placed(
    paths: Sequence[Path],
    columns: Columns,
    warn: Warn,
    outputs: Sequence[Path | None] = (),
    *,
    on_bad: OnBad = refuse,
    dates: DateWatch | None = None,
    read: ReadFiles = read_files,
) -> Iterator[Placed]:
    """Yield each document with its place, and refuse a file that is among the outputs."""

    def read_all() -> Iterator[Found]:
        ids = _Ids(warn)
        for file, found in read(find_files(paths, can_read, warn), columns, warn):
            # The last run may have left its report among the inputs, where it is passed over.
            for output in () if _is_report(file) else outputs:
                refuse_overwriting(file.path, output)
            yield from _watched(ids.check(found), file, dates)

    return _good(read_all(), warn, on_bad)


def read_arrivals(
    paths: Sequence[Path], columns: Columns, warn: Warn, dates: DateWatch | None = None
) -> Iterator[Found]:
    """Yield the documents of a stream as they arrive, and an error in place of a bad one.

    A pipe or a file of JSON Lines goes line by line, and any other file whole or not at all.
    """
    # Files of two folders must not share ids in a store, and a wrong path is refused up front.
    for file in list(find_files(paths, can_read, warn, as_typed=True)):
        yield from _watched(_arrivals(file, columns, warn), file, dates)


def read_values(
    values: Iterable[object], columns: Columns, warn: Warn, on_bad: OnBad = refuse
) -> Iterator[InputDocument]:
    """Yield the documents that a program gives as strings and dicts."""
    places = ((f"documents, entry {n}", value) for n, value in enumerate(values, start=1))
    entries = (entry for place, value in places for entry in entries_in(value, place, columns))
    found = build_documents(entries, columns, once_about("documents", warn))
    dates = DateWatch(columns, warn)
    for _, document in _good(_Ids(warn).check(found), warn, on_bad):
        dates.see("documents", document)
        yield document


def _arrivals(file: InputFile, columns: Columns, warn: Warn) -> Iterator[Found]:
    is_pipe = file.name is None
    if is_pipe or format_suffix(file.path) in (".jsonl", ".ndjson"):
        with nullcontext(sys.stdin.buffer) if file.path == STDIN else file.path.open("rb") as f:
            yield from read_jsonl(f, name_of(file.path), columns, warn, is_pipe=is_pipe)
        return
    found = list(_Ids(warn).check(read_file(file, columns, warn)))
    errors = (each for each in found if isinstance(each, EventCorefError))
    bad = next((error for error in errors if not isinstance(error, PassedOverError)), None)
    yield from [EventCorefError(f"{bad} Nothing of this file was taken.")] if bad else found


def _is_report(file: InputFile) -> bool:
    if file.name is None or format_suffix(file.path) != ".html":
        return False
    with reading(file.path), file.path.open("rb") as page:
        return is_report(page.read(2**12))


def _watched(found: Iterable[Found], file: InputFile, dates: DateWatch | None) -> Iterator[Found]:
    for each in found:
        if dates and not isinstance(each, EventCorefError):
            is_dated = document_date(each[1].date, each[1].text) is not None
            dates.see(name_of(file.path), each[1], is_dated=is_dated)
            # A pipe may never end.
            if file.name is None:
                dates.report()
        yield each


def _good(found: Iterable[Found], warn: Warn, on_bad: OnBad) -> Iterator[Placed]:
    """Yield the documents and report what is passed over, unless that is all there is."""
    held: list[PassedOverError] | None = []
    for each in found:
        if isinstance(each, PassedOverError) and held is not None:
            held.append(each)
        elif isinstance(each, PassedOverError):
            warn(f"Skipped {each}")
        elif isinstance(each, EventCorefError):
            on_bad(each)
        else:
            for error in held or ():
                warn(f"Skipped {error}")
            held = None
            yield each
    if held:
        raise held[0]


class _Ids:
    """The ids seen so far, each with its file's number, its place and the hash of its text."""

    def __init__(self, warn: Warn) -> None:
        self._seen: dict[str, tuple[int, str, str]] = {}
        self._files = 0
        self._warn = once_about("the inputs", warn)

    def check(self, found: Iterable[Found]) -> Iterator[Found]:
        """Yield one file's documents, with an error for one that is too long or has a taken id."""
        self._files += 1
        for each in found:
            try:
                if isinstance(each, EventCorefError) or self._is_new(*each):
                    yield each
            except EventCorefError as error:
                yield error

    def _is_new(self, place: str, document: InputDocument) -> bool:
        with at(place):
            check_document_length(document.text)
            digest = text_hash(document.text)
            # Copies of a text without ids share its hash, which is no mistake.
            if document.id == digest or document.id not in self._seen:
                self._seen.setdefault(document.id, (self._files, place, digest))
                return True
            file, earlier, earlier_digest = self._seen[document.id]
            # A feed that was saved twice, or two pages of results, share some documents.
            if file != self._files and digest == earlier_digest:
                self._warn("a document whose id and text are in an earlier file is read once.")
                return False
            raise EventCorefError(
                f"the id {document.id!r} is taken by {earlier}. Give each "
                'document an id of its own, or do without ids: --id-column "".'
            )
