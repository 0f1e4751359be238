"""Find the verb or the mention that an adverbial of time depends on."""

from collections.abc import Container
from itertools import takewhile

from ..words.flat import FlatDoc
from . import words
from .expressions import Expression

# A noun further back than this, in words, takes a time only if it is a plain event.
_NEAR = 4
# How many words back a time's clause may begin.
CLAUSE_LENGTH = 24


def owner_of(
    doc: FlatDoc, expression: Expression, first: int, last: int, mentions: Container[int]
) -> int | None:
    """Return the nearest verb or mention above the phrase, mending the parser's usual slips."""
    before = first - 1 if doc.before(first, 1) else None
    if before is not None and expression.can_stand_alone:
        word = doc.words[before]
        if word.is_verb and word.lemma in words.REPORTING:
            return before
    is_purpose = before is not None and doc.next_to(before, -1).lower == "for"
    if is_purpose and doc.next_to(first, -1).lemma in words.ARRANGED_EVENTS:
        return before
    # "Holders of record on March 15", and "according to officials on Monday".
    if (doc.next_to(first, -1).lower, doc.next_to(before or 0, -1).lower) == ("record", "of"):
        return before
    clause = takewhile(lambda i: doc.words[i].tag != ",", doc.before(first, 2 * _NEAR))
    if any(doc.words[i].lower == "according" for i in clause):
        return None
    inside = range(first, last + 1)
    root = next((i for i in reversed(inside) if doc.heads[i] not in inside), None)
    if root is None:
        return None
    below = root
    for above in doc.ancestors(root):
        word = doc.words[above]
        if above in inside:
            continue
        if word.is_verb:
            is_in_subject = doc.words[below].dep in words.SUBJECTS and below < first
            if is_in_subject and above not in doc.after(last, 1):
                return None
            if above > first:
                return _verb_for_fronted(doc, above, first, last)
            if word.lemma in words.REPORTING and _opens_clause(doc, above, first):
                return None
            return _past_mishap(doc, above, first) or above
        is_event = word.lemma in words.MISHAP or word.lemma in words.ARRANGED_EVENTS
        is_near = 0 < first - above <= _NEAR or (is_event and above < first)
        is_mention = above in mentions and doc.child(above, ("nummod",)) is None
        if word.lemma in ("due", "payable") or (is_near and (is_event or is_mention)):
            return above
        if word.lower in ("since", "until", "before", "after", "from", "for", "about"):
            return None
        below = above
    return None


def _opens_clause(doc: FlatDoc, verb: int, first: int) -> bool:
    """Return whether what is said begins between a verb of saying and a time."""
    subjects = (i for i in range(verb, first) if doc.heads[i] != verb)
    is_misparsed = doc[verb].lemma == "say" and (doc.child(verb, ("dobj",)) or first) < first
    return is_misparsed or any(doc[i].dep in words.SUBJECTS for i in subjects)


def _past_mishap(doc: FlatDoc, verb: int, first: int) -> int | None:
    """Return "crash" in "are investigating a crash on Monday", as the tense rules out the verb."""
    is_current = doc.has_child(verb, ("is", "are", "has", "have"))
    if not (is_current or doc.words[verb].lemma == "investigate"):
        return None
    between = (i for i in doc.before(first, CLAUSE_LENGTH) if i > verb and doc.words[i].is_noun)
    return next((i for i in between if doc.words[i].lemma in words.MISHAP), None)


def _verb_for_fronted(doc: FlatDoc, verb: int, first: int, last: int) -> int:
    """Return the verb of a phrase that the parser gave to a later one.

    The phrase may end an earlier clause ("Born in Ohio in 1941, he ..."), or belong to what was
    said ("On Monday a man was shot, police said").
    """
    for i in doc.before(first, CLAUSE_LENGTH):
        word = doc.words[i]
        if word.tag in ("CC", "WDT", "WP", "WRB", ",", ":", "``") or word.dep == "mark":
            break
        if word.is_verb and word.dep not in ("aux", "auxpass"):
            is_told_then = (
                word.lemma in words.REPORTING and (doc.child(verb, words.SUBJECTS) or 0) > last
            )
            if is_told_then or doc.next_to(last, 1).lower == ",":
                return i
            break
    if doc.words[verb].lemma not in words.REPORTING:
        return verb
    said, speaker = doc.child(verb, ("ccomp",)), doc.child(verb, words.SUBJECTS)
    if said is None or said > verb or (speaker is not None and said < speaker < first):
        return verb
    return said
