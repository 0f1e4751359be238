"""Make one result of the blocks': events and stories that meet in a guest document merge."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from msgspec.msgpack import decode, encode

from ..facts import Facts
from ..io.batches import in_batches
from ..io.packing import pack, unpack
from ..records import DocumentRecord, Link, ResolvedDocument, text_hash
from .blocks import Block, Homes
from .errands import Delegate, Outcome, Shelf, done_here
from .merging import Report, merge_facts
from .summary import details_of
from .votes import Group, Part, Votes
from .witnesses import Address, Judge, addresses_in, in_conflict, most_detailed, witnesses_at

_PARTS_PER_ERRAND = 500


def outcomes_of(
    own: Sequence[ResolvedDocument], guests: Sequence[ResolvedDocument]
) -> list[Outcome]:
    """Return a block's result, in ids that no other block has.

    An id may come from a guest's text, and would then be given in the guest's own block too.
    """
    salt = min((document.record.digest for document in own), default="")
    shared = {name for guest in guests for name in (guest.story, *_event_ids(guest.links))}
    ids = {name: name[0] + text_hash(f"{name} {salt}") for name in shared}

    def renamed(link: Link) -> Link:
        return replace(link, event_id=ids[link.event_id]) if link.event_id in ids else link

    return [
        Outcome(
            ids.get(document.story, document.story),
            tuple(map(renamed, document.links)),
            document.boilerplate,
        )
        for document in (*own, *guests)
    ]


def _event_ids(links: Iterable[Link]) -> list[str]:
    return [link.event_id for link in links]


class _Share(NamedTuple):
    """An event's mentions in one block's own documents: a link, their number and their facts."""

    link: Link
    mentions: int
    reports: list[tuple[int, Facts]]


class _Packed(NamedTuple):
    """A share, and its witnesses, whose documents must be sent along with it."""

    share: bytes
    witnesses: list[Address]


class Changes(NamedTuple):
    """What the joining changes in one block, by the ids there: packed links, and stories' ids."""

    events: Mapping[str, bytes]
    stories: Mapping[str, str]

    def apply(self, outcome: Outcome) -> Outcome:
        story = self.stories.get(outcome.story, outcome.story)
        return Outcome(story, tuple(map(self._joined, outcome.links)), outcome.boilerplate)

    def _joined(self, link: Link) -> Link:
        if link.event_id not in self.events:
            return link
        whole = unpack(self.events[link.event_id], Link)
        return replace(whole, confidence=link.confidence, selected=link.selected)


class Pile(Protocol):
    """A list of byte strings, which may be on a disk."""

    def extend(self, items: Iterable[bytes], /) -> None: ...
    def __len__(self) -> int: ...
    def __getitem__(self, number: int, /) -> bytes: ...


