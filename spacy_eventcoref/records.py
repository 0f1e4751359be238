"""Plain data that outlives its Doc: what readers give, models take and users get back."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

Offsets = tuple[int, int]

TIMEML_CLASSES = (
    "OCCURRENCE",
    "REPORTING",
    "I_ACTION",
    "I_STATE",
    "STATE",
    "ASPECTUAL",
    "PERCEPTION",
)


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8")).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class GivenMention:
    """A mention that came with the input. `event` is a gold chain, for scoring only."""

    start: int
    end: int
    label: str = ""
    event: str | None = None


@dataclass(frozen=True, slots=True)
class InputDocument:
    """A document as read from a file.

    `mentions` is None when they are to be detected. `annotated` lists the stretches of
    text in which the given mentions are complete, and is None when that is all of it.
    """

    id: str
    text: str
    date: str | None = None
    mentions: tuple[GivenMention, ...] | None = None
    annotated: tuple[Offsets, ...] | None = None

    def is_annotated_at(self, offset: int) -> bool:
        return self.annotated is None or any(a <= offset < b for a, b in self.annotated)


@dataclass(frozen=True, slots=True)
class MentionRecord:
    """A mention as a model sees it. A missing feature type has no key in `features`."""

    start: int
    end: int
    text: str
    label: str
    features: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class DocumentRecord:
    """A document as a model sees it. It has no id: `digest` is the hash of its text."""

    digest: str
    date: str | None
    terms: Mapping[str, int]
    mentions: tuple[MentionRecord, ...]


@dataclass(frozen=True, slots=True)
class Link:
    """The event that one mention refers to."""

    event_id: str
    event_name: str
    confidence: float


@dataclass(frozen=True, slots=True)
class ResolvedDocument:
    """A document's story, and a link for each of its mentions."""

    record: DocumentRecord
    story: str
    links: tuple[Link, ...]

    def linked_mentions(self) -> Iterator[tuple[MentionRecord, Link]]:
        return zip(self.record.mentions, self.links, strict=True)


@dataclass(frozen=True, slots=True)
class Mention:
    """One place where an event is mentioned. Offsets count characters, end exclusive."""

    doc_id: str
    start: int
    end: int
    text: str
    label: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Event:
    """A real-world event and its mentions."""

    id: str
    name: str
    mentions: tuple[Mention, ...]

    @property
    def documents(self) -> tuple[str, ...]:
        """The ids of the documents that mention the event, each once."""
        return tuple(dict.fromkeys(mention.doc_id for mention in self.mentions))


def collect_events(linked: Iterable[tuple[str, MentionRecord, Link]]) -> list[Event]:
    """Events from (document id, mention, link) triples, the most widely reported first."""
    mentions: dict[tuple[str, str], list[Mention]] = {}
    for doc_id, record, link in linked:
        mentions.setdefault((link.event_id, link.event_name), []).append(
            Mention(doc_id, record.start, record.end, record.text, record.label, link.confidence)
        )
    events = [Event(event_id, name, tuple(found)) for (event_id, name), found in mentions.items()]
    return sorted(events, key=lambda event: (-len(event.documents), -len(event.mentions)))
