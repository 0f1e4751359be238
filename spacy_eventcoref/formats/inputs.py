"""The one way from the paths that a user names to documents, whatever their format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from ..errors import EventCorefError
from ..io.decoding import unicode_encoding
from ..io.files import decode_file, format_suffix, name_of, open_unpacked
from ..io.limits import check_document_length
from ..io.lines import is_utf8_text, utf8_pieces
from ..io.messages import Warn, at, once_about
from ..io.paths import InputFile, find_files
from ..io.writing import refuse_overwriting
from ..records import InputDocument, text_hash
from . import docbin
from .cat import convert_cat, is_cat
from .columns import USUAL_COLUMNS, Columns
from .conll import BEGIN, parse_conll
from .fields import Placed, build_each, with_date_order
from .json_array import as_entries, is_json_lines, parse_json
from .jsonl import parse_jsonl
from .table import looks_like_table, parse_table
from .timeml import convert_timeml, is_timeml
from .xml import parse_xml

_SUFFIXES = {
    "text": ("", ".txt", ".text", ".md"),
    "json": (".jsonl", ".ndjson", ".json"),
    "table": (".csv", ".tsv", ".tab"),
    "docbin": (".spacy",),
    "conll": (".conll", ".gold_conll", ".auto_conll", ".v4_gold_conll", ".v4_auto_conll"),
    "xml": (".xml", ".tml"),
}
_FORMAT_OF = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}
# Prose may begin with a bracket, as in "[Reuters]" or '["We won," she said]'.
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{\s*"|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]]))')
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|TimeML|Document)\b")
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_inputs(
    paths: Sequence[Path],
    columns: Columns = USUAL_COLUMNS,
    *,
    warn: Warn,
    outputs: Sequence[Path | None] = (),
) -> list[InputDocument]:
    """Read and check everything before any work is done."""
    return list(iterate_inputs(paths, columns, warn, outputs))


def iterate_inputs(
    paths: Sequence[Path], columns: Columns, warn: Warn, outputs: Sequence[Path | None]
) -> Iterator[InputDocument]:
    document = None
    for _, document in read_placed(paths, columns, warn, outputs):
        yield document
    if document is None:
        warn("The input holds no document.")


def read_placed(
    paths: Sequence[Path], columns: Columns, warn: Warn, outputs: Sequence[Path | None] = ()
) -> Iterator[Placed]:
    seen: dict[str, str] = {}
    for file in find_files(paths, _FORMAT_OF, warn):
        for output in outputs:
            refuse_overwriting(file.path, output)
        yield from _checked(_read_file(file, columns, warn), seen)


def documents_by_file(
    paths: Sequence[Path], columns: Columns, warn: Warn
) -> list[tuple[InputFile, Iterator[Placed]]]:
    """For a store, where files of two folders must not share ids. Each is read when asked."""
    files = find_files(paths, _FORMAT_OF, warn, as_typed=True)
    return [(file, _checked(_read_file(file, columns, warn), {})) for file in files]


def read_values(values: Iterable[object], columns: Columns, warn: Warn) -> Iterator[InputDocument]:
    """From a program's strings and dicts. A list's dates settle each other's order, as a file's."""
    if isinstance(values, Sequence):
        columns = with_date_order(as_entries(values, "documents"), columns)
    placed = build_each(as_entries(values, "documents"), columns, once_about("documents", warn))
    return (document for _, document in _checked(placed, {}))


def _checked(placed: Iterable[Placed], seen: dict[str, str]) -> Iterator[Placed]:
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


def _read_file(file: InputFile, columns: Columns, warn: Warn) -> Iterator[Placed]:
    """JSON Lines in UTF-8 is read piece by piece, and any other file at once."""
    source, kind = name_of(file.path), _FORMAT_OF.get(format_suffix(file.path), "text")
    with open_unpacked(file.path) as stream:
        if kind in ("json", "text") and _is_utf8_json_lines(stream, columns):
            pieces = partial(utf8_pieces, stream)
            yield from parse_jsonl(pieces, source, columns, once_about(source, warn))
        else:
            stream.seek(0)
            yield from _parse_whole(stream.read(), file, columns, warn)


def _is_utf8_json_lines(stream: IO[bytes], columns: Columns) -> bool:
    head = b"".join(stream.readlines(2**20)).decode("utf-8-sig", "replace")
    return bool(_JSON_START.match(head)) and is_json_lines(head, columns) and is_utf8_text(stream)


def _parse_whole(data: bytes, file: InputFile, columns: Columns, warn: Warn) -> Iterable[Placed]:
    source = name_of(file.path)
    suffix = format_suffix(file.path)
    kind = _FORMAT_OF.get(suffix, "text")
    about_file = once_about(source, warn)
    if kind == "docbin" or (not suffix and data.startswith(docbin.MAGIC)):
        return docbin.parse_docbin(data, source, columns, about_file)
    if not suffix and not file.is_named_alone and _is_binary(data):
        warn(f"Skipped {source}: it is not text.")
        return []
    if data.startswith(_OFFICE_MAGIC):
        raise EventCorefError(f"{source}: this is an office file or a zip. Save it as CSV or text.")
    content = "" if kind == "xml" else decode_file(data, source, about_file)
    if kind == "text":
        kind = _guess_format(content, columns)
    if kind == "json":
        return parse_json(content, source, columns, about_file)
    if kind == "table":
        return parse_table(content, source, columns, about_file)
    if kind == "conll":
        placed = list(parse_conll(content, source))
    elif kind == "xml":
        placed = [(source, _read_xml(data, file.name or text_hash(content), source, about_file))]
    elif file.name is None and not content.strip():
        placed = []
    else:
        if file.name is None:
            about_file("it is neither JSON nor a table with a header, so it is read as one text.")
        placed = [(source, InputDocument(file.name or text_hash(content), content))]
    return [(place, _as_chosen(document, columns)) for place, document in placed]


def _is_binary(data: bytes) -> bool:
    return b"\0" in data and not unicode_encoding(data[:4]).startswith("utf-16")


def _guess_format(content: str, columns: Columns) -> str:
    """Stdin has no suffix, and spreadsheets save tables as .txt."""
    if _JSON_START.match(content):
        return "json"
    if _XML_START.match(content):
        return "xml"
    if BEGIN.match(content.lstrip()[:1000].partition("\n")[0]):
        return "conll"
    return "table" if looks_like_table(content, columns) else "text"


def _read_xml(data: bytes, doc_id: str, source: str, warn: Warn) -> InputDocument:
    root = parse_xml(data, source, warn)
    if is_timeml(root):
        document = convert_timeml(root, doc_id, source)
        return replace(document, mentions=document.mentions or None)
    if is_cat(root):
        return convert_cat(root, doc_id, source).whole()
    raise EventCorefError(f"{source}: this XML is neither CAT nor TimeML. Convert or remove it.")


def _as_chosen(document: InputDocument, columns: Columns) -> InputDocument:
    """Formats without columns do without ids and dates too, if the user says so."""
    doc_id = text_hash(document.text) if columns.id == "" else document.id
    return replace(document, id=doc_id, date=None if columns.date == "" else document.date)
