"""A saved web page, reduced to its article."""

import email
import re
import warnings
from contextlib import suppress
from xml.etree.ElementTree import Element

from ..io.files import decode_file
from ..io.messages import Warn
from ..text.markup import without_markup
from .archive import split_export
from .entries import DocumentFields
from .extras import require
from .fields import PassedOverError

_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^<>]{0,200}(?:charset|encoding)=["']?([\w-]+)""", re.I)
_WHOLE_PAGE = re.compile(r"<(?:html|body)\b", re.IGNORECASE)
_BODY = re.compile(r"</?body\b[^<>]*>", re.IGNORECASE)
# Without this, any date in a page may be taken for the article's.
_DATES = {"extensive_search": False, "original_date": True}
_XML_ABOUT = ("date", "title", "description", "url", "author", "sitename")
_BESIDE_THE_ARTICLE = ["//figcaption", "//aside", "//nav", "//footer"]


def page_articles(data: bytes, source: str, warn: Warn) -> list[DocumentFields]:
    """Return the fields of the page's article, or of all that an archive has exported in it."""
    if is_report(data):
        raise PassedOverError(f"{source}: it is a report of events, and no article.")
    html = _decode(data, source, warn)
    body = _BODY.split(html)[1:2] or [html]
    if exported := split_export(without_markup(body[0])):
        return list(exported)
    require("trafilatura", source, "reading a web page")
    # The libraries warn of their own affairs, such as a time zone that they do not know.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [_article(html)]


def _article(html: str) -> DocumentFields:
    """Return the article's paragraphs as one text, and what the page says about it."""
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


def xml_article(root: Element) -> DocumentFields | None:
    """Return the fields of an article as trafilatura saves it in XML, or None for other XML."""
    main = root.find("main") if root.tag == "doc" else None
    if main is None:
        return None
    parts = (part for block in main for part in (block if block.tag == "list" else [block]))
    paragraphs = (" ".join("".join(part.itertext()).split()) for part in parts)
    about = {name: root.attrib[name] for name in _XML_ABOUT if name in root.attrib}
    return {"text": "\n\n".join(filter(None, paragraphs)) or None, **about}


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
