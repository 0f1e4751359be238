"""Read the time of each mention of a Doc."""

from collections.abc import Mapping, Sequence
from datetime import date

from spacy.tokens import Doc

from ...facts import Interval
from ..predicate import Predicate
from . import words
from .expressions import find_expressions
from .inheritance import inherit
from .lead import lead_times
from .periods import Period, Tense
from .stated import Dating, stated_times
from .tense import is_finite, tense_of
from .tree import Tree


def read_times(
    doc: Doc, predicates: Sequence[Predicate], today: date | None
) -> list[Interval | None]:
    """Return each mention's interval, or None where nothing bounds it.

    That is its own stated time, or else that of an event of its sentence that it must share, or
    else the lead's, or else a bound by its tense. `today` is the document's date.
    """
    if not predicates:
        return []
    tree = Tree(doc)
    expressions = find_expressions(tree)
    heads = {predicate.head.i for predicate in predicates}
    known = inherit(tree, stated_times(tree, expressions, heads, today))
    if of_lead := lead_times(tree, predicates, expressions, known):
        known = inherit(tree, known | of_lead)
    return [_interval(tree, predicate, known, today) for predicate in predicates]


def _interval(
    tree: Tree, predicate: Predicate, known: Mapping[int, Dating], today: date | None
) -> Interval | None:
    dating = known.get(predicate.head.i)
    if dating is None or dating.period == Period():
        dating = _by_tense(tree, predicate, known, today)
    return dating.period.to_interval(dating.basis, dating.start, dating.end) if dating else None


def _by_tense(
    tree: Tree, predicate: Predicate, known: Mapping[int, Dating], today: date | None
) -> Dating | None:
    """Return a verb's bound: the day on which it was told of, or else the document's."""
    i, source = predicate.head.i, (predicate.span.start_char, predicate.span.end_char)
    tense = tense_of(tree, i) if tree.words[i].is_verb else Tense.PRESENT
    if tense is Tense.PRESENT:
        return None
    telling = _telling(tree, i, known)
    if tense is Tense.PAST:
        if telling and telling.period.last and telling.period.last < (today or date.max):
            return telling._replace(period=Period(last=telling.period.last), basis="inherited")
        return Dating(Period(last=today), "tense", *source) if today else None
    if telling and telling.period.first:
        return telling._replace(period=Period(first=telling.period.first), basis="inherited")
    # "Agreed to sell" and "would sell" lie ahead of some past day, which need not be today.
    if not is_finite(tree, i) and tense_of(tree, tree.heads[i]) is Tense.PAST:
        return None
    if tree.has_child(i, ("would",)):
        return None
    return Dating(Period(first=today), "tense", *source) if today else None


def _telling(tree: Tree, i: int, known: Mapping[int, Dating]) -> Dating | None:
    """Return the dating of the "said" whose complement the verb is."""
    above = tree.heads[i]
    is_told = tree.words[i].dep == "ccomp" and tree.words[above].lemma in words.REPORTING
    return known.get(above) if is_told else None
