"""TimeML files, as plain text with classed event mentions."""

from pathlib import Path, PurePath
from xml.etree.ElementTree import Element

from ..errors import EventCorefError
from ..records import GivenMention, InputDocument
from .files import corpus_files
from .xml import parse_xml


def read_timeml(path: Path) -> list[InputDocument]:
    """The `.tml` files of a folder or archive. A document's id is its path inside it."""
    documents = []
    for name, data in corpus_files(path, ".tml").items():
        body = parse_xml(data, f"{path}: {name}").find("TEXT")
        if body is None:
            raise EventCorefError(f"{path}: {name} has no TEXT element. Repair or remove it.")
        mentions: list[GivenMention] = []
        text = _flatten(body, 0, mentions)
        doc_id = PurePath(name).with_suffix("").as_posix()
        documents.append(InputDocument(doc_id, text, mentions=tuple(mentions)))
    if not documents:
        raise EventCorefError(f"{path}: found no .tml file. Give a folder or archive of them.")
    return documents


def _flatten(element: Element, start: int, mentions: list[GivenMention]) -> str:
    text = element.text or ""
    for child in element:
        text += _flatten(child, start + len(text), mentions) + (child.tail or "")
    if element.tag == "EVENT" and text.strip():
        first = start + len(text) - len(text.lstrip())
        mentions.append(GivenMention(first, first + len(text.strip()), element.get("class", "")))
    return text
