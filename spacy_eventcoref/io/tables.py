"""Versioned tables as compressed MessagePack, and the folder of those that ship."""

import gzip
import zlib
from pathlib import Path
from typing import Any

import srsly

from ..errors import DamagedError, check_format

DATA = Path(__file__).parent.parent / "data"


def pack_table(version: int, content: dict[str, Any]) -> bytes:
    packed = srsly.msgpack_dumps({"format": version, **content})
    # Without a timestamp, a rebuild from the same sources gives the same bytes.
    return gzip.compress(packed, compresslevel=6, mtime=0)


def unpack_table(data: bytes, version: int, source: str) -> dict[str, Any]:
    try:
        content = dict(srsly.msgpack_loads(gzip.decompress(data)))
    except (OSError, EOFError, TypeError, ValueError, zlib.error):
        raise DamagedError(f"Cannot read {source}: it is damaged. Restore it.") from None
    check_format(content.pop("format", None), version, source)
    return content


def write_table(path: Path, version: int, content: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pack_table(version, content))


def read_table(path: Path, version: int) -> dict[str, Any]:
    return unpack_table(path.read_bytes(), version, str(path))
