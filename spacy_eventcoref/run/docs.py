"""From a document as it was given to the Doc that a pipeline reads."""

import datetime
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import BadInputError, reading_input
from ..formats.columns import Columns
from ..formats.fields import DocumentBuilder
from ..formats.nesting import plain_value, whole_characters
from ..pipeline.extensions import register_extensions
from ..pipeline.given import attach_given, date_of
from ..records import InputDocument
from ..text.layout import TidyText


def make_doc(
    nlp: Language,
    text: str,
    *,
    id: str | int | None = None,
    date: str | datetime.date | None = None,
    title: str | None = None,
    meta: Mapping[str, Any] | None = None,
    mentions: Sequence[Mapping[str, Any]] | None = None,
) -> Doc:
    """Return a Doc for `nlp` to read as the commands do, without the text's layout and markup.

    The offsets of each `Mention` count `text` as given. `mentions` are those of a line of JSON
    Lines, and replace detection. `title` and `meta`, as JSON data, come back in `doc._.given`
    and from a store. The title is read as evidence, and no model sees `meta`.
    """
    if not isinstance(text, str):
        raise BadInputError(f"make_doc takes a text as a str, not {type(text).__name__}.")
    if not (isinstance(title, str | None) and isinstance(meta, Mapping | None)):
        raise BadInputError("make_doc takes the title as a str, and meta as a dict.")
    given = list(mentions) if isinstance(mentions, tuple) else mentions
    fields = {"text": text, "id": id, "mentions": given}
    with reading_input():
        _, document = DocumentBuilder(Columns(), warnings.warn).build("make_doc", fields)
    title, meta = title and whole_characters(title), meta and plain_value(meta)
    doc = prepare_doc(nlp, replace(document, title=title, meta=meta))
    # Read now, so that a bad date fails here and not in the middle of a batch.
    doc._.date = date
    doc._.date = date_of(doc)
    return doc


def prepare_doc(nlp: Language, document: InputDocument) -> Doc:
    """Return the tokens of the document's tidy text, with the way back to the text as given."""
    check_length(nlp, document)
    register_extensions()
    # Chinese and Japanese break lines anywhere, so their layout says nothing.
    keep = not nlp.vocab.writing_system.get("has_letters", True)
    # A user's own mention may lie in a caption.
    scraps = document.mentions is not None
    tidy = TidyText(document.text, keep=keep, is_english=nlp.lang == "en", scraps=scraps)
    # Not nlp.make_doc: the limit is on the given text, and tidying may add full stops.
    doc: Doc = nlp.tokenizer(tidy.text)
    attach_given(doc, document, tidy.alignment)
    return doc


def check_length(nlp: Language, document: InputDocument) -> None:
    if len(document.text) > nlp.max_length:
        raise BadInputError(
            f"The document {document.id!r} has {len(document.text):,} characters, and the "
            f"limit is {nlp.max_length:,}. Split it."
        )
