"""Bend a new clustering so that every correction holds in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .pins import Rule


class Placed(NamedTuple):
    """A member, its present group, and its proposed label, which is a group if it is positive."""

    member: int
    group: int
    label: int


class _Clusters:
    """The proposed clusters that have pinned members.

    The present groups break no rule, so sending members back to theirs mends every breach.
    """

    def __init__(self, placed: Iterable[Placed]) -> None:
        self.groups: dict[int, int] = {}
        self.labels: dict[int, int] = {}
        self.members: dict[int, set[int]] = defaultdict(set)
        self.changed: dict[int, int] = {}
        for member, group, label in placed:
            self.groups[member], self.labels[member] = group, label
            self.members[label].add(member)

    def join(self, rule: Rule) -> None:
        """Put a merge's members into their group, with the clusters that are mostly from it."""
        group = self.groups[min(rule.first)]
        for label in sorted({self.labels[member] for member in rule.members} - {group}):
            own = self._from(label, group)
            is_most = label < 0 and 2 * len(own) >= len(self.members[label])
            self._move(set(self.members[label]) if is_most else own, group)

    def part(self, rule: Rule) -> None:
        """Take a detached member out of a cluster with its former fellows, or else them."""
        others = {self.labels[member] for member in rule.first}
        member = min(m for m in rule.second if self.labels[m] in others)
        label = self.labels[member]
        if label == self.groups[member]:
            member = min(m for m in rule.first if self.labels[m] == label)
        self._move(self._from(label, self.groups[member]), self.groups[member])

    def _from(self, label: int, group: int) -> set[int]:
        return {member for member in self.members[label] if self.groups[member] == group}

    def _move(self, members: set[int], label: int) -> None:
        for member in members:
            self.members[self.labels[member]].remove(member)
            self.labels[member] = self.changed[member] = label
        self.members[label] |= members


def overrule(rules: Sequence[Rule], placed: Iterable[Placed]) -> Mapping[int, int]:
    """Return other labels for some members, under which all the rules hold.

    `placed` has every pinned member, and all others with the same labels.
    """
    clusters = _Clusters(placed)
    # Each step moves a member into its own group, or empties a new cluster, so this ends.
    while broken := [rule for rule in rules if not rule.holds(clusters.labels)]:
        for rule in broken:
            if not rule.holds(clusters.labels):
                (clusters.join if rule.action == "merge" else clusters.part)(rule)
    return clusters.changed
