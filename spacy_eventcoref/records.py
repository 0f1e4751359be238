"""Plain data that outlives its Doc: what readers give, models take and users get back."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeVar

from .facts import Facts, Interval, Location, Party, Quantity, Sourced, Status
from .moments import in_time_order
from .wording import counted, one_line

Offsets = tuple[int, int]
# Sets of words by name, such as the names in a sentence. evidence/bags.py fills them.
Bags = Mapping[str, tuple[str, ...]]
# What an event is to its story. A "part" may also be a consequence.
EventKind = Literal["main", "part", "background", "statement"]

TIMEML_CLASSES = (
    "OCCURRENCE",
    "REPORTING",
    "I_ACTION",
    "I_STATE",
    "STATE",
    "ASPECTUAL",
    "PERCEPTION",
)
ROLES = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARGM-TMP", "ARGM-LOC")


_Class = TypeVar("_Class", bound=type)


def reads_older_pickles(cls: _Class) -> _Class:
    """Give a dataclass's newer fields their defaults when it is unpickled without them."""

    def set_state(self: Any, state: list[Any]) -> None:
        for number, each in enumerate(fields(self)):
            value = state[number] if number < len(state) else each.default
            object.__setattr__(self, each.name, value)

    cls.__setstate__ = set_state  # type: ignore[attr-defined]
    return cls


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
    `meta` has the input's other fields, as plain JSON data.
    """

    id: str
    text: str
    date: str | None = None
    mentions: tuple[GivenMention, ...] | None = None
    annotated: tuple[Offsets, ...] | None = None
    title: str | None = None
    meta: Mapping[str, Any] | None = field(default=None, compare=False)

    def is_annotated_at(self, offset: int) -> bool:
        return self.annotated is None or any(a <= offset < b for a, b in self.annotated)


@dataclass(frozen=True, slots=True)
class Argument:
    """The words that fill a role. Offsets count characters, end exclusive."""

    start: int
    end: int
    text: str


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class MentionRecord:
    """A mention as a model sees it. A missing feature type has no key in `features`.

    `sentence` has the offsets of the sentence that it stands in. `in_heading` says that this is a
    headline or another line without a stop, and `depth` how far it lies from that sentence's point.
    """

    start: int
    end: int
    text: str
    label: str
    features: Mapping[str, str]
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    bags: Bags = field(default_factory=dict, repr=False)
    facts: Facts | None = field(default=None, repr=False)
    sentence: Offsets | None = field(default=None, repr=False, compare=False)
    in_heading: bool = field(default=False, repr=False, compare=False)
    depth: int = field(default=0, repr=False, compare=False)


class Sentence(NamedTuple):
    """What one sentence adds to its document's terms, and which other words to its bags."""

    digest: str
    terms: Mapping[str, int]
    others: tuple[str, ...] = ()


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class DocumentRecord:
    """A document as a model sees it. It has no id: `digest` is the hash of its text."""

    digest: str
    date: str | None
    terms: Mapping[str, int]
    mentions: tuple[MentionRecord, ...]
    bags: Bags = field(default_factory=dict, repr=False)
    sentences: tuple[Sentence, ...] = field(default=(), repr=False)


class Details(NamedTuple):
    """An event in plain words, as far as its mentions say."""

    participants: tuple[str, ...] = ()
    time: str | None = None
    place: str | None = None
    title: str | None = None
    type: str | None = None
    status: Status | None = None

    @property
    def who_when_where(self) -> dict[str, Any]:
        return {"participants": self.participants, "time": self.time, "place": self.place}


@dataclass(frozen=True, slots=True)
class Link:
    """The event that one mention refers to, and the feature types selected to decide that.

    In a stream, `is_new` says whether the mention's document is the first to report the event.
    """

    event_id: str
    event_name: str
    generic: str
    confidence: float
    selected: tuple[str, ...] | None = None
    details: Details = field(default_factory=Details)
    is_new: bool | None = None

    @property
    def event(self) -> tuple[str, str, str]:
        """What the links to one event have in common."""
        return self.event_id, self.event_name, self.generic


@dataclass(frozen=True, slots=True)
class Update:
    """One thing that a document changes in its story, and the event that says so.

    `text` is for people, such as "killed: 4 -> 7".
    """

    kind: Literal["figure", "status", "development"]
    event: str
    text: str


