"""The documents of one file, in the format that its name or its content shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import IO
from xml.etree.ElementTree import Element

from ..errors import EventCorefError
from ..io.arriving import first_lines
from ..io.decoding import unicode_encoding
from ..io.files import decode_file, format_suffix, name_of, open_unpacked
from ..io.messages import Warn, once_about
from ..io.paths import InputFile
from ..records import InputDocument, text_hash
from ..text.dates import read_stored_date
from ..text.front_matter import front_matter
from . import docbin, parquet
from .archive import split_archive
from .cat import convert_cat, is_cat
from .columns import OPTIONS, Columns
from .conll import BEGIN, parse_conll
from .entries import DocumentFields, Entry
from .feed import parse_feed
from .fields import Found, PassedOverError, build_documents
from .json_array import ASSIGNMENT, is_json_lines, parse_json
from .jsonl import read_jsonl
from .page import page_articles, unwrap_mhtml, xml_article
from .table import looks_like_table, parse_table
from .timeml import convert_timeml, is_timeml
from .word import word_text
from .workbook import parse_workbook
from .xml import decode_xml, parse_xml

_SUFFIXES = {
    "text": ("", ".txt", ".text", ".md"),
    "json": (".jsonl", ".ndjson", ".json"),
    "table": (".csv", ".tsv", ".tab"),
    "workbook": (".xlsx", ".xlsm", ".xls", ".ods"),
    "parquet": (".parquet", ".pq"),
    "page": (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht"),
    "word": (".docx",),
    "docbin": (".spacy",),
    "conll": (".conll", ".gold_conll", ".auto_conll", ".v4_gold_conll", ".v4_auto_conll"),
    "xml": (".xml", ".tml", ".rss", ".atom", ".rdf"),
}
_FORMAT_OF = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}
_POSTS = re.compile(r"tweets?(?:-part\d+)?\.js", re.IGNORECASE)
# Prose may begin with a bracket, as in "[Reuters]" or '["We won," she said]'.
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\[?\s*\{\s*"|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]]))')
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|TimeML|Document|doc)\b")
# The first tag, after any declarations and comments.
_ROOT = re.compile(
    r"(?:\s|<\?[^<>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE (?!html)[^<>]*>)*"
    r"<(?:!DOCTYPE |\w+:)?(\w+)",
    re.IGNORECASE,
)
_KIND_OF_ROOT = {"html": "page", "head": "page", "rss": "feed", "feed": "feed", "rdf": "feed"}
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OWN_NAMES = ("", "title", "description", "url", "load_date", "last_updated")


def can_read(path: PurePath) -> bool:
    """Return whether the file's name is that of a format which we read."""
    return format_suffix(path) in _FORMAT_OF or bool(_POSTS.fullmatch(path.name))


def read_files(
    files: Iterable[InputFile], columns: Columns, warn: Warn
) -> Iterator[tuple[InputFile, Iterator[Found]]]:
    """Return each file with what is found in it."""
    return ((file, read_file(file, columns, warn)) for file in files)


def read_file(
    file: InputFile, columns: Columns, warn: Warn, *, at: Path | None = None
) -> Iterator[Found]:
    """Yield each document or its error, and last any error that ends the reading.

    Only JSON Lines and Parquet are not held whole. `at` is the file's path from another folder.
    """
    source, suffix = name_of(file.path), format_suffix(file.path)
    try:
        with open_unpacked(at or file.path) as stream:
            if _holds_parquet(stream, suffix):
                yield from parquet.read_parquet(stream, source, columns, once_about(source, warn))
            elif _holds_json_lines(stream, suffix, columns):
                yield from read_jsonl(stream, source, columns, warn)
            else:
                yield from _parse_whole(stream.read(), file, columns, once_about(source, warn))
    except EventCorefError as error:
        yield error


def _holds_parquet(stream: IO[bytes], suffix: str) -> bool:
    head = stream.read(len(parquet.MAGIC))
    stream.seek(0)
    return _FORMAT_OF.get(suffix) == "parquet" or (not suffix and head == parquet.MAGIC)


def _holds_json_lines(stream: IO[bytes], suffix: str, columns: Columns) -> bool:
    """Return whether the content is JSON Lines, which often has the suffix .json or .txt."""
    kind = _FORMAT_OF.get(suffix, "text")
    if kind not in ("json", "text"):
        return False
    head = first_lines(stream)
    return (kind == "json" or bool(_JSON_START.match(head))) and is_json_lines(head, columns)


