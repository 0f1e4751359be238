"""Dataclasses as compact bytes. Event stores hold packed records, so their fields are a format.

Fields are packed by name. One that is added with a default reads as that from older bytes.
"""

import zlib
from typing import TypeVar

import msgspec
import numpy as np

from ..records import DocumentRecord

T = TypeVar("T")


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


def unpack_record(data: bytes) -> DocumentRecord:
    return unpack(data, DocumentRecord)
