"""What other programs leave in a text, masked so that no character moves."""

import re
from html import unescape
from unicodedata import normalize

# Two characters without width. TAIL pads a letter that took several characters to write.
GONE, TAIL = "\u200b", "\u2060"
_BLOCKS = "article|blockquote|div|figcaption|figure|h[1-6]|hr|li|ol|p|section|table|td|th|tr|ul"
_INLINE = "a|abbr|b|br|cite|code|em|font|i|img|small|span|strong|sub|sup|tbody|thead|time|u"
# Only known tags, since news has tickers such as <IBM>.
_TAG = re.compile(rf"</?(?:({_BLOCKS})|({_INLINE}))(?:\s+[\w:-]+=[^<>]*|\s*/?)>", re.IGNORECASE)
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}")


def mask_markup(text: str) -> str:
    """Without HTML's tags and a terminal's codes, and with entities and accents as one letter."""
    text = _TAG.sub(_mask_tag, text)
    text = _CONTROL.sub(lambda match: GONE * len(match[0]), text)
    text = _ENTITY.sub(_one_letter, text)
    return text if text.isascii() else _ACCENTED.sub(_one_letter, text)


def _mask_tag(tag: re.Match[str]) -> str:
    breaks = "\n\n" if tag[1] else "\n" * (tag[2].lower() == "br")
    return breaks.rjust(len(tag[0]), GONE)


def _one_letter(match: re.Match[str]) -> str:
    letter = normalize("NFC", unescape(match[0]))
    return letter.ljust(len(match[0]), TAIL) if len(letter) == 1 else match[0]
