"""The one way from the paths that a user names to documents, whatever their format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import EventCorefError
from ..records import InputDocument, text_hash
from . import docbin
from .cat import convert_cat, is_cat
from .columns import USUAL_COLUMNS, Columns
from .conll import BEGIN, parse_conll
from .decoding import unicode_encoding
from .fields import Placed
from .files import decode_file, format_suffix, name_of, read_bytes, refuse_overwriting
from .json_array import parse_json
from .limits import check_document_length
from .messages import Warn, at, once_about
from .paths import InputFile, find_files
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
    documents = [document for _, document in read_placed(paths, columns, warn, outputs)]
    if not documents:
        warn("The input holds no document.")
    return documents


def read_placed(
    paths: Sequence[Path], columns: Columns, warn: Warn, outputs: Sequence[Path | None] = ()
) -> Iterator[Placed]:
    seen: dict[str, str] = {}
    for file in find_files(paths, _FORMAT_OF, warn):
        for output in outputs:
            refuse_overwriting(file.path, output)
        for place, document in _read_file(file, columns, warn):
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


def _read_file(file: InputFile, columns: Columns, warn: Warn) -> Iterable[Placed]:
    source, data = name_of(file.path), read_bytes(file.path)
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
