"""The paper's lexical features."""

from ..words.head import lemma_of
from .context import Feature, MentionContext


def _neighbour(mention: MentionContext, positions: range) -> str | None:
    """Return the lemma of the first token at these positions that is not white space."""
    tokens = (mention.span.doc[i] for i in positions)
    return next((lemma_of(token) for token in tokens if not token.is_space), None)


FEATURES: dict[str, Feature] = {
    "HW": lambda mention: mention.head.lower_,
    "HL": lambda mention: mention.word.lemma,
    "LHL": lambda mention: _neighbour(mention, range(mention.span.start - 1, -1, -1)),
    "RHL": lambda mention: _neighbour(mention, range(mention.span.end, len(mention.span.doc))),
    "LHE": lambda mention: mention.previous_mention.lemma if mention.previous_mention else None,
    "RHE": lambda mention: mention.next_mention.lemma if mention.next_mention else None,
}
