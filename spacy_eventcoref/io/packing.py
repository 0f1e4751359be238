"""A document's record as compact bytes. Event stores hold these, so the layout is a format."""

import zlib
from collections.abc import Iterable
from typing import Any

# Not srsly's copy, which searches all installed packages for plug-ins at every call.
import msgpack

from ..records import Argument, Details, DocumentRecord, Link, MentionRecord


def pack(content: Any) -> bytes:
    return zlib.compress(msgpack.packb(content), level=3)


def unpack(data: bytes) -> Any:
    """Lists come back as tuples."""
    return msgpack.unpackb(zlib.decompress(data), use_list=False)


def pack_record(record: DocumentRecord) -> bytes:
    mentions = [
        (
            *(mention.start, mention.end, mention.text, mention.label, mention.features),
            {role: (a.start, a.end, a.text) for role, a in mention.arguments.items()},
            mention.bags,
        )
        for mention in record.mentions
    ]
    return pack((record.digest, record.date, record.terms, mentions, record.bags))


def unpack_record(data: bytes) -> DocumentRecord:
    digest, date, terms, rows, document_bags = unpack(data)
    mentions = tuple(
        MentionRecord(
            start,
            end,
            text,
            label,
            features,
            {role: Argument(*argument) for role, argument in arguments.items()},
            bags,
        )
        for start, end, text, label, features, arguments, bags in rows
    )
    return DocumentRecord(digest, date, terms, mentions, document_bags)


def link_rows(links: Iterable[Link]) -> list[tuple[Any, ...]]:
    """For `pack`. No store holds these, so their layout may change."""
    return [(*k.event, k.confidence, k.selected, tuple(k.details), k.is_new) for k in links]


def links_from(rows: Iterable[tuple[Any, ...]]) -> tuple[Link, ...]:
    return tuple(
        Link(event, name, generic, confidence, selected, Details(*details), is_new)
        for event, name, generic, confidence, selected, details, is_new in rows
    )
