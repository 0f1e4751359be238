"""The one way from results to a file, in any output format."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from pathlib import Path

import spacy
from spacy.language import Language

from ..coref.events import collect_events
from ..coref.filters import Filter
from ..coref.stories.building import collect_stories
from ..errors import EventCorefError
from ..io.files import format_suffix
from ..io.gzip_parts import Part, gzipped
from ..io.messages import Warn
from ..io.writing import check_writable, compressing, is_stdout, open_output
from ..records import InputDocument, ResolvedDocument
from ..report.digest import format_digest
from ..report.html import render_report
from ..report.text import format_hierarchy
from .conll_output import format_conll
from .docbin import format_docbin
from .extras import require
from .json_output import event_fields, format_document, story_fields
from .parquet import format_parquet
from .rows import (
    EVENT_COLUMNS,
    MENTION_COLUMNS,
    STORY_COLUMNS,
    Row,
    event_rows,
    format_table,
    mention_rows,
    story_rows,
)

Result = tuple[InputDocument, ResolvedDocument]


class Format(str, Enum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    EVENTS = "events"
    EVENTS_CSV = "events-csv"
    STORIES = "stories"
    STORIES_CSV = "stories-csv"
    PARQUET = "parquet"
    EVENTS_PARQUET = "events-parquet"
    STORIES_PARQUET = "stories-parquet"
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
_PARQUET = (Format.PARQUET, Format.EVENTS_PARQUET, Format.STORIES_PARQUET)
_AS_PARQUET = {Format.EVENTS: Format.EVENTS_PARQUET, Format.STORIES: Format.STORIES_PARQUET}
_OF_EVENTS = (Format.EVENTS, Format.EVENTS_CSV, Format.EVENTS_PARQUET, Format.HIERARCHY)
_OF_STORIES = (Format.STORIES, Format.STORIES_CSV, Format.STORIES_PARQUET, Format.TEXT)
_EVERYTHING = Filter()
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
        chosen = _AS_PARQUET.get(chosen, chosen)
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
    only: Filter = _EVERYTHING,
) -> None:
    """Write to `output` or stdout. `language` chooses the tokeniser for DocBin and CoNLL.

    `only` chooses the events in a format of events, and else the stories with their documents.
    Without it, JSON Lines holds only one result at a time.
    """
    chosen = check_output(output, output_format)
    if chosen in _OF_EVENTS:
        _write_events(list(results), only, output, chosen)
        return
    if chosen in _OF_STORIES:
        _write_stories(list(results), only, output, chosen)
        return
    results = in_stories(results, only)
    if chosen is Format.JSONL:
        _write_bytes(_encoded(_objects(results)), output)
        return
    results = list(results)
    documents, resolved = unzip_results(results)
    if chosen is Format.DOCBIN:
        _write_bytes([format_docbin(documents, resolved, _tokeniser(language))], output)
    elif chosen is Format.CONLL:
        lines = format_conll(documents, resolved, _tokeniser(language), warn)
        _write_bytes(_encoded(lines), output)
    elif chosen is Format.JSON:
        _write_bytes(_encoded(["[", ",\n".join(_objects(results)), "]"]), output)
    else:
        _write_table(MENTION_COLUMNS, mention_rows(documents, resolved), output, chosen)


def write_parts(make_parts: Callable[[bool], Iterable[Part]], output: Path | None) -> None:
    """Write JSON Lines that are made elsewhere. `make_parts` is told whether to compress them."""
    is_compressed = output is not None and output.suffix.lower() == ".gz"
    parts = make_parts(is_compressed)
    with open_output(output, binary=True) as file:
        file.writelines(gzipped(parts) if is_compressed else (part.plain for part in parts))
        file.flush()


def in_stories(results: Iterable[Result], only: Filter) -> Iterable[Result]:
    """Return the documents of the stories that pass a filter."""
    if not only:
        return results
    results = list(results)
    wanted = {story.story for story in collect_stories(results) if only.matches(story)}
    return [result for result in results if result[1].story in wanted]


def _write_events(
    results: Sequence[Result], only: Filter, output: Path | None, chosen: Format
) -> None:
    linked = ((given.id, *each) for given, result in results for each in result.linked_mentions())
    events = list(filter(only.matches, collect_events(linked)))
    if chosen is Format.HIERARCHY:
        _write_text(format_hierarchy(events, {d.id: d.text for d, _ in results}), output)
    elif chosen is Format.EVENTS:
        _write_bytes(_encoded(json.dumps(event_fields(event)) for event in events), output)
    else:
        _write_table(EVENT_COLUMNS, event_rows(events), output, chosen)


def _write_stories(
    results: Sequence[Result], only: Filter, output: Path | None, chosen: Format
) -> None:
    stories = list(filter(only.matches, collect_stories(results)))
    if chosen is Format.TEXT:
        _write_text(format_digest(stories, results), output)
    elif chosen is Format.STORIES:
        _write_bytes(_encoded(json.dumps(story_fields(story)) for story in stories), output)
    else:
        _write_table(STORY_COLUMNS, story_rows(stories), output, chosen)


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


def _write_text(lines: Iterable[str], output: Path | None) -> None:
    with open_output(output) as file:
        file.writelines(f"{line}\n" for line in lines)


def _write_table(
    header: Sequence[str], rows: Iterable[Row], output: Path | None, chosen: Format
) -> None:
    if chosen in _PARQUET:
        _write_bytes([format_parquet(header, rows)], output)
        return
    delimiter = "\t" if output and format_suffix(output) == ".tsv" else ","
    # Excel takes a file without a byte order mark for the locale's encoding.
    encoding = "utf-8" if is_stdout(output) else "utf-8-sig"
    _write_bytes([format_table(header, rows, delimiter).encode(encoding)], output)
