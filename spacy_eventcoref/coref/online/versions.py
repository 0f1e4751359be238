"""What makes a document that is sent again the same as before."""

import json

from ...records import DocumentRecord, text_hash


def edition_of(record: DocumentRecord) -> str:
    """Return the hash of a document's text and date. Event stores hold it: it must not change.

    It stands for a document whose mentions were detected, as another detector may find others.
    """
    return text_hash(json.dumps([record.digest, record.date or ""]))
