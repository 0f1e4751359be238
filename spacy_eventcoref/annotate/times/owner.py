"""Find the verb or the mention that an adverbial of time depends on."""

from collections.abc import Container
from itertools import takewhile

from . import words
from .expressions import Expression
from .tree import SUBJECTS, Tree

# A noun further back than this, in tokens, takes a time only if it is a plain event.
_NEAR = 4


def owner_of(
    tree: Tree, expression: Expression, first: int, last: int, mentions: Container[int]
) -> int | None:
    """Return the nearest verb or mention above the phrase, mending the parser's usual slips."""
    before = next(tree.beside(first, -1), None)
    if before is not None and expression.can_stand_alone:
        word = tree.words[before]
        if word.is_verb and word.lemma in words.REPORTING:
            return before
    is_purpose = before is not None and tree.next_to(before, -1).lower == "for"
    if is_purpose and tree.next_to(first, -1).lemma in words.ARRANGED_EVENTS:
        return before
    # "Holders of record on March 15", and "according to officials on Monday".
    if (tree.next_to(first, -1).lower, tree.next_to(before or 0, -1).lower) == ("record", "of"):
        return before
    clause = takewhile(lambda i: tree.words[i].tag != ",", tree.beside(first, -1, 2 * _NEAR))
    if any(tree.words[i].lower == "according" for i in clause):
        return None
    inside = range(first, last + 1)
    root = next((i for i in reversed(inside) if tree.heads[i] not in inside), None)
    if root is None:
        return None
    below = root
    for above in tree.ancestors(root):
        word = tree.words[above]
        if above in inside:
            continue
        if word.is_verb:
            is_in_subject = tree.words[below].dep in SUBJECTS and below < first
            if is_in_subject and next(tree.beside(last, 1), None) != above:
                return None
            if above > first:
                return _verb_for_fronted(tree, above, first, last)
            return _past_mishap(tree, above, first) or above
        is_event = word.lemma in words.MISHAP or word.lemma in words.ARRANGED_EVENTS
        is_near = 0 < first - above <= _NEAR or (is_event and above < first)
        is_mention = above in mentions and tree.child(above, ("nummod",)) is None
        if word.lemma in ("due", "payable") or (is_near and (is_event or is_mention)):
            return above
        if word.lower in ("since", "until", "before", "after", "from", "for", "about"):
            return None
        below = above
    return None


def _past_mishap(tree: Tree, verb: int, first: int) -> int | None:
    """Return "crash" in "are investigating a crash on Monday", as the tense rules out the verb."""
    is_current = tree.has_child(verb, ("is", "are", "has", "have"))
    if not (is_current or tree.words[verb].lemma == "investigate"):
        return None
    between = (i for i in tree.beside(first, -1) if i > verb and tree.words[i].is_noun)
    return next((i for i in between if tree.words[i].lemma in words.MISHAP), None)


def _verb_for_fronted(tree: Tree, verb: int, first: int, last: int) -> int:
    """Return the verb of a phrase that the parser gave to a later one.

    The phrase may end an earlier clause ("Born in Ohio in 1941, he ..."), or belong to what was
    said ("On Monday a man was shot, police said").
    """
    for i in tree.beside(first, -1):
        word = tree.words[i]
        if word.tag in ("CC", "WDT", "WP", "WRB", ",", ":", "``") or word.dep == "mark":
            break
        if word.is_verb and word.dep not in ("aux", "auxpass"):
            is_told_then = (
                word.lemma in words.REPORTING and (tree.child(verb, SUBJECTS) or 0) > last
            )
            if is_told_then or tree.next_to(last, 1).lower == ",":
                return i
            break
    if tree.words[verb].lemma not in words.REPORTING:
        return verb
    said, speaker = tree.child(verb, ("ccomp",)), tree.child(verb, SUBJECTS)
    if said is None or said > verb or (speaker is not None and said < speaker < first):
        return verb
    return said
