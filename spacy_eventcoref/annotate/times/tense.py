"""Whether a word's event lies before or after the document's date, by the grammar alone."""

from ..words.flat import FARTHEST, FlatDoc
from . import words
from .periods import Tense

_AUXILIARIES = ("aux", "auxpass")
_WILL = ("will", "shall", "'ll", "wo", "would")


def tense_of(doc: FlatDoc, i: int, depth: int = 0) -> Tense:
    """Return the tense of a verb, or for any other word that which its governor suggests."""
    if depth > FARTHEST:
        return Tense.PRESENT
    word = doc.words[i]
    if word.is_verb:
        return _of_verb(doc, i, depth)
    if word.lemma in ("due", "payable", "effective"):
        return Tense.FUTURE
    if word.lemma in words.MISHAP:
        return Tense.PAST
    for above in doc.ancestors(i):
        governor = doc.words[above]
        if word.lemma in words.ARRANGED_EVENTS and governor.lower in words.LOOKING_AHEAD:
            return Tense.FUTURE
        if governor.lower in ("after", "following", "since"):
            return Tense.PRESENT if _governing(doc, above, depth) is Tense.FUTURE else Tense.PAST
        if governor.is_verb:
            return _of_verb(doc, above, depth + 1)
    return Tense.PRESENT


def is_finite(doc: FlatDoc, i: int) -> bool:
    """Return whether a verb shows its tense itself, or by an auxiliary other than "to"."""
    auxiliary = doc.child(i, _AUXILIARIES)
    tag = doc.words[i if auxiliary is None else auxiliary].tag
    return tag in ("VBD", "VBZ", "VBP", "MD")


def _of_verb(doc: FlatDoc, i: int, depth: int) -> Tense:
    word = doc.words[i]
    helpers = [doc.words[c] for c in doc.children[i][:FARTHEST]]
    helpers = [helper for helper in helpers if helper.dep in _AUXILIARIES]
    first = helpers[0] if helpers else word
    is_perfect = word.tag != "VB" and any(helper.lemma == "have" for helper in helpers)
    if first.lower in _WILL:
        return Tense.PRESENT if is_perfect else Tense.FUTURE
    if first.tag == "MD":
        return Tense.PAST if is_perfect else Tense.PRESENT
    if is_perfect or first.tag == "VBD":
        return Tense.PAST
    if first.tag == "TO":
        return _of_infinitive(doc, i, depth)
    if first.tag in ("VBZ", "VBP"):
        return Tense.PRESENT
    if word.dep == "conj":
        return tense_of(doc, doc.heads[i], depth + 1)
    if word.tag == "VBN":
        # "Talks held on Sunday", but "will be sold if approved".
        is_ahead = word.dep != "acl" and _governing(doc, i, depth) is Tense.FUTURE
        is_ahead = is_ahead or doc.has_child(i, ("if", "unless", "once", "until"))
        return Tense.PRESENT if is_ahead else Tense.PAST
    if word.tag == "VBG":
        above = doc.words[doc.heads[i]]
        if word.dep in ("advcl", "xcomp") or above.lower in ("after", "before", "while", "by"):
            return _governing(doc, i, depth)
    return Tense.PRESENT


def _of_infinitive(doc: FlatDoc, i: int, depth: int) -> Tense:
    above = doc.heads[i]
    governor = doc.words[above]
    if governor.lemma in words.ARRANGING | {"be"} and _was(doc, above):
        # "Was due to open on Monday" is said both before and after that day.
        return Tense.PRESENT
    if above == i or governor.lemma in words.INTENDING:
        return Tense.FUTURE
    if governor.lemma in words.WISHING:
        return Tense.PRESENT if tense_of(doc, above, depth + 1) is Tense.PAST else Tense.FUTURE
    if governor.lemma in words.ACHIEVING:
        return tense_of(doc, above, depth + 1)
    # A headline: "Ministers to meet on Friday".
    if governor.dep == "ROOT" and (governor.is_noun or doc.child(i, words.SUBJECTS) is not None):
        return Tense.FUTURE
    return Tense.FUTURE if _governing(doc, i, depth) is Tense.FUTURE else Tense.PRESENT


def _was(doc: FlatDoc, i: int) -> bool:
    """Return whether a word goes with "was", other than in reported speech."""
    clause = doc.heads[i] if doc.words[i].dep == "acomp" else i
    past = ("was", "were", "had")
    is_past = doc.words[clause].lower in past or doc.has_child(clause, past)
    return is_past and doc.words[clause].dep != "ccomp"


def _governing(doc: FlatDoc, i: int, depth: int) -> Tense:
    verb = next((above for above in doc.ancestors(i) if doc.words[above].is_verb), None)
    return Tense.PRESENT if verb is None else tense_of(doc, verb, depth + 1)
