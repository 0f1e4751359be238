"""spaCy's DocBin, with the extensions that our components set."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import EventCorefError
from ..io import limits
from ..io.messages import Warn, at
from ..pipeline.extensions import register_extensions
from ..pipeline.factories import SPANS_KEY
from ..pipeline.given import attach_given, get_given_offsets, given_text
from ..pipeline.mentions import restore_mentions, set_link, set_story
from ..pipeline.stamp import spans_key_of, write_stamp
from ..records import Argument, InputDocument, MentionRecord, ResolvedDocument
from ..text.alignment import Alignment
from .columns import Columns
from .entries import DocumentFields, Entry
from .fields import Found, build_documents
from .tokens import tokenise

# How zlib begins at its default level.
MAGIC = b"\x78\x9c"


def parse_docbin(data: bytes, source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Return each Doc as a document, with its text, id, date and mentions."""
    register_extensions()
    with at(source):
        entries = [
            Entry(f"{source}, Doc {number}", _fields(doc, columns, warn))
            for number, doc in enumerate(_load_docs(data), start=1)
        ]
    return build_documents(entries, Columns(date_order=columns.date_order), warn)


def load_docbin(data: bytes) -> DocBin:
    with _refusing_others():
        _check_size(data)
        return DocBin().from_bytes(data)


def _load_docs(data: bytes) -> Iterator[Doc]:
    with _refusing_others():
        yield from load_docbin(data).get_docs(Vocab())


@contextmanager
def _refusing_others() -> Iterator[None]:
    try:
        yield
    except EventCorefError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, zlib.error):
        raise EventCorefError("this is not a DocBin. Write it with spaCy anew.") from None


def _check_size(data: bytes) -> None:
    unpacker, size = zlib.decompressobj(), 0
    # In pieces, each of which unpacks to some megabytes at most.
    for start in range(0, len(data), 2**14):
        size += len(unpacker.decompress(data[start : start + 2**14]))
        limits.check_file_size(size)


def _fields(doc: Doc, columns: Columns, warn: Warn) -> DocumentFields:
    key = spans_key_of(doc)
    if key not in doc.spans and len(doc.spans):
        warn(f'mentions are read from doc.spans["{key}"] alone, and else detected.')
    offsets = ((span, *get_given_offsets(span)) for span in doc.spans.get(key, ()))
    mentions = [
        {"start": start, "end": end, "class": span.label_, "event": span._.event_id}
        for span, start, end in offsets
    ]
    return {
        "text": given_text(doc).text,
        "id": None if columns.id == "" else doc._.doc_id,
        "date": None if columns.date == "" else doc._.date,
        "mentions": mentions if key in doc.spans else None,
        "title": doc._.given["title"],
        "meta": doc._.given["meta"],
    }


def format_docbin(
    documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument], nlp: Language
) -> bytes:
    """Return a DocBin of Docs with tokens and events, and no tags or parse."""
    register_extensions()
    docs = (_to_doc(*pair, nlp) for pair in zip(documents, resolved, strict=True))
    return DocBin(attrs=["ORTH"], store_user_data=True, docs=docs).to_bytes()


def _to_doc(document: InputDocument, result: ResolvedDocument, nlp: Language) -> Doc:
    mentions = result.record.mentions
    parts: list[MentionRecord | Argument] = [*mentions]
    parts += [argument for mention in mentions for argument in mention.arguments.values()]
    doc = tokenise(nlp, document.text, ((part.start, part.end) for part in parts))
    plain = replace(document, date=result.record.date, mentions=None)
    attach_given(doc, plain, Alignment.identity(len(document.text)))
    set_story(doc, result)
    types = tuple(dict.fromkeys(name for mention in mentions for name in mention.features))
    write_stamp(doc, spans_key=SPANS_KEY, features=types)
    spans = restore_mentions(doc, SPANS_KEY, mentions)
    for span, (mention, link) in zip(spans, result.linked_mentions(), strict=True):
        set_link(span, mention, link)
    return doc
