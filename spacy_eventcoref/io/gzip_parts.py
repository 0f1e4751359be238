"""One gzip file from parts that were compressed apart.

They make one member, since some readers stop without a word at the end of the first.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# RFC 1952: deflate, without a name or a time, from an unknown system.
_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Part(NamedTuple):
    """Some bytes of a file, and what `deflated` makes of them if it is to be compressed."""

    plain: bytes
    compressed: bytes


def deflated(data: bytes, *, is_last: bool = False) -> bytes:
    """Return deflate blocks that end on a whole byte, so that others can follow."""
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(
        zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH
    )


def gzipped(parts: Iterable[Part]) -> Iterator[bytes]:
    yield _HEADER
    checksum = size = 0
    for plain, compressed in parts:
        checksum, size = zlib.crc32(plain, checksum), size + len(plain)
        yield compressed
    yield deflated(b"", is_last=True) + struct.pack("<II", checksum, size % 2**32)
