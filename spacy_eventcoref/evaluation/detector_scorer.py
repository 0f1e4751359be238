"""The detector's scores for `spacy train` and `spacy evaluate`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..pipeline.factories import SPANS_KEY
from ..records import GivenMention
from .mentions import MentionCounts


def make_detector_scorer() -> Callable[..., dict[str, Any]]:
    """Return the scorer. An entry point registers this as `DetectorScorer.v1`."""
    return score_detector


def score_detector(
    examples: Iterable[Example], *, spans_key: str = SPANS_KEY, **_: Any
) -> dict[str, Any]:
    """Return the scores of detection and of classes.

    Auxiliary examples draw their mentions in another way, so only their classes count.
    """
    detection, classes = MentionCounts(), MentionCounts()
    for example in examples:
        if spans_key in example.reference.spans:
            pair = _mentions(example.reference, spans_key), _mentions(example.predicted, spans_key)
            classes.add(*pair)
            if not example.reference.spans[spans_key].attrs.get("auxiliary"):
                detection.add(*pair)
    scores: dict[str, Any] = {"events_class_acc": classes.class_accuracy}
    for name, score in detection.scores().items():
        values = {"p": score.precision, "r": score.recall, "f": score.f1}
        scores |= {f"events_{name}_{k}": v if detection.gold else None for k, v in values.items()}
    return scores


def _mentions(doc: Doc, spans_key: str) -> list[GivenMention]:
    return [GivenMention(s.start_char, s.end_char, s.label_) for s in doc.spans.get(spans_key, ())]
