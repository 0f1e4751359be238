"""The document behind a Doc, as the user gave it: its text, id, date and own mentions."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..annotate.evidence.dates import document_date
from ..errors import BadInputError, EventCorefError
from ..records import GivenMention, InputDocument, Offsets, text_hash
from ..text.alignment import Alignment
from ..text.dates import read_date
from .stamp import read_stamp, write_stamp


class GivenText(NamedTuple):
    """The text that offsets count. It is the Doc's own, unless `make_doc` has tidied it."""

    text: str
    alignment: Alignment
    mentions: Sequence[GivenMention] | None = None

    def covering_span(self, doc: Doc, start: int, end: int, label: str = "") -> Span:
        """Return the Doc's tokens at some offsets of this text."""
        start, end = self.alignment.from_given(start, end)
        span = doc.char_span(start, end, label, alignment_mode="expand") if start < end else None
        if span:
            return span
        # It is the space after a token.
        before = max(token.i for token in doc if token.idx <= start)
        return Span(doc, before, before + 1, label)


def attach_given(doc: Doc, document: InputDocument, alignment: Alignment) -> None:
    """Keep the document on the Doc of its tidy text, as plain data."""
    doc._.doc_id, doc._.date = document.id, document.date
    mentions = document.mentions and [(m.start, m.end, m.label) for m in document.mentions]
    given = {"text": document.text, "alignment": tuple(alignment), "mentions": mentions}
    meta = None if document.meta is None else dict(document.meta)
    extras = {"title": document.title, "meta": meta}
    write_stamp(doc, given={**given, "length": length_of(doc), "extras": extras})


def restore_given(doc: Doc, user_data: Mapping[Any, Any]) -> Doc:
    """Return the Doc with the `user_data` it began with, which a component may have dropped."""
    for key, value in user_data.items():
        doc.user_data.setdefault(key, value)
    if _stored(doc) is None:
        raise EventCorefError(
            f"A component has changed the text of the document {doc._.doc_id!r}, so offsets "
            "would be wrong. Take it out of the pipeline, and change the texts beforehand."
        )
    return doc


def length_of(doc: Doc) -> int:
    """Return `len(doc.text)` without building the text."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def _stored(doc: Doc) -> dict[str, Any] | None:
    stored = read_stamp(doc).get("given")
    # A Doc that was cut out of a longer one has a copy, which does not fit it.
    return stored if stored and stored["length"] == length_of(doc) else None


def given_text(doc: Doc) -> GivenText:
    stored = _stored(doc)
    if stored is None:
        return GivenText(doc.text, alignment_of(doc))
    mentions = stored["mentions"] and [GivenMention(*each) for each in stored["mentions"]]
    return GivenText(stored["text"], alignment_of(doc), mentions)


def alignment_of(doc: Doc) -> Alignment:
    stored = _stored(doc)
    return Alignment(*stored["alignment"]) if stored else Alignment.identity(length_of(doc))


def get_given(doc: Doc) -> dict[str, Any]:
    """Return the text, the title and the metadata that `make_doc` was given."""
    stored = _stored(doc) or {"text": doc.text, "extras": {}}
    return {"text": stored["text"], "title": None, "meta": None, **stored["extras"]}


def get_given_offsets(span: Span) -> Offsets:
    """Return where the span is in the text that `make_doc` was given."""
    return alignment_of(span.doc).to_given(span.start_char, span.end_char)


def place_given_mentions(doc: Doc, spans_key: str) -> bool:
    """Put the document's own mentions into the span group once, and return whether it has such.

    The first of our components does it, since one before it may still merge tokens.
    """
    stored = _stored(doc)
    if stored is None or stored["mentions"] is None:
        return False
    if spans_key not in (placed := read_stamp(doc).get("placed", ())):
        given = given_text(doc)
        doc.spans[spans_key] = [given.covering_span(doc, *each) for each in stored["mentions"]]
        write_stamp(doc, placed=(*placed, spans_key))
    return True


def doc_id_of(doc: Doc) -> str:
    return text_hash(given_text(doc).text) if doc._.doc_id is None else str(doc._.doc_id)


def date_of(doc: Doc) -> str | None:
    """Return `doc._.date` in ISO 8601, read as the commands read a date."""
    try:
        return read_date(doc._.date, None, warnings.warn)
    except EventCorefError:
        raise BadInputError(
            f"doc._.date is {doc._.date!r}, which is not one clear day. Write it in ISO 8601, as "
            '"2024-05-01", or leave it None.'
        ) from None


def reported_on(doc: Doc) -> str | None:
    """Return the Doc's date, or else a day that fills one of its text's first lines."""
    day = document_date(None, given_text(doc).text)
    return date_of(doc) or (day.isoformat() if day else None)