class Joints:
    """The outcomes of all blocks, with the events and stories that meet in a guest merged.

    `outcome(block, place)` is that of a block's own documents and then of its guests. `load` gives
    a document's record. Events between which `judge` finds a conflict stay apart. With `delegate`,
    only guests' outcomes are read here, and no record.
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        outcome: Callable[[int, int], Outcome],
        load: Callable[[int], DocumentRecord],
        judge: Judge | None = None,
        delegate: Delegate | None = None,
        new_pile: Callable[[], Pile] = list,
    ) -> None:
        self._outcome, self._homes = outcome, Homes(blocks)
        self._events, stories = Votes(len(blocks)), Votes(len(blocks))
        self._count_votes(blocks, stories)
        self._stories: list[dict[str, str]] = [{} for _ in blocks]
        for group in stories.groups():
            firsts = {name: whole[0] for whole in group.wholes() for name in whole}
            for block, name in group.parts:
                self._stories[block][name] = firsts[name]
        # For each part of an event, where its share and its new link are in the pile, if anywhere.
        self._shares, self._links = np.full((2, len(self._events)), -1)
        self._pile = new_pile()
        delegate = delegate or done_here(Shelf(load, lambda n: outcome(*self._homes[n]), judge))
        self._find_shares(blocks, delegate)
        self._find_links(delegate)

    def changes(self, block: int) -> Changes:
        places = ((name, self._links[part]) for name, part in self._events.numbers[block].items())
        return Changes({n: self._pile[at] for n, at in places if at >= 0}, self._stories[block])

    def __iter__(self) -> Iterator[Outcome]:
        """Yield the documents' outcomes, in the collection's order."""
        changes = list(map(self.changes, range(len(self._stories))))
        for block, place in map(self._homes.__getitem__, range(len(self._homes))):
            yield changes[block].apply(self._outcome(block, place))

    def _count_votes(self, blocks: Sequence[Block], stories: Votes) -> None:
        for number, block in enumerate(blocks):
            on_events, on_stories = list[tuple[str, Part]](), list[tuple[str, Part]]()
            for place, guest in enumerate(block.guests, start=len(block.own)):
                home, place_at_home = self._homes[guest]
                here, there = self._outcome(number, place), self._outcome(home, place_at_home)
                pairs = zip(here.links, there.links, strict=True)
                on_events += ((a.event_id, (home, b.event_id)) for a, b in pairs)
                on_stories.append((here.story, (home, there.story)))
            self._events.count(number, on_events)
            stories.count(number, on_stories)

    def _find_shares(self, blocks: Sequence[Block], delegate: Delegate) -> None:
        wanted = [each for each in zip(blocks, self._events.numbers, strict=True) if each[1]]
        errands = (((block.own, parts), block.own) for block, parts in wanted)
        for shares in delegate(_shares_in, errands):
            self._shares[list(shares)] = len(self._pile) + np.arange(len(shares))
            self._pile.extend(shares.values())

    def _find_links(self, delegate: Delegate) -> None:
        groups = in_batches(self._events.groups(), lambda g: len(g.parts), _PARTS_PER_ERRAND)
        for links in delegate(_links_of, map(self._errand, groups)):
            self._links[self._numbers(links)] = len(self._pile) + np.arange(len(links))
            self._pile.extend(links.values())

    def _errand(
        self, groups: Sequence[Group]
    ) -> tuple[list[tuple[Group, dict[str, _Packed]]], set[int]]:
        """Return some groups with their shares, and the documents that a conflict could be in."""
        given, documents = [], set[int]()
        for group in groups:
            places = zip(group.parts, self._shares[self._numbers(group.parts)], strict=True)
            shares = {
                name: decode(self._pile[at], type=_Packed) for (_, name), at in places if at >= 0
            }
            if len(shares) > 1:
                documents.update(a.document for each in shares.values() for a in each.witnesses)
            given.append((group, shares))
        return given, documents

    def _numbers(self, parts: Iterable[Part]) -> list[int]:
        return [self._events.numbers[block][name] for block, name in parts]


def _shares_in(shelf: Shelf, block: tuple[Sequence[int], Mapping[str, int]]) -> dict[int, bytes]:
    """Return the shares that some events have in a block's own documents, by their numbers."""
    own, wanted = block
    links, reports = defaultdict(list), defaultdict(list)
    addresses: dict[str, list[Address]] = defaultdict(list)
    for number in own:
        document = shelf.document(number)
        for mention, link in document.linked_mentions():
            if link.event_id in wanted:
                links[link.event_id].append(link)
                if mention.facts:
                    reports[link.event_id].append((number, mention.facts))
        for name, found in addresses_in(number, document).items():
            addresses[name] += found
    shares = {name: _Share(found[0], len(found), reports[name]) for name, found in links.items()}
    return {
        wanted[name]: encode(_Packed(pack(share), most_detailed(addresses[name])))
        for name, share in shares.items()
    }


def _links_of(
    shelf: Shelf, groups: Sequence[tuple[Group, Mapping[str, _Packed]]]
) -> dict[Part, bytes]:
    """Return the packed link that each part with a share gets."""
    found = {}
    for group, shares in groups:
        parts = {part[1]: part for part in group.parts}
        # An event that stays alone must still lose the details that it has from guests.
        for whole in group.wholes(partial(_contradict, shelf, shares)):
            if names := [name for name in whole if name in shares]:
                link = pack(_link_of([unpack(shares[name].share, _Share) for name in names]))
                found.update({parts[name]: link for name in names})
    return found


def _contradict(
    shelf: Shelf, shares: Mapping[str, _Packed], first: Iterable[str], second: Iterable[str]
) -> bool:
    """Return whether two wholes, each given by its parts' ids, cannot be one event."""
    sides = [
        [address for name in sorted(side) if name in shares for address in shares[name].witnesses]
        for side in (first, second)
    ]
    if shelf.judge is None or not all(sides):
        return False
    return in_conflict(shelf.judge, *(witnesses_at(side, shelf.document) for side in sides))


def _link_of(shares: Sequence[_Share]) -> Link:
    """Return a link with the id and the name of the largest share, and the details of all."""
    link = max(shares, key=lambda share: share.mentions).link
    reports = [Report(*report) for share in shares for report in share.reports]
    return replace(link, details=details_of(merge_facts(reports))) if reports else link
