"""Dataclasses as compact bytes. Event stores hold packed records, so their fields are a format.

Fields are packed by name. One that is added with a default reads as that from older bytes.
"""

import zlib
from typing import Any, TypeVar

import msgspec
import numpy as np

from ..records import DocumentRecord

T = TypeVar("T")
_MANY_MENTIONS = 2_000


def _plain(value: object) -> object:
    """Return the built-in value of a NumPy scalar or of a user's own kind of string."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):
        return str(value)
    raise NotImplementedError(f"A record cannot hold {value!r}.")


def pack(content: object) -> bytes:
    """Return plain data as compressed MessagePack."""
    return zlib.compress(msgspec.msgpack.encode(content, enc_hook=_plain), level=3)


def unpack(data: bytes, kind: type[T]) -> T:
    """Return what `pack` was given, as an instance of `kind`."""
    return msgspec.msgpack.decode(zlib.decompress(data), type=kind)


def pack_record(record: DocumentRecord) -> bytes:
    return pack(record)


def unpack_record(data: bytes, *, compact: bool = False) -> DocumentRecord:
    """Return a packed record. A long or `compact` one is slower to make, and takes less room."""
    record = unpack(data, DocumentRecord)
    if compact or len(record.mentions) > _MANY_MENTIONS:
        _share_values(record)
    return record


def _share_values(record: DocumentRecord) -> None:
    """Keep each word and each bag once, which halves the memory of a record."""
    words: dict[str, str] = {}
    bags: dict[object, tuple[str, ...]] = {}
    for mention in record.mentions:
        own: Any = mention.bags
        for name, bag in own.items():
            if bag not in bags:
                shared = tuple(map(words.setdefault, bag, bag))
                bags[shared] = shared
            own[name] = bags[bag]
