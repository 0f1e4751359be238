"""Make one result of the blocks': events and stories that meet in a guest document merge."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..records import Link, ResolvedDocument, text_hash
from .blocks import Block

# An event or a story as one block knows it: the block's number, and the id there.
Part = tuple[int, str]


class Outcome(NamedTuple):
    """What one block made of one document."""

    story: str
    links: tuple[Link, ...]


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
        Outcome(ids.get(document.story, document.story), tuple(map(renamed, document.links)))
        for document in (*own, *guests)
    ]


def _event_ids(links: Iterable[Link]) -> list[str]:
    return [link.event_id for link in links]


class Joints:
    """The outcomes of all blocks, with the events and stories that meet in a guest merged.

    `outcome(block, place)` is that of a block's own documents and then of its guests.
    """

    def __init__(self, blocks: Sequence[Block], outcome: Callable[[int, int], Outcome]) -> None:
        self._outcome = outcome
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
        self._events = self._largest_parts(events.wholes())

    def _largest_parts(self, wholes: Sequence[Sequence[str]]) -> dict[str, Link]:
        """Return for each part of a merged event a link to the part with the most mentions."""
        sizes = {part: 0 for whole in wholes for part in whole}
        examples = {}
        for home in self._homes.values() if wholes else ():
            for link in self._outcome(*home).links:
                if link.event_id in sizes:
                    sizes[link.event_id] += 1
                    examples[link.event_id] = link
        largest = (max(whole, key=sizes.__getitem__) for whole in wholes)
        return {
            part: examples[chosen]
            for whole, chosen in zip(wholes, largest, strict=True)
            for part in whole
        }

    def __iter__(self) -> Iterator[Outcome]:
        """Yield the documents' outcomes, in the collection's order."""
        for document in range(len(self._homes)):
            story, links = self._outcome(*self._homes[document])
            yield Outcome(self._stories.get(story, story), tuple(map(self._joined, links)))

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

    def wholes(self) -> list[list[str]]:
        """Return the parts that a majority merges. What one block has kept apart stays apart."""
        if not self._votes:
            return []
        # The import is slow, and only a large collection comes here.
        from scipy.cluster.hierarchy import DisjointSet

        merged = DisjointSet(part for pair in self._votes for part in pair)
        for (abroad, at_home), votes in sorted(self._votes.items(), key=lambda v: (-v[1], v[0])):
            if 2 * votes > self._visitors[abroad[0], at_home[1]]:
                blocks = {block for block, _ in merged.subset(abroad)}
                if blocks.isdisjoint(block for block, _ in merged.subset(at_home)):
                    merged.merge(abroad, at_home)
        return [sorted(name for _, name in whole) for whole in merged.subsets() if len(whole) > 1]
