"""TimeML files, as plain text with classed event mentions."""

from contextlib import suppress
from datetime import date
from pathlib import Path, PurePath
from xml.etree.ElementTree import Element, SubElement

from ..errors import EventCorefError
from ..io.folders import corpus_files
from ..records import GivenMention, InputDocument
from .xml import parse_xml

_HEADING = ("DCT", "DOCID", "DOCNO", "EXTRAINFO", "LASTEXTRAINFO")


def read_timeml(path: Path) -> list[InputDocument]:
    """Return the `.tml` files of a folder or archive, with their paths inside it as ids."""
    documents = []
    for name, data in corpus_files(path, ".tml").items():
        place, doc_id = f"{path}: {name}", PurePath(name).with_suffix("").as_posix()
        documents.append(convert_timeml(parse_xml(data, place), doc_id, place))
    if not documents:
        raise EventCorefError(f"{path}: found no .tml file. Give a folder or archive of them.")
    return documents


def is_timeml(root: Element) -> bool:
    return root.tag == "TimeML"


def convert_timeml(root: Element, doc_id: str, name: str) -> InputDocument:
    """Return the document under a parsed root. Errors call the file `name`."""
    body = root.find(".//TEXT")
    if body is None:
        body = _without_heading(root)
    mentions: list[GivenMention] = []
    try:
        text = _flatten(body, 0, mentions)
    except RecursionError:
        raise EventCorefError(f"{name} is too deeply nested. Repair or remove it.") from None
    return InputDocument(doc_id, text, _creation_day(root), tuple(mentions))


def _without_heading(root: Element) -> Element:
    """Return a root that holds its own text, without the elements that are about the document."""
    body = Element(root.tag)
    body.text = root.text
    for child in root:
        if child.tag in _HEADING or child.get("functionInDocument") == "CREATION_TIME":
            SubElement(body, child.tag).tail = child.tail
        else:
            body.append(child)
    return body


def _creation_day(root: Element) -> str | None:
    """Return the day of creation, unless parts of it are left open, as in 2013-XX-XX."""
    for time in root.iterfind(".//TIMEX3[@functionInDocument='CREATION_TIME']"):
        with suppress(ValueError):
            digits = time.get("value", "").partition("T")[0].replace("-", "")
            return date.fromisoformat(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}").isoformat()
    return None


def _flatten(element: Element, start: int, mentions: list[GivenMention]) -> str:
    text = element.text or ""
    for child in element:
        text += _flatten(child, start + len(text), mentions) + (child.tail or "")
    if element.tag == "EVENT" and text.strip():
        first = start + len(text) - len(text.lstrip())
        mentions.append(GivenMention(first, first + len(text.strip()), element.get("class", "")))
    return text
