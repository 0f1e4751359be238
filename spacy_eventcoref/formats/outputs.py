"""The one way from results to a file, in any output format."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from pathlib import Path

import spacy
from spacy.language import Language

from ..coref.events import collect_events
from ..errors import EventCorefError
from ..io.files import format_suffix
from ..io.messages import Warn
from ..io.writing import check_writable, compressing, is_stdout, open_output
from ..records import Event, InputDocument, ResolvedDocument
from ..report.html import render_report
from ..report.text import format_events, format_hierarchy
from .conll_output import format_conll
from .docbin import format_docbin
from .extras import require
from .json_output import event_fields, format_document
from .parquet import format_parquet
from .rows import EVENT_COLUMNS, MENTION_COLUMNS, Row, event_rows, format_table, mention_rows

Result = tuple[InputDocument, ResolvedDocument]


class Format(str, Enum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    EVENTS = "events"
    EVENTS_CSV = "events-csv"
    PARQUET = "parquet"
    EVENTS_PARQUET = "events-parquet"
    DOCBIN = "docbin"
    CONLL = "conll"
    TEXT = "text"
    HIERARCHY = "hierarchy"


_FORMAT_OF = {
    ".json": Format.JSON,
    ".csv": Format.CSV,
    ".tsv": Format.CSV,
    ".parquet": Format.PARQUET,
    ".spacy": Format.DOCBIN,
    ".conll": Format.CONLL,
    ".txt": Format.TEXT,
}
_PARQUET = (Format.PARQUET, Format.EVENTS_PARQUET)
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".xml", ".tml", ".html", ".pdf", ".zip")


def check_output(output: Path | None, output_format: Format | None) -> Format:
    """Return the format to write, or refuse before the work what could not be written."""
    suffix = format_suffix(output) if output else ""
    if output_format is None and suffix in _OTHER_FORMATS:
        raise EventCorefError(
            f"{output}: -o does not write {suffix} files. End the name in .jsonl, "
            f"{', '.join(_FORMAT_OF)}, or give --format. For a web page use --html."
        )
    chosen = output_format or _FORMAT_OF.get(suffix, Format.JSONL)
    if suffix == ".parquet":
        chosen = Format.EVENTS_PARQUET if chosen is Format.EVENTS else chosen
    if chosen in _PARQUET:
        require("pyarrow", output or "stdout", "writing Parquet")
        if is_stdout(output) and sys.stdout.isatty():
            raise EventCorefError("Parquet is not for the terminal. Name a file: -o a.parquet.")
    if chosen is Format.DOCBIN and is_stdout(output) and sys.stdout.isatty():
        raise EventCorefError("A DocBin is not for the terminal. Name a file: -o events.spacy.")
    check_writable(output)
    return chosen


def check_page(page: Path | None, output: Path | None) -> None:
    """Likewise for the web page, which is written beside the other output."""
    if page is None:
        return
    if _destination(page) == _destination(output):
        raise EventCorefError(f"--html {page}: the other output goes there. Name another file.")
    check_writable(page)


def _destination(path: Path | None) -> Path | None:
    return None if path is None or is_stdout(path) else path.resolve()


def write_page(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument], page: Path
) -> None:
    with open_output(page) as file:
        file.write(render_report(documents, resolved))


def write_each(
    results: Iterable[Result],
    output: Path | None,
    output_format: Format | None,
    *,
    language: str,
    warn: Warn,
) -> None:
    """Write to `output` or stdout. `language` chooses the tokeniser for DocBin and CoNLL.

    JSON Lines holds only one result at a time.
    """
    chosen = check_output(output, output_format)
    if chosen is Format.JSONL:
        _write_bytes(_encoded(_objects(results)), output)
        return
    results = list(results)
    documents, resolved = unzip_results(results)
    if chosen in (Format.TEXT, Format.HIERARCHY):
        report = format_events if chosen is Format.TEXT else format_hierarchy
        with open_output(output) as file:
            file.writelines(f"{line}\n" for line in report(documents, resolved))
    elif chosen is Format.DOCBIN:
        _write_bytes([format_docbin(documents, resolved, _tokeniser(language))], output)
    elif chosen is Format.CONLL:
        lines = format_conll(documents, resolved, _tokeniser(language), warn)
        _write_bytes(_encoded(lines), output)
    elif chosen is Format.EVENTS:
        lines = (json.dumps(event_fields(event)) for event in _events(documents, resolved))
        _write_bytes(_encoded(lines), output)
    elif chosen in _PARQUET:
        _write_bytes([format_parquet(*_rows(documents, resolved, chosen))], output)
    elif chosen is Format.JSON:
        _write_bytes(_encoded(["[", ",\n".join(_objects(results)), "]"]), output)
    else:
        _write_bytes([_table(documents, resolved, chosen, output)], output)


def unzip_results(results: Sequence[Result]) -> tuple[list[InputDocument], list[ResolvedDocument]]:
    return [document for document, _ in results], [resolved for _, resolved in results]


def _tokeniser(language: str) -> Language:
    try:
        return spacy.blank(language)
    except (AttributeError, ImportError) as error:
        raise EventCorefError(
            f"spaCy has no tokeniser for {language!r}; xx is for any language. {error}"
        ) from None


def _objects(results: Iterable[Result]) -> Iterator[str]:
    return (format_document(document, resolved) for document, resolved in results)


def _encoded(lines: Iterable[str]) -> Iterator[bytes]:
    return (f"{line}\n".encode() for line in lines)


def _write_bytes(pieces: Iterable[bytes], output: Path | None) -> None:
    # As bytes, since data is UTF-8 on stdout too, where a locale could lose its characters.
    with open_output(output, binary=True) as file:
        if output and output.suffix.lower() == ".gz":
            with compressing(file) as packed:
                packed.writelines(pieces)
        else:
            file.writelines(pieces)
            file.flush()


def _events(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> list[Event]:
    return collect_events(
        (document.id, *linked)
        for document, result in zip(documents, resolved, strict=True)
        for linked in result.linked_mentions()
    )


def _rows(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument], chosen: Format
) -> tuple[Sequence[str], Iterable[Row]]:
    """Return the header and the rows of a table of mentions, or of events."""
    if chosen in (Format.CSV, Format.PARQUET):
        return MENTION_COLUMNS, mention_rows(documents, resolved)
    return EVENT_COLUMNS, event_rows(_events(documents, resolved))


def _table(
    documents: Sequence[InputDocument],
    resolved: Sequence[ResolvedDocument],
    chosen: Format,
    output: Path | None,
) -> bytes:
    delimiter = "\t" if output and format_suffix(output) == ".tsv" else ","
    table = format_table(*_rows(documents, resolved, chosen), delimiter)
    # Excel takes a file without a byte order mark for the locale's encoding.
    return table.encode("utf-8" if is_stdout(output) else "utf-8-sig")
