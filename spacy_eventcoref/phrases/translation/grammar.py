"""A labelled grammar: a corpus's rules, counted, pruned and scored."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..aligned import SentencePair, SpanPair
from ..concordance import Ids, Reals
from ..workers import in_slices
from .lexical_weights import lexical_costs
from .rules import NO_GAP, Side, sentence_rules

# E is the target side and F the source side, both without their labels.
FEATURES = (
    *("EgivenF", "FgivenE", "LexEgivenF", "LexFgivenE"),
    *("SingletonF", "SingletonEF", "Rule", "LabelsGivenEF"),
)
# The label of a span that has no category.
UNLABELLED = ""


class Rule(NamedTuple):
    """A labelled rule with its feature values.

    `labels` are those of the left side and then of each gap. `values` follow FEATURES.
    """

    labels: tuple[str, ...]
    source: Side
    target: Side
    values: Sequence[float]


class _Occurrences(NamedTuple):
    """Where rules occur. The arrays have a column for each occurrence.

    `spans` has three rows: the whole span and the two gaps, as numbered through the corpus. NO_GAP
    is -1, so a table that is looked up by span has one more entry at its end.
    """

    sources: list[Side]
    targets: list[Side]
    source_ids: Ids
    target_ids: Ids
    spans: Ids


class Grammar:
    """A corpus's rules. Iterate over it: those with the same words come together."""

    def __init__(
        self,
        pairs: Sequence[SentencePair],
        spans: Sequence[Sequence[SpanPair]],
        labels: Sequence[str],
        *,
        wanted: Callable[[Side], bool] | None = None,
        max_translations: int | None = None,
        max_labellings: int | None = None,
        progress: Callable[[Sequence[SentencePair]], Iterable[SentencePair]] = iter,
    ) -> None:
        """Extract, count and prune the rules.

        `labels` has one for each span, in corpus order.

        `wanted` chooses source sides. The limits keep the commonest translations of each, and the
        commonest labellings of those. None of this changes the features of the rules that stay.
        """
        found = _find_occurrences(progress(pairs), spans)
        self._sources, self._targets = found.sources, found.targets

        # For each rule without its labels.
        example, rule_ids, self._counts = _group(found.source_ids, found.target_ids)
        self._source_ids, self._target_ids = found.source_ids[example], found.target_ids[example]
        self._source_counts = np.bincount(found.source_ids)[self._source_ids]
        self._target_counts = np.bincount(found.target_ids)[self._target_ids]
        self._lexical = [
            _least_costs(costs, found.spans, rule_ids) for costs in lexical_costs(pairs, spans)
        ]
        is_kept = np.ones(len(example), bool)
        if wanted:
            is_kept &= np.fromiter(map(wanted, found.sources), bool)[self._source_ids]
        if max_translations:
            ranks = _ranks(self._source_ids, -self._counts, np.add(*self._lexical))
            is_kept &= ranks < max_translations
        rule_ids, rule_spans = rule_ids[is_kept[rule_ids]], found.spans[:, is_kept[rule_ids]]

        # For each labelling of a rule that is kept.
        self._names = sorted(set(labels))
        numbers = {name: number for number, name in enumerate(self._names)}
        label_ids = np.array([*map(numbers.get, labels), NO_GAP], np.intc)[rule_spans]
        example, _, counts = _group(rule_ids, *label_ids)
        if max_labellings:
            is_common = _ranks(rule_ids[example], -counts) < max_labellings
            example, counts = example[is_common], counts[is_common]
        self._rule_ids, self._label_ids = rule_ids[example], label_ids[:, example].T
        self._labelled_counts = counts

    def __len__(self) -> int:
        return len(self._rule_ids)

    def __iter__(self) -> Iterator[Rule]:
        for block in in_slices(len(self)):
            rules = self._rule_ids[block]
            counts = self._counts[rules]
            values = (
                np.log(self._source_counts[rules] / counts),
                np.log(self._target_counts[rules] / counts),
                *(costs[rules] for costs in self._lexical),
                self._source_counts[rules] == 1,
                counts == 1,
                np.ones(len(rules)),
                np.log(counts / self._labelled_counts[block]),
            )
            ids = self._label_ids[block], self._source_ids[rules], self._target_ids[rules]
            columns = (column.tolist() for column in (*ids, np.column_stack(values)))
            for label_ids, source, target, row in zip(*columns, strict=True):
                labels = tuple(self._names[i] for i in label_ids if i != NO_GAP)
                yield Rule(labels, self._sources[source], self._targets[target], row)


def _find_occurrences(
    pairs: Iterable[SentencePair], spans: Sequence[Sequence[SpanPair]]
) -> _Occurrences:
    sources: dict[Side, int] = {}
    targets: dict[Side, int] = {}
    rows = array("i")
    spans_before = 0
    for pair, found in zip(pairs, spans, strict=True):
        numbers = [*range(spans_before, spans_before + len(found)), NO_GAP]
        for source, target, whole, first, second in sentence_rules(pair, found):
            source_id = sources.setdefault(source, len(sources))
            target_id = targets.setdefault(target, len(targets))
            rows.extend((source_id, target_id, numbers[whole], numbers[first], numbers[second]))
        spans_before += len(found)
    columns = np.asarray(rows).reshape(-1, 5).T
    return _Occurrences(list(sources), list(targets), columns[0], columns[1], columns[2:])


def _group(*keys: NDArray[np.integer]) -> tuple[NDArray[np.intp], Ids, NDArray[np.intp]]:
    """Group items by their keys, and return an item of each group, their groups and the sizes.

    The groups are in the order of their keys.
    """
    order = np.lexsort(keys[::-1])
    is_new = np.any([np.diff(key[order], prepend=-1) != 0 for key in keys], axis=0)
    groups = np.empty(len(order), np.intc)
    groups[order] = np.cumsum(is_new) - 1
    return order[is_new], groups, np.bincount(groups)


def _least_costs(span_costs: Reals, spans: Ids, rule_ids: Ids) -> Reals:
    """Return each rule's lexical cost, under the best alignment that it was seen with."""
    whole, first, second = np.append(span_costs, 0)[spans]
    least = np.full(rule_ids.max(initial=-1) + 1, np.inf)
    np.minimum.at(least, rule_ids, whole - first - second)
    # Subtraction leaves noise, which would decide ties and could make a cost negative.
    return np.abs(least.round(8))


def _ranks(groups: Ids, *costs: NDArray[np.number]) -> NDArray[np.intp]:
    """Return each item's place in its group, from 0.

    Later costs break ties, and then the items' order.
    """
    order = np.lexsort((*costs[::-1], groups))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
