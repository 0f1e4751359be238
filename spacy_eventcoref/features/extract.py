"""Apply the chosen feature types to the mentions of one Doc."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Span

from . import classes, lexical, wordnet
from .context import MentionContext
from .head import head_of, lemma_of, look_up, pos_of
from .lexicon import Lexicon

FEATURES = {**lexical.FEATURES, **classes.FEATURES, **wordnet.FEATURES}
DEFAULT_FEATURES = [name for name in FEATURES if name != "WNS_ALL"]


def distinct_spans(spans: Iterable[Span]) -> list[Span]:
    """In text order. Spans with equal boundaries share their extensions, so count once."""
    by_bounds = {(span.start, span.end): span for span in spans}
    return [by_bounds[bounds] for bounds in sorted(by_bounds)]


def extract_features(
    spans: Sequence[Span], types: Sequence[str], lexicon: Lexicon | None
) -> list[dict[str, str]]:
    """Each span's feature values. The spans may come in any order, and may repeat."""
    ordered = distinct_spans(spans)
    heads = [head_of(span) for span in ordered]
    words = [look_up(lemma_of(head), pos_of(head), lexicon) for head in heads]
    padded = [None, *words, None]
    found = {}
    for i, span in enumerate(ordered):
        mention = MentionContext(span, heads[i], words[i], padded[i], padded[i + 2], lexicon)
        values = ((name, FEATURES[name](mention)) for name in types)
        found[span.start, span.end] = {name: value for name, value in values if value is not None}
    return [found[span.start, span.end] for span in spans]
