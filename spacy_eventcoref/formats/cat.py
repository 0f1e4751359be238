"""CAT XML, the format of ECB+ and MEANTIME, as plain text with event mentions."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from ..errors import EventCorefError
from ..records import GivenMention, InputDocument, Offsets
from .xml import parse_xml

_EVENT_TAGS = ("ACTION_", "NEG_ACTION_", "EVENT_MENTION")


@dataclass(frozen=True)
class CatDocument:
    """Tokens joined by spaces, one sentence a line. Mentions are listed by sentence."""

    id: str
    text: str
    sentences: dict[int, Offsets]
    mentions: dict[int, list[GivenMention]]

    def annotated_in(self, numbers: Container[int]) -> InputDocument:
        """Return the whole text, with the mentions of these sentences alone."""
        kept = [number for number in self.sentences if number in numbers]
        mentions = [mention for number in kept for mention in self.mentions.get(number, [])]
        return InputDocument(
            id=self.id,
            text=self.text,
            mentions=tuple(sorted(mentions, key=lambda mention: (mention.start, mention.end))),
            annotated=tuple(self.sentences[number] for number in kept),
        )

    def whole(self) -> InputDocument:
        """Return the text with every mention. A file that has none is one to detect them in."""
        return InputDocument(
            self.id, self.text, mentions=self.annotated_in(self.sentences).mentions or None
        )


def is_cat(root: Element) -> bool:
    return root.find(".//token") is not None


def parse_cat(data: bytes, doc_id: str, name: str) -> CatDocument:
    """Return the document in a file's bytes. Errors call the file `name`."""
    return convert_cat(parse_xml(data, name), doc_id, name)


def convert_cat(root: Element, doc_id: str, name: str) -> CatDocument:
    """Return the document under a parsed root. Errors call the file `name`."""
    try:
        return _convert(root, doc_id)
    except (KeyError, ValueError) as error:
        raise EventCorefError(
            f"{name}: not CAT XML (missing or malformed: {error}). Repair or remove it."
        ) from None


def _convert(root: Element, doc_id: str) -> CatDocument:
    text = ""
    sentences: dict[int, Offsets] = {}
    places: dict[str, tuple[int, int, int]] = {}
    tokens = list(root.iter("token"))
    for number, group in groupby(tokens, key=lambda token: int(token.attrib["sentence"])):
        words = {token.attrib["t_id"]: " ".join((token.text or "").split()) for token in group}
        line = " ".join(word for word in words.values() if word)
        # An address gives the story away, and no reader of the article sees it.
        if number == 0 and line.lower().startswith("http"):
            continue
        start = len(text)
        sentences[number] = (start, start + len(line))
        for token_id, word in words.items():
            if word:
                places[token_id] = (start, start + len(word), number)
                start += len(word) + 1
        text += line + "\n"

    known_tokens = {token.attrib["t_id"]: places.get(token.attrib["t_id"]) for token in tokens}
    chains = _chains(root, doc_id)
    mentions: dict[int, list[GivenMention]] = {}
    for markable in root.iterfind("Markables/*"):
        anchors = (known_tokens[anchor.attrib["t_id"]] for anchor in markable.iter("token_anchor"))
        covered = sorted(place for place in anchors if place)
        if markable.tag.startswith(_EVENT_TAGS) and covered:
            markable_id = markable.attrib["m_id"]
            event = chains.get(markable_id, f"{doc_id}/m{markable_id}")
            # A mention with a gap ("checked herself in") runs from its first to its last token.
            mention = GivenMention(covered[0][0], covered[-1][1], event=event)
            mentions.setdefault(covered[0][2], []).append(mention)
    return CatDocument(doc_id, text.rstrip("\n"), sentences, mentions)


def _chains(root: Element, doc_id: str) -> dict[str, str]:
    # MEANTIME's mentions refer to an event, which has an instance_id if other documents share it.
    events = {
        event.attrib["m_id"]: event.get("instance_id") or f"{doc_id}/e{event.attrib['m_id']}"
        for event in root.iterfind("Markables/EVENT")
    }
    chains = {}
    for relation in root.iterfind("Relations/*"):
        if relation.tag == "CROSS_DOC_COREF":
            chain = relation.attrib["note"]
        elif relation.tag == "INTRA_DOC_COREF":
            chain = f"{doc_id}/r{relation.attrib['r_id']}"
        elif relation.tag == "REFERS_TO" and (target := relation.find("target")) is not None:
            chain = events.get(target.attrib["m_id"], f"{doc_id}/e{target.attrib['m_id']}")
        else:
            continue
        chains.update({source.attrib["m_id"]: chain for source in relation.iter("source")})
    return chains
