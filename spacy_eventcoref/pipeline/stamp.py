"""What our components note on a Doc about their own work, and the version of all that they store.

It is on the Doc, because a span group loses its attributes when a user filters it.
"""

from typing import Any

from spacy.tokens import Doc

from ..errors import check_format
from .factories import SPANS_KEY

FORMAT = 2


def write_stamp(doc: Doc, **notes: Any) -> None:
    """Add to the Doc's notes."""
    doc._.eventcoref = {**read_stamp(doc), **notes, "format": FORMAT}


def read_stamp(doc: Doc) -> dict[str, Any]:
    """Return the notes, of which `Doc.from_docs` keeps none. Those of a later release raise."""
    stamp: dict[str, Any] = doc._.eventcoref or {}
    if stamp:
        check_format(stamp.get("format"), FORMAT, "This Doc")
    return stamp


def spans_key_of(doc: Doc) -> str:
    """Return the name of the span group that holds the Doc's mentions."""
    return str(read_stamp(doc).get("spans_key", SPANS_KEY))
