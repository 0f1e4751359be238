"""An event's most detailed mentions, which stand for it where the model is not shown them all."""

from collections.abc import Callable, Container, Iterable, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple, Protocol, runtime_checkable

from ..facts import Facts
from ..records import DocumentRecord, ResolvedDocument
from .views import view_of

_WITNESSES = 6


@runtime_checkable
class Judge(Protocol):
    """A model that knows which facts rule each other out, as `links` does."""

    def conflict(
        self, documents: Sequence[DocumentRecord], own: Sequence[int], others: Sequence[int]
    ) -> str | None:
        """Return what conflicts between two sets of the documents' mentions, or None."""
        ...


class Address(NamedTuple):
    """The numbers of a document and of a mention in it, and how much that mention says."""

    document: int
    mention: int
    detail: int


class Witness(NamedTuple):
    """A record without its boilerplate, and the number of one of its mentions."""

    record: DocumentRecord
    mention: int


# Gives the addresses of the mentions of the event with an id, the earliest first.
Locate = Callable[[str], Iterable[Address]]
# Gives the witnesses of the event with an id, or none if the model is shown them all.
Recall = Callable[[str], Sequence[Witness]]


def detail_of(facts: Facts | None) -> int:
    """Return how much a mention says that could contradict another."""
    if facts is None:
        return 0
    names = sum(party.is_named for party in facts.parties)
    is_dated = bool(facts.interval and facts.interval.time)
    return 2 * names + is_dated + bool(facts.location) + bool(facts.quantities)


def addresses_in(number: int, document: ResolvedDocument) -> dict[str, list[Address]]:
    """Return by event the addresses of those of a document's mentions that say anything."""
    found: dict[str, list[Address]] = {}
    for i, (mention, link) in enumerate(document.linked_mentions()):
        if detail := detail_of(mention.facts):
            found.setdefault(link.event_id, []).append(Address(number, i, detail))
    return found


def most_detailed(addresses: Iterable[Address]) -> list[Address]:
    """Return the few that say most, and of equals the first."""
    return nlargest(_WITNESSES, (a for a in addresses if a.detail), key=lambda a: a.detail)


def witnesses_at(
    addresses: Iterable[Address],
    load: Callable[[int], ResolvedDocument],
    shown: Container[int] = (),
) -> list[Witness]:
    """Return the most detailed of some mentions, or none if all those are in documents `shown`."""
    addresses = most_detailed(addresses)
    if all(address.document in shown for address in addresses):
        return []
    documents = {number: load(number) for number in {a.document for a in addresses}}
    records = {n: view_of(d.record, d.boilerplate).record for n, d in documents.items()}
    return [Witness(records[address.document], address.mention) for address in addresses]


def in_conflict(judge: Judge, own: Sequence[Witness], others: Sequence[Witness]) -> bool:
    """Return whether a model finds that two sets of mentions cannot be one event."""
    if not (own and others):
        return False
    records = {id(witness.record): witness.record for witness in (*own, *others)}
    sizes = (len(record.mentions) for record in records.values())
    starts = dict(zip(records, accumulate(sizes, initial=0), strict=False))
    rows = ([starts[id(w.record)] + w.mention for w in side] for side in (own, others))
    return judge.conflict(list(records.values()), *rows) is not None
