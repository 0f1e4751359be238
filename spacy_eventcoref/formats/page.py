"""A saved web page, reduced to its article."""

import email
import re
from contextlib import suppress

from ..io.files import decode_file
from ..io.messages import Warn
from .entries import DocumentFields
from .extras import require
from .fields import PassedOverError

_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^<>]{0,200}(?:charset|encoding)=["']?([\w-]+)""", re.I)
_WHOLE_PAGE = re.compile(r"<(?:html|body)\b", re.IGNORECASE)
# Without this, any date in a page may be taken for the article's.
_DATES = {"extensive_search": False, "original_date": True}
_BESIDE_THE_ARTICLE = ["//figcaption", "//aside", "//nav", "//footer"]


def page_fields(data: bytes, source: str, warn: Warn) -> DocumentFields:
    """Return the article's paragraphs as one text, and what the page says about it."""
    if is_report(data):
        raise PassedOverError(f"{source}: it is a report of events, and no article.")
    html = _decode(data, source, warn)
    require("trafilatura", source, "reading a web page")
    from trafilatura import extract, extract_metadata

    if not _WHOLE_PAGE.search(html):
        html = f"<html><body><article>{html}</article></body></html>"
    text = extract(html, include_comments=False, prune_xpath=_BESIDE_THE_ARTICLE) or ""
    about = extract_metadata(html, date_config=dict(_DATES))
    fields = {
        "date": about.date,
        "title": about.title,
        "description": about.description,
        "url": about.url,
        "author": about.author,
        "source": about.sitename,
    }
    paragraphs = "\n\n".join(filter(None, map(str.strip, text.split("\n"))))
    return {"text": paragraphs or None} | {name: value for name, value in fields.items() if value}


def is_report(data: bytes) -> bool:
    """Return whether these are the first bytes of the page that `--html` writes."""
    return b"<title>Event report</title>" in data[:2000]


def unwrap_mhtml(data: bytes) -> bytes:
    """Return the page in a browser's single file, which holds its pictures too."""
    parts = email.message_from_bytes(data).walk()
    pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
    return next((page for page in pages if isinstance(page, bytes)), b"")


def _decode(data: bytes, source: str, warn: Warn) -> str:
    """Return the text. A page that was saved anew as UTF-8 still declares what it was."""
    declared = _DECLARED.search(data[:8192])
    name = declared[1].decode().lower() if declared else "utf-8"
    # Browsers read these two as Windows-1252.
    name = "cp1252" if name in ("iso-8859-1", "us-ascii") else name
    for encoding in ("utf-8-sig", name):
        with suppress(LookupError, UnicodeError):
            if b"\0" not in data:
                return data.decode(encoding)
    return decode_file(data, source, warn)
