"""The label of each aligned span, in corpus order, from either kind of labelling."""

from collections.abc import Sequence

from ...errors import EventCorefError
from ..aligned import SentencePair, SpanPair
from ..concordance import Concordance
from ..evaluation.scoring import Gold
from ..formats.parallel import LabelledSpans
from .grammar import UNLABELLED


def induced_labels(
    pairs: Sequence[SentencePair], spans: Sequence[Sequence[SpanPair]], labelled: Concordance
) -> list[str]:
    """Return the tag of each span's phrase in its context."""
    occurrences = Gold(pairs, [[(span, UNLABELLED) for span in found] for found in spans])
    try:
        tags = occurrences.tags_from(labelled, "").tolist()
    except EventCorefError:
        # The file has none of the spans.
        return [UNLABELLED] * sum(map(len, spans))
    return [str(tag) if tag >= 0 else UNLABELLED for tag in tags]


def listed_labels(
    spans: Sequence[Sequence[SpanPair]], sentences: Sequence[LabelledSpans]
) -> list[str]:
    """Return the label that a span labels file gives each span.

    Spans are found by their target positions, which identify a tight pair, so a parse without
    alignments serves.
    """
    labels: list[str] = []
    for found, listed in zip(spans, sentences, strict=True):
        by_target = {span[2:]: label for span, label in listed}
        labels.extend(by_target.get(span[2:], UNLABELLED) for span in found)
    return labels
