"""Bytes as text: UTF-8, UTF-16 or Windows-1252."""

import codecs
import re

from ..errors import EventCorefError
from .messages import Warn

_UTF8_CHARACTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}")
# Western words never have this many accented letters in a row, and other scripts always do.
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}|(?:[\x81-\x84\x88-\x8f\xb0-\xff][\x80-\xff]){3}")


class DecodingError(EventCorefError):
    def __init__(self, problem: str, before: str) -> None:
        super().__init__(f"{problem}. Save it as UTF-8.")
        self.line = before.count("\n") + 1


def unicode_encoding(head: bytes) -> str:
    """From the first four bytes. UTF-16 without a mark shows by the zeros in its ASCII."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if re.match(rb"(?:[\t-~]\0){2}", head):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(?:\0[\t-~]){2}", head) else "utf-8-sig"


def decode(data: bytes, warn: Warn | None) -> str:
    """Windows-1252 is a guess, so it is made only where the user can be told."""
    encoding = unicode_encoding(data[:4])
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        if encoding != "utf-8-sig":
            raise DecodingError("this UTF-16 text is damaged", before) from None
        if warn is None or not _could_be_western(data):
            raise DecodingError("this is not UTF-8 text", before) from None
        text = data.decode("cp1252")
        warn("not UTF-8, so read as Windows-1252. If it is neither, save it as UTF-8.")
    if "\0" in text:
        raise DecodingError("this is not text (it has NUL bytes)", text[: text.index("\0")])
    return text


def _could_be_western(data: bytes) -> bool:
    """Not if part of it is UTF-8: one stray byte would garble every other accent."""
    is_unassigned = re.search(rb"[\0\x81\x8d\x8f\x90\x9d]", data)
    return not (is_unassigned or _UTF8_CHARACTER.search(data) or _OTHER_SCRIPT.search(data))