@dataclass(frozen=True, slots=True)
class Novelty:
    """What a document was to its story on arrival. Only an "update" has `updates`."""

    kind: Literal["new", "update", "repeat"]
    updates: tuple[Update, ...] = ()


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class ResolvedDocument:
    """A document's story, and a link for each of its mentions.

    `boilerplate` has the digests of the sentences that were given no weight. Only a document that
    was linked on its arrival has a `novelty`.
    """

    record: DocumentRecord
    story: str
    links: tuple[Link, ...]
    boilerplate: tuple[str, ...] = field(default=(), repr=False, compare=False)
    novelty: Novelty | None = None

    def linked_mentions(self) -> Iterator[tuple[MentionRecord, Link]]:
        return zip(self.record.mentions, self.links, strict=True)


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class Mention:
    """One place where an event is mentioned. Offsets count characters, end exclusive.

    From a store it also has its sentence, its arguments, and its document's title and metadata.
    """

    doc_id: str
    start: int
    end: int
    text: str
    label: str
    confidence: float
    facts: Facts | None = None
    sentence: str | None = field(default=None, compare=False)
    sentence_start: int | None = field(default=None, compare=False)
    arguments: Mapping[str, Argument] | None = field(default=None, compare=False)
    document_title: str | None = field(default=None, compare=False)
    meta: Mapping[str, Any] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return one_line(f'"{self.text}" in {self.doc_id} at {self.start}-{self.end}')

    def __repr__(self) -> str:
        notes = filter(None, [str(self), one_line(self.label), f"confidence {self.confidence:.2f}"])
        return f"<Mention {', '.join(notes)}>"


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class Event:
    """A real-world event, the name of its generic event, its mentions, and what they say of it.

    `source` is the mention that gave the title, and that has the event's status.
    """

    id: str
    name: str
    generic: str
    mentions: tuple[Mention, ...]
    participants: tuple[str, ...] = ()
    time: str | None = None
    place: str | None = None
    title: str | None = None
    type: str | None = None
    status: Status | None = None
    parties: tuple[Party, ...] = ()
    interval: Interval | None = None
    location: Location | None = None
    quantities: tuple[Quantity, ...] = ()
    source: Sourced | None = None

    @property
    def documents(self) -> tuple[str, ...]:
        """The ids of the documents that mention the event, each once."""
        return tuple(dict.fromkeys(mention.doc_id for mention in self.mentions))

    @property
    def reported(self) -> tuple[str, ...]:
        """The dates of those documents, each once and the earliest first."""
        dates = {mention.facts.reported for mention in self.mentions if mention.facts}
        return in_time_order(dates)

    def __str__(self) -> str:
        return "; ".join(filter(None, describe_event(self)))

    def __repr__(self) -> str:
        return f"<Event {one_line(self.id)}: {self}>"


@dataclass(frozen=True, slots=True)
class Story:
    """The documents about one happening, and the facts of its main event as they stand.

    `story` is its id. `events` has the ids of its events, those that matter most first, and `kinds`
    what each is to it. `summary` is the sentence at `summary_source`, `source` the mention that
    gave the title, and `reported` the documents' dates, each once and the earliest first.
    """

    story: str
    title: str | None
    documents: tuple[str, ...]
    main_event: str | None = None
    events: tuple[str, ...] = ()
    type: str | None = None
    status: Status | None = None
    time: str | None = None
    place: str | None = None
    parties: tuple[Party, ...] = ()
    interval: Interval | None = None
    location: Location | None = None
    quantities: tuple[Quantity, ...] = ()
    source: Sourced | None = None
    summary: str | None = None
    summary_source: Sourced | None = None
    kinds: Mapping[str, EventKind] = field(default_factory=dict, hash=False)
    reported: tuple[str, ...] = ()

    def __str__(self) -> str:
        reach = counted(len(self.documents), "document")
        return one_line(f"{self.title} ({reach})" if self.title else reach)

    def __repr__(self) -> str:
        return f"<Story {one_line(self.story)}: {self}>"


def describe_event(event: Event) -> tuple[str, str]:
    """Return two lines: its name and reach, and who, when and where, if that is known."""
    mentions = counted(len(event.mentions), "mention")
    heading = f"{event.name} ({mentions} in {counted(len(event.documents), 'document')})"
    said = {"who": ", ".join(event.participants), "when": event.time, "where": event.place}
    details = "; ".join(f"{key}: {text}" for key, text in said.items() if text)
    return one_line(heading), one_line(details)


def event_hierarchy(events: Iterable[Event]) -> dict[str, list[Event]]:
    """Return the events under the names of their generic events, the commonest first."""
    hierarchy: dict[str, list[Event]] = {}
    for event in events:
        hierarchy.setdefault(event.generic, []).append(event)
    return dict(sorted(hierarchy.items(), key=lambda item: -len(item[1])))
