"""The paper's semantic features, and the head word of each argument."""

from collections.abc import Callable

from spacy.tokens import Token

from ...feature_types import ROLE_SUFFIXES
from ..words.head import Word, lemma_of, look_up, pos_of
from .context import Feature, MentionContext, SpanArgument

_LEGAL_FORMS = frozenset(
    {"ag", "co", "corp", "corporation", "gmbh", "inc", "llc", "ltd", "nv", "plc", "sa"}
)


def naming_word(head: Token) -> Token:
    """Return the head, except that "Compaq Computer Corp." goes by "Compaq"."""
    if head.lower_.replace(".", "") in _LEGAL_FORMS:
        before = head.doc[head.left_edge.i : head.i]
        return next((t for t in before if t.dep_ == "compound" and pos_of(t) == "PROPN"), head)
    return head


def _head_word(argument: SpanArgument, mention: MentionContext) -> Word:
    token = naming_word(argument.head)
    # To WordNet, "Jobs" would be a kind of work.
    lexicon = None if pos_of(token) == "PROPN" else mention.lexicon
    return look_up(lemma_of(token), pos_of(token), lexicon)


def _synonyms(argument: SpanArgument, mention: MentionContext) -> str:
    word = _head_word(argument, mention)
    return word.entry.first_sense_cluster if word.entry else word.lemma


def of_role(role: str, value: Callable[[SpanArgument, MentionContext], str | None]) -> Feature:
    """Return the feature that applies `value` to the argument in this role, if there is one."""

    def feature(mention: MentionContext) -> str | None:
        argument = mention.reading.arguments.get(role)
        return value(argument, mention) if argument else None

    return feature


_FAMILIES: dict[str, Callable[[SpanArgument, MentionContext], str | None]] = {
    "ARG": lambda argument, _: " ".join(argument.span.text.lower().split()),
    "AH": lambda argument, mention: _head_word(argument, mention).lemma,
    "FEA": lambda argument, _: argument.element,
    "WSA": _synonyms,
}
FEATURES: dict[str, Feature] = {
    "FR": lambda mention: mention.reading.frame,
    **{
        family + suffix: of_role(role, value)
        for family, value in _FAMILIES.items()
        for role, suffix in ROLE_SUFFIXES.items()
    },
}
