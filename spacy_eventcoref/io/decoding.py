"""Bytes as text: UTF-8, UTF-16 or Windows-1252."""

import math
import re

from charset_normalizer import from_bytes

from ..errors import EventCorefError
from .messages import Warn

# UTF-16 without a mark shows by the zeros in its ASCII.
_UTF16_STARTS = {
    "utf_16": rb"\xff\xfe|\xfe\xff",
    "utf_16_le": rb"(?:[\t-~]\0){2}",
    "utf_16_be": rb"(?:\0[\t-~]){2}",
}
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}")
# Western words never have this many accented letters in a row, and other scripts always do.
# The library's measure of chaos cannot tell: to it, "£5" is worse than a line of Russian.
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}|(?:[\x81-\x84\x88-\x8f\xb0-\xff][\x80-\xff]){3}")


class DecodingError(EventCorefError):
    def __init__(self, problem: str, before: str) -> None:
        super().__init__(f"{problem}. Save it as UTF-8.")
        self.line = before.count("\n") + 1


def unicode_encoding(head: bytes) -> str:
    """Return the Unicode encoding that the first four bytes allow."""
    return next((name for name, start in _UTF16_STARTS.items() if re.match(start, head)), "utf_8")


def decode(data: bytes, warn: Warn | None) -> str:
    """Return the bytes as text. Windows-1252 is a guess, made only where the user can be told."""
    encoding = unicode_encoding(data)
    allowed = [encoding, "cp1252"] if warn and encoding == "utf_8" else [encoding]
    # Not best(), nor the usual threshold: they misread valid UTF-8 as short as "© 2024".
    matches = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None or (match.encoding == "cp1252" and not _could_be_western(data)):
        problem = "this is not UTF-8 text" if encoding == "utf_8" else "this UTF-16 text is damaged"
        raise DecodingError(problem, _sound_start(data, encoding))
    text = str(match)
    if "\0" in text:
        raise DecodingError("this is not text (it has NUL bytes)", text[: text.index("\0")])
    if warn and match.encoding == "cp1252":
        warn("not UTF-8, so read as Windows-1252. If it is neither, save it as UTF-8.")
    return text


def _sound_start(data: bytes, encoding: str) -> str:
    """Return the text before the first bad byte, for naming its line."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        return data[: error.start].decode(encoding)


def _could_be_western(data: bytes) -> bool:
    """Return whether the bytes are neither in another script, nor UTF-8 with a stray byte."""
    return not (_UTF8_CHARACTER.search(data) or _OTHER_SCRIPT.search(data))
