"""The votes of guests' mentions that their event abroad is that at home. Stories likewise."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

# An event or a story as one block knows it: the block's number, and the id there.
Part = tuple[int, str]
# Says whether two wholes, each given by its parts' ids, must stay apart.
Veto = Callable[[Iterable[str], Iterable[str]], bool]


class Group(NamedTuple):
    """Parts that majorities connect, and those majorities: their votes, and the two parts."""

    parts: list[Part]
    majorities: list[tuple[int, Part, Part]]

    def wholes(self, veto: Veto | None = None) -> list[list[str]]:
        """Return the ids of each whole's parts. What one block has kept apart stays apart."""
        whole_of = {part: dict([part]) for part in self.parts}
        for _, abroad, at_home in sorted(self.majorities, key=lambda m: (-m[0], *m[1:])):
            first, second = whole_of[abroad], whole_of[at_home]
            if first.keys().isdisjoint(second) and not (
                veto and veto(first.values(), second.values())
            ):
                whole_of.update(dict.fromkeys(second.items(), first))
                first.update(second)
        return [sorted(whole.values()) for whole in {id(w): w for w in whole_of.values()}.values()]


class Votes:
    """The parts that guests have a share in, numbered, and the majorities between them."""

    def __init__(self, blocks: int) -> None:
        # For each block, its parts' numbers by their ids.
        self.numbers: list[dict[str, int]] = [{} for _ in range(blocks)]
        self._blocks, self._names = array("i"), list[str]()
        self._abroad, self._at_home, self._votes = array("i"), array("i"), array("i")

    def __len__(self) -> int:
        return len(self._names)

    def count(self, block: int, ballots: Sequence[tuple[str, Part]]) -> None:
        """Count all of a block's guests' mentions, each with its id there and its part at home."""
        visitors = Counter(at_home[1] for _, at_home in ballots)
        for (name, at_home), votes in Counter(ballots).items():
            first, second = self._number(block, name), self._number(*at_home)
            if 2 * votes > visitors[at_home[1]]:
                self._abroad.append(first)
                self._at_home.append(second)
                self._votes.append(votes)

    def groups(self) -> Iterator[Group]:
        """Yield all parts, in groups that can be settled apart."""
        if not self._names:
            return
        # The import is slow, and only a large collection comes here.
        from scipy.sparse.csgraph import connected_components

        graph = csr_array((self._votes, (self._abroad, self._at_home)), (len(self),) * 2)
        _, labels = connected_components(graph, directed=False)
        order, start = np.argsort(labels, kind="stable"), 0
        for end in np.cumsum(np.bincount(labels)):
            numbers, start = order[start:end].tolist(), end
            majorities = [
                (int(graph.data[at]), self._part(number), self._part(graph.indices[at]))
                for number in numbers
                for at in range(graph.indptr[number], graph.indptr[number + 1])
            ]
            yield Group(list(map(self._part, numbers)), majorities)

    def _number(self, block: int, name: str) -> int:
        if name not in self.numbers[block]:
            self.numbers[block][name] = len(self)
            self._blocks.append(block)
            self._names.append(name)
        return self.numbers[block][name]

    def _part(self, number: int) -> Part:
        return self._blocks[number], self._names[number]
