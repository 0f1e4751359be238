"""HDP-struct's dependencies between feature types, from their declaration to the kernel's input."""

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import EventCorefError
from ...feature_types import expand, parts_of
from ...records import MentionRecord
from .sampling import MISSING, Ids, encode_features


class Dependency(NamedTuple):
    parent: str
    child: str


def parse_dependencies(chains: str | Iterable[str]) -> tuple[Dependency, ...]:
    """Return the dependencies in declarations such as "HL -> FR -> FEA", sorted."""
    parent_of: dict[str, str] = {}
    for chain in chains.split(";") if isinstance(chains, str) else chains:
        steps = [expand([step]) if step.strip() else () for step in chain.split("->")]
        if len(steps) < 2 or not all(steps):
            raise EventCorefError(f"'{chain}' is no dependency. Write it as 'HL -> FR -> FEA'.")
        for parent, child in (pair for sides in pairwise(steps) for pair in product(*sides)):
            if parent_of.setdefault(child, parent) != parent:
                raise EventCorefError(
                    f"{child} depends on both {parent_of[child]} and {parent}. "
                    f"Give it one parent: '{parent_of[child]}+{parent} -> {child}'."
                )
    order: TopologicalSorter[str] = TopologicalSorter()
    for child, parent in parent_of.items():
        for part in parts_of([child]):
            order.add(part, *parts_of([parent]))
    try:
        order.prepare()
    except CycleError as error:
        circle = " -> ".join(error.args[1])
        raise EventCorefError(f"The dependencies run in a circle: {circle}. Remove one.") from None
    return tuple(sorted(Dependency(parent, child) for child, parent in parent_of.items()))


def encode_dependencies(
    mentions: Sequence[MentionRecord],
    dependencies: Sequence[Dependency],
    smoothings: Sequence[float],
) -> tuple[Ids, NDArray[np.float64]]:
    """Return the kernel's counters and their masses.

    The global P(child | parent) is the story's relative frequency, with one more observation of
    each parent value set aside for children that the story does not show.
    """
    counters = np.full((len(mentions), 2 * len(dependencies)), MISSING, dtype=np.intc)
    masses: list[float] = []
    for column, (dependency, smoothing) in enumerate(zip(dependencies, smoothings, strict=True)):
        values, _ = encode_features(mentions, dependency)
        rows = np.flatnonzero((values != MISSING).all(axis=1))
        parents, children = values[rows].astype(np.int64).T
        _, parent, parent_counts = np.unique(parents, return_inverse=True, return_counts=True)
        _, first, pair, pair_counts = np.unique(
            parents << 32 | children, return_index=True, return_inverse=True, return_counts=True
        )
        counters[rows, 2 * column] = len(masses) + parent
        masses += [smoothing] * len(parent_counts)
        counters[rows, 2 * column + 1] = len(masses) + pair
        masses += (smoothing * pair_counts / (parent_counts[parent[first]] + 1)).tolist()
    return counters, np.array(masses, dtype=float)
