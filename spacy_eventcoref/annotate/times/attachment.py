"""Find the word whose event a time expression dates."""

from collections.abc import Container
from typing import NamedTuple

from ..words.flat import FlatDoc
from . import words
from .expressions import Expression
from .owner import CLAUSE_LENGTH, owner_of
from .periods import Tense
from .tense import is_finite, tense_of

_MODIFIERS = ("compound", "nummod", "nmod", "amod", "poss")
_BOUNDING = ("since", "after", "from", "by", "before", "until", "till", "through")
_UNTIL = ("until", "till", "through", "to")
_AT = ("on", "in", "at", "during", "over", "throughout", "around", "between")


class Attachment(NamedTuple):
    """A token, the tense that resolves the expression, and "at" or a preposition of bounds."""

    token: int
    tense: Tense
    relation: str = "at"


def attach(doc: FlatDoc, expression: Expression, mentions: Container[int]) -> Attachment | None:
    """Return what the expression dates. A comparison and a period of account date nothing."""
    first, last = doc.word_at(expression.start), doc.word_at(expression.end - 1)
    if (noun := _modified_noun(doc, expression, first, last)) is not None:
        return _to_noun(doc, noun)
    before = min(doc.before(first, 1), default=first)
    has_preposition = doc.words[before].tag in ("IN", "TO") and doc.words[before].dep != "mark"
    preposition = doc.words[before].lower if before < first and has_preposition else ""
    opening = before if preposition else first
    if expression.kind in ("year", "years") and not preposition and first == last:
        return None
    owner = owner_of(doc, expression, opening, last, mentions)
    if owner is None or _is_compared(doc, owner, opening):
        return None
    if (arranged := _arranged(doc, owner, opening, preposition)) is not None:
        return Attachment(arranged, _tense_of_arrangement(doc, owner))
    if doc.words[owner].lemma in words.DELAYING and preposition in ("until", "till", "to", "from"):
        return None
    if doc.words[owner].lemma in ("extend", "renew") and preposition in _UNTIL:
        return None
    tense = _resolving_tense(doc, owner)
    if doc.next_to(opening, -1).lower == "effective" and tense is Tense.PAST:
        tense = Tense.PRESENT
    if expression.fields.get("name") == "today" and _is_nowadays(doc, owner, tense):
        return None
    if preposition in ("", *_AT) or (preposition == "from" and expression.until):
        return Attachment(owner, tense)
    if preposition == "of" and doc.heads[opening] == owner:
        return _to_noun(doc, owner) if doc.words[owner].is_noun else None
    if preposition == "since":
        return Attachment(owner, Tense.PAST, preposition)
    if preposition == "from" and tense is not Tense.FUTURE:
        # "Rose from January" compares.
        return None
    return Attachment(owner, tense, preposition) if preposition in _BOUNDING else None


def _modified_noun(doc: FlatDoc, expression: Expression, first: int, last: int) -> int | None:
    """Return the noun of "the 2013 quake" or "Monday's attack"."""
    after = doc.next_to(last, 1)
    is_possessive = after.lower == "'s"
    is_object = after.dep in ("pobj", "pcomp", "dobj", "compound") and after.tag != "VBD"
    is_object |= after.tag == "VBG" and doc.child(last + 1, ("dobj",)) is None
    if after.lower in words.MISHAP and is_object:
        return last + 1
    has_determiner = doc.next_to(first, -1).lower in words.DETERMINERS - {"that"}
    is_bare_period = not expression.can_stand_alone and doc.words[last].dep in _MODIFIERS
    # The parser takes "In 2010 people fled" for a count of people.
    is_fronted = doc.next_to(first, -1).lower == "in" and len(doc.before(first, 2)) == 1
    if not (is_possessive or has_determiner or (is_bare_period and not is_fronted)):
        return None
    above = (i for i in doc.ancestors(last) if i > last and doc.words[i].dep not in _MODIFIERS)
    noun = next(above, last)
    if noun != last and not doc.words[noun].is_verb:
        return noun
    return last if is_possessive or has_determiner else None


def _to_noun(doc: FlatDoc, noun: int) -> Attachment | None:
    lemma = doc.words[noun].lemma
    if lemma in words.ABOUT_A_TIME:
        return None
    tense = _resolving_tense(doc, noun)
    if tense is Tense.FUTURE and lemma not in words.ARRANGED_EVENTS:
        # "Will review Monday's decision."
        tense = Tense.PRESENT
    return Attachment(noun, tense)


def _resolving_tense(doc: FlatDoc, i: int) -> Tense:
    tense, word = tense_of(doc, i), doc.words[i]
    if tense is not Tense.PRESENT:
        return tense
    if word.is_verb and word.lemma in words.TIMETABLED and word.tag in ("VBZ", "VBP"):
        return Tense.FUTURE
    return Tense.PAST if word.lemma in words.MISHAP | words.HARMING else tense


def _is_nowadays(doc: FlatDoc, i: int, tense: Tense) -> bool:
    """Return whether "today" is as in "Today the mill employs 40"."""
    tag = doc.words[i].tag
    is_habit = tag in ("VBZ", "VBP") or (tag == "VBG" and not is_finite(doc, i))
    return is_habit and tense is Tense.PRESENT


def _is_compared(doc: FlatDoc, owner: int, first: int) -> bool:
    """Return whether the time is that of a figure for comparison: "against 38,000 in 1986"."""
    has_figure = False
    for i in doc.before(first, CLAUSE_LENGTH):
        word = doc.words[i]
        if i == owner:
            break
        if word.lower in words.COMPARING and (has_figure or word.lower != "against"):
            return doc.next_to(i, -1).lower not in ("more", "less", "fewer")
        if has_figure and word.lower in ("from", "after", "following"):
            return True
        if word.is_verb:
            break
        has_figure = has_figure or word.tag == "CD"
    return False


def _arranged(doc: FlatDoc, owner: int, first: int, preposition: str) -> int | None:
    """Return the event in "the vote is set for Friday" or "postponed the vote until Friday"."""
    word = doc.words[owner]
    if word.is_noun:
        return owner if preposition == "for" and word.lemma in words.ARRANGED_EVENTS else None
    is_delayed = word.lemma in words.DELAYING and preposition in ("until", "till", "to")
    is_awaited = word.lemma == "due" or (
        word.tag == "VBN" and word.lemma in ("expect", "schedule", "plan", "slate")
    )
    if word.lemma in ("expect", "plan", "anticipate"):
        is_awaited = is_awaited or doc.child(owner, ("dobj",)) is not None
    is_set = word.lemma in words.ARRANGING and preposition == "for"
    if not (is_delayed or is_set or (is_awaited and owner < first and preposition in ("", *_AT))):
        return None
    if word.dep in ("acl", "amod", "relcl"):
        event: int | None = doc.heads[owner]
    else:
        event = doc.child(owner, ("dobj",)) or doc.child(owner, words.SUBJECTS)
    if event is None and word.dep == "acomp":
        event = doc.child(doc.heads[owner], words.SUBJECTS)
    # The time is not the verb's own, even if nothing else takes it.
    return first if event is None else event


def _tense_of_arrangement(doc: FlatDoc, verb: int) -> Tense:
    """Return the future, except for "had been set for Monday", which may lie on either side."""
    is_superseded = doc.has_child(verb, ("had", "originally", "initially"))
    return Tense.PRESENT if is_superseded else Tense.FUTURE
