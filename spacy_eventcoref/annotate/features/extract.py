"""Apply the chosen feature types to the mentions of one Doc."""

from collections.abc import Iterable, Mapping, Sequence

from spacy.tokens import Span

from ...feature_types import parts_of, value_of
from ..words.head import head_of, lemma_of, look_up, pos_of
from ..words.lexicon import Lexicon
from . import categories, classes, lexical, semantic, wordnet
from .context import Feature, MentionContext, Reading

FEATURES = {
    **lexical.FEATURES,
    **classes.FEATURES,
    **wordnet.FEATURES,
    **semantic.FEATURES,
    **categories.FEATURES,
}


def distinct_spans(spans: Iterable[Span]) -> list[Span]:
    """Return the spans in text order, and one of those with equal boundaries.

    Such spans share their extensions, so they count once.
    """
    by_bounds = {(span.start, span.end): span for span in spans}
    return [by_bounds[bounds] for bounds in sorted(by_bounds)]


def extract_features(
    spans: Sequence[Span],
    readings: Sequence[Reading],
    types: Sequence[str],
    custom: Mapping[str, Feature],
    lexicon: Lexicon | None,
) -> list[dict[str, str]]:
    """Return the feature values of each span. The spans are distinct and in text order."""
    heads = [head_of(span) for span in spans]
    words = [look_up(lemma_of(head), pos_of(head), lexicon) for head in heads]
    padded = [None, *words, None]
    functions = {name: custom.get(name) or FEATURES[name] for name in parts_of(types)}
    # Without combinations, the functions are those of the types, in their order.
    are_single = list(functions) == list(types)
    found = []
    for i, (span, reading) in enumerate(zip(spans, readings, strict=True)):
        neighbours = padded[i], padded[i + 2]
        mention = MentionContext(span, heads[i], words[i], *neighbours, reading, lexicon)
        single = {name: v for name, f in functions.items() if (v := f(mention)) is not None}
        values = ((name, value_of(single, name)) for name in types)
        found.append(single if are_single else {name: v for name, v in values if v is not None})
    return found