def _parse_whole(data: bytes, file: InputFile, columns: Columns, warn: Warn) -> Iterable[Found]:
    source = name_of(file.path)
    kind = _kind_by_bytes(data, file)
    if kind == "docbin":
        return docbin.parse_docbin(data, source, columns, warn)
    if kind == "workbook":
        return parse_workbook(data, source, columns, warn)
    if kind == "page":
        is_wrapped = format_suffix(file.path) in (".mhtml", ".mht")
        pages = page_articles(unwrap_mhtml(data) if is_wrapped else data, source, warn)
        return _extracted(pages, file, columns, warn, is_export=len(pages) > 1)
    if kind == "word":
        text = word_text(data, source)
        exported = split_archive(text)
        return _extracted(exported or [{"text": text}], file, columns, warn, bool(exported))
    if kind == "feed":
        return parse_feed(decode_xml(data, source, warn), source, _own_names(columns), warn)
    content = "" if kind == "xml" else decode_file(data, source, warn)
    if kind == "text":
        kind = _kind_by_text(content, columns)
    if kind == "json":
        return parse_json(content, source, columns, warn)
    if kind == "table":
        return parse_table(content, source, columns, warn)
    if kind == "conll":
        placed = list(parse_conll(content, source))
    elif kind == "xml":
        root = parse_xml(data, source, warn)
        if article := xml_article(root):
            return _extracted([article], file, columns, warn)
        placed = [(source, _read_corpus_xml(root, file.name or text_hash(content), source))]
    elif about := front_matter(content)[0]:
        return _extracted([_with_front_matter(content, about)], file, columns, warn)
    elif articles := split_archive(content):
        return _extracted(articles, file, columns, warn, is_export=True)
    elif file.name is None and not content.strip():
        placed = []
    else:
        if file.name is None:
            warn("it is neither JSON nor a table with a header, so it is read as one text.")
        placed = [(source, InputDocument(file.name or text_hash(content), content))]
    return [(place, _as_chosen(document, columns)) for place, document in placed]


def _kind_by_bytes(data: bytes, file: InputFile) -> str:
    """Return the format as far as the name and the first bytes show it."""
    suffix = format_suffix(file.path)
    kind = _FORMAT_OF.get(suffix, "text")
    if kind == "docbin" or (not suffix and data.startswith(docbin.MAGIC)):
        return "docbin"
    if not suffix and not file.is_named_alone and _is_binary(data):
        raise PassedOverError(f"{name_of(file.path)}: it is not text.")
    if kind == "word" or (not suffix and data.startswith(b"PK") and b"word/document.xml" in data):
        return "word"
    if data.startswith(_OFFICE_MAGIC):
        return "workbook"
    head = data[:20_000].decode(unicode_encoding(data), "ignore").lstrip("\ufeff")
    root = _ROOT.match(head) if kind in ("text", "xml", "page") else None
    if root and root[1].lower() in _KIND_OF_ROOT:
        return _KIND_OF_ROOT[root[1].lower()]
    # Some programs give a table of text the suffix .xls.
    return "table" if kind == "workbook" and not head.lstrip().startswith("<") else kind


def _is_binary(data: bytes) -> bool:
    return b"\0" in data and unicode_encoding(data) == "utf_8"


def _kind_by_text(content: str, columns: Columns) -> str:
    """Return the content's format: stdin has no suffix, and spreadsheets save tables as .txt."""
    if _JSON_START.match(content) or ASSIGNMENT.match(content):
        return "json"
    if _XML_START.match(content):
        return "xml"
    if BEGIN.match(content.lstrip()[:1000].partition("\n")[0]):
        return "conll"
    return "table" if looks_like_table(content, columns) else "text"


def _read_corpus_xml(root: Element, doc_id: str, source: str) -> InputDocument:
    if is_timeml(root):
        document = convert_timeml(root, doc_id, source)
        return replace(document, mentions=document.mentions or None)
    if is_cat(root):
        return convert_cat(root, doc_id, source).whole()
    raise EventCorefError(
        f"{source}: this XML is neither CAT nor TimeML, and no feed. Convert or remove it."
    )


def _with_front_matter(content: str, about: dict[str, str]) -> DocumentFields:
    """Return the fields of a text that stays whole, so that offsets count the file."""
    names = (name for group in Columns().match(list(about))["date"] for name in group)
    date = next(filter(None, (read_stored_date(about[name]) for name in names)), None)
    kept: dict[str, str] = {
        name: about[name] for name in ("title", "url", "author") if name in about
    }
    return {"text": content, "date": date, **kept}


def _extracted(
    articles: Sequence[DocumentFields],
    file: InputFile,
    columns: Columns,
    warn: Warn,
    is_export: bool = False,
) -> Iterator[Found]:
    """Return the documents of fields that a reader has named. An export's are numbered."""
    source, name = name_of(file.path), file.name
    entries = (
        Entry(f"{source}, article {n}", {"id": name and f"{name}#{n}", **article})
        if is_export
        else Entry(source, {**article, "id": name})
        for n, article in enumerate(articles, start=1)
    )
    return build_documents(entries, _own_names(columns), warn)


def _own_names(columns: Columns) -> Columns:
    """Return the choices for fields that a reader has named. The user's may be for other files."""
    usable = {field: name for field in OPTIONS if (name := columns.named(field)) in _OWN_NAMES}
    return Columns(date_order=columns.date_order, **usable)


def _as_chosen(document: InputDocument, columns: Columns) -> InputDocument:
    """Return the document without its id or its date, if the user does without that column."""
    doc_id = text_hash(document.text) if columns.id == "" else document.id
    return replace(document, id=doc_id, date=None if columns.date == "" else document.date)
