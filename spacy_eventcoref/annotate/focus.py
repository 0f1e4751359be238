"""How far each mention lies from the point of its sentence.

In "X said it signed an agreement to buy Y", the saying, the signing and the agreement only carry
the purchase.
"""

from collections.abc import Container, Sequence
from itertools import chain, takewhile

from spacy.tokens import Span, Token

from .words.head import head_of, lemma_of


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These say that the event in their object takes place, or is told of.
_SUPPORT_VERBS = _words(
    """announce arrange award be begin carry claim close commence complete conclude conduct confirm
    consider continue declare deny disclose enter execute expect face file finalize forecast form
    get give grant have hold initiate kick launch make mount obtain open plan post propose provide
    reach receive record register report resume secure see seek set show sign stage start suffer
    take undergo undertake unveil win"""
)
# These say it of the event in their subject.
_OCCURRENCE_VERBS = _words(
    "be begin break come continue end erupt go happen hit occur rock shake start strike take unfold"
)
_SHELL_NOUNS = _words(
    """accord agreement application attempt bid deal decision effort intent intention letter move
    offer order pact plan principle proposal round rumor rumour series speculation statement wave
    way"""
)
_CLAUSES = _words("ccomp xcomp acomp oprd")
_OBJECTS = _words("dobj attr nsubjpass prep")
_SUBJECTS = _words("nsubj nsubjpass")
_FILLINGS = _words("acl relcl prep compound")
# The steps away from the point, for the relations that are not two.
_STEPS = {"pobj": 0, "pcomp": 0, "conj": 1, "dobj": 1, "nsubj": 1, "nsubjpass": 1, "advcl": 1}


def depths_of(spans: Sequence[Span]) -> list[int]:
    """Return for each of a Doc's mentions its steps from the point, which has 0."""
    heads = list(map(head_of, spans))
    named = {head.i for head in heads}
    carriers: set[int] = set()
    # Each token is climbed from once, since a chain of clauses may be thousands deep.
    depths: dict[int, int] = {}
    for head in heads:
        path = list(takewhile(lambda token: token.i not in depths, chain([head], head.ancestors)))
        for token in reversed(path):
            parent = token.head
            depths[token.i] = (
                0 if parent == token else depths[parent.i] + _step(token, parent, named)
            )
        for parent in head.ancestors:
            if depths[parent.i] != depths[head.i] or parent.i in carriers:
                break
            carriers.add(parent.i)
    return [depths[head.i] + 2 * (head.i in carriers) for head in heads]


def _step(token: Token, parent: Token, named: Container[int]) -> int:
    relation, word = token.dep_, lemma_of(parent)
    is_carried = (
        relation in _CLAUSES
        or (relation in _OBJECTS and word in _SUPPORT_VERBS and _is_object(token))
        or (relation in _SUBJECTS and word in _OCCURRENCE_VERBS)
        or (relation in _FILLINGS and word in _SHELL_NOUNS and _is_filling(token))
        or (relation == "advcl" and _is_infinitive(token) and _has_shell(parent))
        or (relation in ("dobj", *_SUBJECTS) and parent.i not in named)
    )
    return 0 if is_carried else _STEPS.get(relation, 2)


def _is_object(token: Token) -> bool:
    return token.dep_ != "prep" or token.lower_ == "into"


def _is_filling(token: Token) -> bool:
    if token.dep_ == "prep":
        return token.lower_ in ("of", "for", "in")
    return token.dep_ == "compound" or _is_infinitive(token)


def _is_infinitive(token: Token) -> bool:
    return any(child.tag_ == "TO" for child in token.lefts)


def _has_shell(verb: Token) -> bool:
    """Return whether a verb has an object such as "a deal", whose clause parsers hang on it."""
    return any(c.dep_ == "dobj" and lemma_of(c) in _SHELL_NOUNS for c in verb.rights)
