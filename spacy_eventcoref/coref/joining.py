"""Make one result of the blocks': events and stories that meet in a guest document merge."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from ..facts import Facts
from ..io.packing import pack, unpack
from ..records import DocumentRecord, Link, ResolvedDocument, text_hash
from .blocks import Block
from .merging import Report, merge_facts
from .summary import details_of
from .witnesses import Address, Judge, addresses_in, in_conflict, most_detailed, witnesses_at

# An event or a story as one block knows it: the block's number, and the id there.
Part = tuple[int, str]
# Says whether two wholes, each given by its parts' ids, must stay apart.
_Veto = Callable[[Iterable[str], Iterable[str]], bool]


class Outcome(NamedTuple):
    """What one block made of one document."""

    story: str
    links: tuple[Link, ...]
    boilerplate: tuple[str, ...] = ()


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
    packed_reports: bytes
    witnesses: list[Address]


def _contradict(
    judge: Judge,
    load: Callable[[int], ResolvedDocument],
    parts: Mapping[str, _Share],
    first: Iterable[str],
    second: Iterable[str],
) -> bool:
    """Return whether two wholes, each given by its parts' ids, cannot be one event."""
    sides = [
        [address for name in sorted(side) if name in parts for address in parts[name].witnesses]
        for side in (first, second)
    ]
    return all(sides) and in_conflict(judge, *(witnesses_at(side, load) for side in sides))


def _link_of(shares: Sequence[_Share]) -> Link:
    """Return a link with the id and the name of the largest share, and the details of all."""
    link = max(shares, key=lambda share: share.mentions).link
    unpacked = (unpack(share.packed_reports, list[tuple[int, Facts]]) for share in shares)
    reports = [Report(*report) for each in unpacked for report in each]
    return replace(link, details=details_of(merge_facts(reports))) if reports else link


class Joints:
    """The outcomes of all blocks, with the events and stories that meet in a guest merged.

    `outcome(block, place)` is that of a block's own documents and then of its guests. `load` gives
    a document's record. Events between which `judge` finds a conflict stay apart.
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        outcome: Callable[[int, int], Outcome],
        load: Callable[[int], DocumentRecord],
        judge: Judge | None = None,
    ) -> None:
        self._outcome, self._load = outcome, load
        self._homes = {
            document: (number, place)
            for number, block in enumerate(blocks)
            for place, document in enumerate(block.own)
        }
        events, stories = _Votes(), _Votes()
        for number, block in enumerate(blocks):
            for place, guest in enumerate(block.guests, start=len(block.own)):
                home = self._homes[guest]
                here, there = outcome(number, place), outcome(*home)
                events.add(number, _event_ids(here.links), home[0], _event_ids(there.links))
                stories.add(number, [here.story], home[0], [there.story])
        self._stories = {part: whole[0] for whole in stories.wholes() for part in whole}
        parts = self._read_parts(blocks, events.names())
        document = lru_cache(maxsize=100)(self._document)
        wholes = events.wholes(partial(_contradict, judge, document, parts) if judge else None)
        # An event that stays alone must still lose the details that it has from guests.
        alone = parts.keys() - {name for whole in wholes for name in whole}
        self._events: dict[str, Link] = {}
        for whole in (*wholes, *([name] for name in alone)):
            link = _link_of([parts[name] for name in whole if name in parts])
            self._events.update(dict.fromkeys(whole, link))

    def _document(self, number: int) -> ResolvedDocument:
        """Return a document as its own block resolved it."""
        return ResolvedDocument(self._load(number), *self._outcome(*self._homes[number]))

    def _read_parts(self, blocks: Sequence[Block], wanted: Collection[str]) -> dict[str, _Share]:
        """Return the shares that some events have in their blocks' own documents."""
        parts = {}
        for block in blocks if wanted else ():
            links, reports = defaultdict(list), defaultdict(list)
            addresses: dict[str, list[Address]] = defaultdict(list)
            for number in block.own:
                if not any(x.event_id in wanted for x in self._outcome(*self._homes[number]).links):
                    continue
                document = self._document(number)
                for mention, link in document.linked_mentions():
                    links[link.event_id].append(link)
                    if mention.facts:
                        reports[link.event_id].append(Report(number, mention.facts))
                for name, found in addresses_in(number, document).items():
                    addresses[name] += found
            for name in filter(wanted.__contains__, links):
                own, witnesses = links[name], most_detailed(addresses[name])
                parts[name] = _Share(own[0], len(own), pack(reports[name]), witnesses)
        return parts

    def __iter__(self) -> Iterator[Outcome]:
        """Yield the documents' outcomes, in the collection's order."""
        return map(self.__getitem__, range(len(self._homes)))

    def __getitem__(self, document: int) -> Outcome:
        story, links, boilerplate = self._outcome(*self._homes[document])
        return Outcome(
            self._stories.get(story, story), tuple(map(self._joined, links)), boilerplate
        )

    def _joined(self, link: Link) -> Link:
        whole = self._events.get(link.event_id)
        return replace(whole, confidence=link.confidence, selected=link.selected) if whole else link


class _Votes:
    """The votes of guests' mentions that their event abroad is that at home. Stories likewise."""

    def __init__(self) -> None:
        self._votes: Counter[tuple[Part, Part]] = Counter()
        self._visitors: Counter[tuple[int, str]] = Counter()

    def add(self, block: int, here: Sequence[str], home: int, there: Sequence[str]) -> None:
        for abroad, at_home in zip(here, there, strict=True):
            self._votes[(block, abroad), (home, at_home)] += 1
            self._visitors[block, at_home] += 1

    def names(self) -> set[str]:
        """Return the ids of the parts that guests have a share in."""
        return {name for pair in self._votes for _, name in pair}

    def wholes(self, veto: _Veto | None = None) -> list[list[str]]:
        """Return the parts that a majority merges. What one block has kept apart stays apart."""
        if not self._votes:
            return []
        # The import is slow, and only a large collection comes here.
        from scipy.cluster.hierarchy import DisjointSet

        merged = DisjointSet(part for pair in self._votes for part in pair)
        for (abroad, at_home), votes in sorted(self._votes.items(), key=lambda v: (-v[1], v[0])):
            if 2 * votes > self._visitors[abroad[0], at_home[1]]:
                first, second = dict(merged.subset(abroad)), dict(merged.subset(at_home))
                if first.keys().isdisjoint(second) and not (
                    veto and veto(first.values(), second.values())
                ):
                    merged.merge(abroad, at_home)
        return [sorted(name for _, name in whole) for whole in merged.subsets() if len(whole) > 1]
