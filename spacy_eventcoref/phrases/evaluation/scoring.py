"""Labels files against supervised labels, span occurrence by span occurrence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ...errors import EventCorefError
from ..aligned import SOURCE, TARGET, SentencePair, context_text, phrase_text
from ..concordance import Concordance, Ids, split_words
from ..extraction import as_written
from ..formats.parallel import LabelledSpans
from .metrics import Contingency, conditional_entropy, contingency, tags_per_phrase, v_measure

FREQUENT = 10
_MISSING = -1
_TRIAL_SPANS = 2000
_DEFAULT_PHRASES = 3


class PhraseScores(NamedTuple):
    """How well one labelling agrees with the supervised labels.

    Entropies are H(label | tag) in bits. A figure is None if no span or phrase counts for it.
    """

    tags: int
    entropy: float
    multiword_entropy: float | None
    v_measure: float
    tags_per_phrase: float | None


class TagUse(NamedTuple):
    """One phrase under one labelling."""

    commonest_tag_count: int
    tags_used: int


class Confusion(NamedTuple):
    """A row of counts for each of these tags, and a column for each supervised label."""

    tags: list[int]
    counts: Contingency


@dataclass(frozen=True)
class PhraseEvaluation:
    """The figures of all labellings, on the spans that they share.

    `scores` has the baselines and then the files. The other tables have the files alone.
    """

    spans: int
    scored_spans: int
    labels: list[str]
    scores: list[tuple[str, PhraseScores]]
    phrases: dict[str, dict[str, TagUse]]
    confusions: dict[str, Confusion]


class Gold:
    """The occurrences of the supervised spans, in corpus order."""

    def __init__(self, pairs: Sequence[SentencePair], spans: Sequence[LabelledSpans]) -> None:
        self._pairs, self._spans = pairs, spans
        self.phrase_names, self.phrases = _number(
            " ".join(pair.target[span.target_start : span.target_end]).lower()
            for pair, found in zip(pairs, spans, strict=True)
            for span, _ in found
        )
        self.label_names, self.labels = _number(label for found in spans for _, label in found)
        self.is_multiword = np.array([" " in name for name in self.phrase_names], bool)[
            self.phrases
        ]

    def tags_from(self, labelled: Concordance, name: str) -> Ids:
        """Return each occurrence's tag in a labels file, or -1."""
        shape = labelled.shape
        has_source = any(pair.source for pair in self._pairs)
        if not has_source and max(shape.phrase_sides, len(shape.context_widths)) > 1:
            raise EventCorefError(f"{name} is bilingual. Give the source text with --source.")
        phrase_ids, context_ids = (
            {text: i for i, text in enumerate(texts)}
            for texts in (labelled.phrases, labelled.contexts)
        )

        def look_up(
            phrase_sides: tuple[int, ...], context_sides: tuple[int, ...], lowercase: bool
        ) -> Iterator[int]:
            """Yield each span's phrase id, and then its context id."""
            for raw, found in zip(self._pairs, self._spans, strict=True):
                pair = as_written(raw, lowercase)
                for span, _ in found:
                    phrase = phrase_text(pair, span, phrase_sides)
                    context = context_text(pair, span, context_sides, shape.context_widths)
                    yield from (
                        phrase_ids.get(phrase, _MISSING),
                        context_ids.get(context, _MISSING),
                    )

        def tags_of(ids: Iterable[int]) -> Ids:
            edges = labelled.find(*np.fromiter(ids, np.intc).reshape(-1, 2).T)
            return np.where(edges >= 0, labelled.clamps[edges], _MISSING)

        # A file does not say how it was extracted, so take the way that finds the most spans.
        alone = [(TARGET,), (SOURCE,)] if has_source else [(TARGET,)]
        sides: dict[int, Sequence[tuple[int, ...]]] = {1: alone, 2: [(TARGET, SOURCE)]}
        ways = product(sides[shape.phrase_sides], sides[len(shape.context_widths)], (False, True))
        best = max(
            ways, key=lambda way: np.sum(tags_of(islice(look_up(*way), 2 * _TRIAL_SPANS)) >= 0)
        )
        tags = tags_of(look_up(*best))
        if np.all(tags == _MISSING):
            raise EventCorefError(
                f"{name} labels none of the supervised spans. Give the text that its "
                "concordance was extracted from."
            )
        return tags


def evaluate_phrases(
    gold: Gold, systems: Mapping[str, Ids], chosen: Sequence[str]
) -> PhraseEvaluation:
    """Score the baselines and each system's tags against the supervised labels.

    Only the spans that every system labels are scored, so that the rows compare.
    """
    scored = np.all([np.ones(len(gold.labels), bool), *(t >= 0 for t in systems.values())], axis=0)
    if not scored.any():
        raise EventCorefError("There is no supervised span that all the labels files have.")
    labels, phrases, is_multiword = (
        column[scored] for column in (gold.labels, gold.phrases, gold.is_multiword)
    )
    # Numbered anew, since a file may number its few tags in any way.
    used = {name: np.unique(tags[scored], return_inverse=True) for name, tags in systems.items()}
    files = {name: ids.astype(np.intc) for name, (_, ids) in used.items()}
    baselines = {
        "1 tag": np.zeros_like(labels),
        "1 tag + POS": np.where(is_multiword, 0, labels + 1),
        "supervised": labels,
    }

    def score(tags: Ids) -> PhraseScores:
        table = contingency(tags, labels, len(gold.label_names))
        multiword = contingency(tags[is_multiword], labels[is_multiword], len(gold.label_names))
        return PhraseScores(
            int(table.any(axis=1).sum()),
            conditional_entropy(table),
            conditional_entropy(multiword) if multiword.any() else None,
            v_measure(table),
            tags_per_phrase(tags, phrases, FREQUENT),
        )

    def tag_use(tags: Ids, phrase: int) -> TagUse:
        counts = np.bincount(tags[phrases == phrase])
        return TagUse(int(counts.max()), int(np.count_nonzero(counts)))

    return PhraseEvaluation(
        spans=len(scored),
        scored_spans=len(labels),
        labels=gold.label_names,
        scores=[(name, score(tags)) for name, tags in (*baselines.items(), *files.items())],
        phrases={
            gold.phrase_names[phrase]: {name: tag_use(tags, phrase) for name, tags in files.items()}
            for phrase in _choose(gold.phrase_names, phrases, chosen)
        },
        confusions={
            name: Confusion(used[name][0].tolist(), contingency(ids, labels, len(gold.label_names)))
            for name, ids in files.items()
        },
    )


def _choose(names: list[str], phrases: Ids, chosen: Sequence[str]) -> list[int]:
    """Return the ids of the chosen phrases, or else of the commonest words and longer phrases."""
    counts = np.bincount(phrases)
    ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    if not chosen:
        kinds = ((i for i in ranked if (" " in names[i]) == several) for several in (False, True))
        return [i for kind in kinds for i in islice(kind, _DEFAULT_PHRASES)]
    numbers = {names[i]: i for i in ranked}
    wanted = [" ".join(split_words(phrase.lower())) for phrase in chosen]
    if unknown := [phrase for phrase in wanted if phrase not in numbers]:
        raise EventCorefError(
            f"{unknown[0]!r} is not among the scored spans. Write it as the target text is "
            "tokenised."
        )
    return [numbers[phrase] for phrase in wanted]


def _number(values: Iterable[str]) -> tuple[list[str], Ids]:
    """Return the distinct values, and each value's position among them."""
    numbers: dict[str, int] = {}
    ids = np.fromiter((numbers.setdefault(value, len(numbers)) for value in values), np.intc)
    return list(numbers), ids
