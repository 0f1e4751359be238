"""The statuses of a Doc's mentions."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ...facts import Status
from ..predicate import Predicate
from . import kinds
from .charges import alleged_offences
from .governors import OVER_CLAUSES
from .headlines import read_headline_word
from .marks import is_definite
from .nouns import read_noun
from .scope import Scope
from .verbs import read_verb

_DEALS = ("acquisition", "merger", "takeover", "transaction")
_PREDICATIVE = ("acomp", "advmod", "ccomp", "oprd", "prt", "xcomp")


def read_statuses(doc: Doc, predicates: Sequence[Predicate]) -> list[Status]:
    """Return for each mention whether it has its event happened, planned, possible or negated.

    A noun that its sentence takes for granted, as in "terms of the sale", has the status that the
    text first gave an event of its kind.
    """
    if not predicates:
        return []
    scope = Scope(doc, _read_word)
    alleged = alleged_offences(scope)
    introduced: dict[str, Status] = {}
    statuses: list[Status | None] = []
    granted: dict[int, str] = {}
    for predicate in predicates:
        i = predicate.head.i
        lemma = scope.words[i].lemma
        family = kinds.FAMILY.get(lemma, lemma)
        status = scope.stated(i)
        if i in alleged and status in (None, "happened") and lemma not in kinds.HARMS:
            status = "possible"
        elif status is None:
            is_known = lemma in kinds.UNDERTAKINGS or lemma in kinds.FAMILY
            # What is told of "after the meeting" follows one that was held.
            is_known &= scope.words[scope.heads[i]].text != "after" or (
                scope.status(scope.heads[scope.heads[i]]) != "happened"
            )
            if is_known and is_definite(scope, i) and scope.words[i].tag != "NNS":
                status = introduced.get(family)
                if lemma in _DEALS:
                    granted[len(statuses)] = family
        elif status != "happened" or not (lemma == "deal" or scope.is_headline(i)):
            # A deal is struck, and a headline says "buys", before the purchase is made.
            introduced.setdefault(family, status)
        statuses.append(status)
    # What a text goes on to call "the proposed merger" has not happened before it says so.
    for n, family in granted.items():
        if statuses[n] is None and introduced.get(family) == "planned":
            statuses[n] = "planned"
    return [status or "happened" for status in statuses]


def _read_word(scope: Scope, i: int) -> Status | None:
    # "a stock split" is a noun and "will commence" a verb, whatever their tags.
    is_verb = scope.is_verb(i) or scope.child(i, "aux") is not None
    if is_verb and not scope.texts_under(i, "det") & {"a", "an"}:
        status: Status | None = read_verb(scope, i)
    elif not scope.is_noun(i) and scope.deps[i] in _PREDICATIVE:
        status = _read_adjective(scope, i)
    else:
        status = read_noun(scope, i)
    if status not in ("possible", "negated") and scope.is_headline(i):
        return read_headline_word(scope, i) or status
    return status


def _read_adjective(scope: Scope, i: int) -> Status:
    """Return the status of "dead" in "is dead" or "is feared dead"."""
    head = scope.heads[i]
    if scope.child(i, "neg") is not None:
        return "negated"
    if scope.words[i].text == "payable":
        return "planned"
    effect = scope.effect(head, OVER_CLAUSES) if scope.is_verb(head) else None
    return effect.given(scope.status(head)) if effect else scope.status(head)
