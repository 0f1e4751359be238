"""A labelled grammar: a corpus's rules, counted, pruned and scored."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .aligned import SentencePair, SpanPair
from .concordance import Ids, Reals
from .lexical_weights import lexical_costs
from .rules import NO_GAP, Side, sentence_rules
from .workers import in_blocks

# E is the target side and F the source side, both without their labels.
FEATURES = (
    *("EgivenF", "FgivenE", "LexEgivenF", "LexFgivenE"),
    *("SingletonF", "SingletonEF", "Rule", "LabelsGivenEF"),
)
# The label of a span that has no category.
UNLABELLED = ""


class Rule(NamedTuple):
    """`labels` are those of the left side and then of each gap. `values` follow FEATURES."""

    labels: tuple[str, ...]
    source: Side
    target: Side
    values: Sequence[float]


class Occurrences(NamedTuple):
    """The arrays have a column for each occurrence of a rule.

    `spans` has three rows: the whole span and the two gaps, as numbered through the corpus.
    """

    sources: list[Side]
    targets: list[Side]
    source_ids: Ids
    target_ids: Ids
    spans: Ids


def extract_grammar(
    pairs: Sequence[SentencePair],
    spans: Sequence[Sequence[SpanPair]],
    labels: Sequence[str],
    *,
    wanted: Callable[[Side], bool] | None = None,
    limit: int | None = None,
    progress: Callable[[Sequence[SentencePair]], Iterable[SentencePair]] = iter,
) -> Iterator[Rule]:
    """`labels` has one for each span, in corpus order.

    `wanted` chooses source sides, and `limit` keeps so many translations of each and so many
    labellings of each translation. Neither changes the features of the rules that stay.
    """
    found = _find_occurrences(progress(pairs), spans)
    example, rule_ids, counts = _group(found.source_ids, found.target_ids)
    source_ids, target_ids = found.source_ids[example], found.target_ids[example]
    source_counts = np.bincount(found.source_ids)[source_ids]
    target_counts = np.bincount(found.target_ids)[target_ids]
    lexical = [_least_costs(row, found.spans, rule_ids) for row in lexical_costs(pairs, spans)]

    is_kept = np.ones(len(counts), bool)
    if wanted:
        is_kept &= np.fromiter(map(wanted, found.sources), bool)[source_ids]
    if limit:
        is_kept &= _ranks(source_ids, -counts, lexical[0] + lexical[1]) < limit
    (kept,) = np.nonzero(is_kept[rule_ids])

    names = np.array(sorted({*labels, UNLABELLED}), object)
    numbers = {name: number for number, name in enumerate(names)}
    # The entry at the end is NO_GAP's.
    label_ids = np.array([*map(numbers.get, labels), 0], np.intc)[found.spans[:, kept]]
    example, _, labelled_counts = _group(rule_ids[kept], *label_ids)
    if limit:
        is_common = _ranks(rule_ids[kept[example]], -labelled_counts) < limit
        example, labelled_counts = example[is_common], labelled_counts[is_common]

    for block in in_blocks(len(example)):
        rules = rule_ids[kept[example[block]]]
        values = (
            np.log(source_counts[rules] / counts[rules]),
            np.log(target_counts[rules] / counts[rules]),
            *(costs[rules] for costs in lexical),
            source_counts[rules] == 1,
            counts[rules] == 1,
            np.ones(len(rules)),
            np.log(counts[rules] / labelled_counts[block]),
        )
        columns = (
            names[label_ids[:, example[block]].T],
            (found.spans[:, kept[example[block]]] != NO_GAP).sum(axis=0),
            source_ids[rules],
            target_ids[rules],
            np.column_stack(values),
        )
        for three, used, source, target, row in zip(*(c.tolist() for c in columns), strict=True):
            yield Rule(tuple(three[:used]), found.sources[source], found.targets[target], row)


def _find_occurrences(
    pairs: Iterable[SentencePair], spans: Sequence[Sequence[SpanPair]]
) -> Occurrences:
    sources: dict[Side, int] = {}
    targets: dict[Side, int] = {}
    rows = array("i")
    spans_before = 0
    for pair, found in zip(pairs, spans, strict=True):
        # NO_GAP is -1, so it finds itself at the end.
        numbers = [*range(spans_before, spans_before + len(found)), NO_GAP]
        for source, target, whole, first, second in sentence_rules(pair, found):
            source_id = sources.setdefault(source, len(sources))
            target_id = targets.setdefault(target, len(targets))
            rows.extend((source_id, target_id, numbers[whole], numbers[first], numbers[second]))
        spans_before += len(found)
    columns = np.asarray(rows).reshape(-1, 5).T
    return Occurrences(list(sources), list(targets), columns[0], columns[1], columns[2:])


def _group(*keys: NDArray[np.integer]) -> tuple[NDArray[np.intp], Ids, NDArray[np.intp]]:
    """The distinct combinations of keys in order: an item of each, each item's, and their sizes."""
    order = np.lexsort(keys[::-1])
    is_new = np.any([np.diff(key[order], prepend=-1) != 0 for key in keys], axis=0)
    groups = np.empty(len(order), np.intc)
    groups[order] = np.cumsum(is_new) - 1
    return order[is_new], groups, np.bincount(groups)


def _least_costs(span_costs: Reals, spans: Ids, rule_ids: Ids) -> Reals:
    """A rule that was seen with several alignments gets the best one's cost."""
    whole, first, second = np.append(span_costs, 0)[spans]
    least = np.full(rule_ids.max(initial=-1) + 1, np.inf)
    np.minimum.at(least, rule_ids, whole - first - second)
    # Subtraction leaves noise, which would decide ties and could make a cost negative.
    return np.abs(least.round(8))


def _ranks(groups: Ids, *costs: NDArray[np.number]) -> NDArray[np.intp]:
    """Each item's place in its group, from 0. Later costs break ties, and then the items' order."""
    order = np.lexsort((*costs[::-1], groups))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
