"""The documents of one file, in the format that its name or its content shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from ..errors import EventCorefError
from ..io.arriving import first_lines
from ..io.decoding import unicode_encoding
from ..io.files import decode_file, format_suffix, name_of, open_unpacked
from ..io.messages import Warn, once_about
from ..io.paths import InputFile
from ..records import InputDocument, text_hash
from . import docbin
from .cat import convert_cat, is_cat
from .columns import Columns
from .conll import BEGIN, parse_conll
from .fields import Placed
from .json_array import is_json_lines, parse_json
from .jsonl import read_jsonl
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
FORMAT_OF = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}
# Prose may begin with a bracket, as in "[Reuters]" or '["We won," she said]'.
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{\s*"|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]]))')
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|TimeML|Document)\b")
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(file: InputFile, columns: Columns, warn: Warn) -> Iterator[Placed]:
    """Yield the file's documents up to its first error. Only JSON Lines is not held whole."""
    with open_unpacked(file.path) as stream:
        if not _holds_json_lines(stream, format_suffix(file.path), columns):
            yield from _parse_whole(stream.read(), file, columns, warn)
            return
        for found in read_jsonl(stream, name_of(file.path), columns, warn):
            if isinstance(found, EventCorefError):
                raise found
            yield found


def _holds_json_lines(stream: IO[bytes], suffix: str, columns: Columns) -> bool:
    """Return whether the content is JSON Lines, which often has the suffix .json or .txt."""
    kind = FORMAT_OF.get(suffix, "text")
    if kind not in ("json", "text"):
        return False
    head = first_lines(stream)
    return (kind == "json" or bool(_JSON_START.match(head))) and is_json_lines(head, columns)


def _parse_whole(data: bytes, file: InputFile, columns: Columns, warn: Warn) -> Iterable[Placed]:
    source = name_of(file.path)
    suffix = format_suffix(file.path)
    kind = FORMAT_OF.get(suffix, "text")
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
    return b"\0" in data and unicode_encoding(data) == "utf_8"


def _guess_format(content: str, columns: Columns) -> str:
    """Return the content's format: stdin has no suffix, and spreadsheets save tables as .txt."""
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
    """Return the document without its id or its date, if the user does without that column."""
    doc_id = text_hash(document.text) if columns.id == "" else document.id
    return replace(document, id=doc_id, date=None if columns.date == "" else document.date)
