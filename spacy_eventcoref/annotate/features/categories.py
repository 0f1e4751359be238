"""The induced phrase categories of a mention and its arguments."""

from collections.abc import Sequence

from spacy.tokens import Span

from ...feature_types import ROLE_SUFFIXES
from ...phrases.models.model import PhraseModel
from ...phrases.spans import label_spans
from .context import Feature, Reading

_OWN = "PC"
_TYPE_OF = {role: f"PCA{suffix}" for role, suffix in ROLE_SUFFIXES.items()}


def with_categories(
    spans: Sequence[Span], readings: Sequence[Reading], model: PhraseModel
) -> list[Reading]:
    """Return the readings with the category of each mention and of each argument.

    It labels all of a Doc's phrases at once, since each call of the model has a fixed cost.
    """
    if not spans:
        return []
    phrases = [
        {_OWN: span, **{_TYPE_OF[role]: phrase for role, phrase in reading.spans.items()}}
        for span, reading in zip(spans, readings, strict=True)
    ]
    bounds = [(phrase.start, phrase.end) for own in phrases for phrase in own.values()]
    labels = iter(label_spans(spans[0].doc, bounds, model))
    return [
        reading._replace(
            categories={name: found.category for name in own if (found := next(labels))}
        )
        for reading, own in zip(readings, phrases, strict=True)
    ]


def _category(name: str) -> Feature:
    return lambda mention: mention.reading.categories.get(name)


FEATURES = {name: _category(name) for name in (_OWN, *_TYPE_OF.values())}
