"""The status of a verb. One without a tense takes it from the word that governs it."""

from ...facts import Status
from . import cues, kinds
from .clauses import read_clause
from .effects import PREVENTS
from .governors import OVER_CLAUSES, OVER_VERBS
from .infinitives import read_complement, read_infinitive
from .marks import by_preposition, is_among, is_hedged, is_negated, time_words, verb_group
from .scope import Scope

_FINITE_TAGS = ("VBD", "VBZ", "VBP")
_FARTHEST_CONJUNCT = 40


def read_verb(scope: Scope, i: int) -> Status:
    """Return the status of a verb."""
    word, group = scope.words[i], verb_group(scope, i)
    if scope.deps[i] == "amod" and not group.auxiliaries:
        return (word.text in kinds.CHANGED and scope.stated(scope.heads[i])) or "happened"
    if scope.deps[i] == "prep" and word.text == "following":
        return "happened"
    before = [scope.words[j].text for j in scope.before(i, 2)]
    if before[:1] == ["please"] or before == ["'s", "let"]:
        return "possible"
    if "to" in group.auxiliaries:
        status = read_infinitive(scope, i, group)
    elif group.auxiliaries & cues.FINITE_AUXILIARIES:
        return read_clause(scope, i, group)
    elif (partner := _partner(scope, i)) is not None:
        status = scope.status(partner)
        if status == "negated" and "but" in scope.texts_under(partner, "cc"):
            status = "happened" if word.tag != "VB" else "planned"
    elif word.tag in _FINITE_TAGS or _is_main_verb(scope, i):
        return read_clause(scope, i, group)
    else:
        status = _read_bare(scope, i)
    if is_negated(scope, i, group):
        return "possible" if status == "possible" else "negated"
    return "possible" if status != "negated" and is_hedged(scope, i, group) else status


def _is_main_verb(scope: Scope, i: int) -> bool:
    """Tell whether a verb is finite in spite of its tag, or is the participle of a headline."""
    word = scope.words[i]
    if scope.deps[i] == "ccomp" and word.tag == "VBN":
        return is_among(scope, scope.heads[i], kinds.SAYING)
    return scope.deps[i] == "ROOT" and (word.tag != "VB" or scope.subject(i) is not None)


def _partner(scope: Scope, i: int) -> int | None:
    """Return the verb whose auxiliaries this one shares: "will close" in "will close and sell"."""
    word, head = scope.words[i], scope.heads[i]
    if scope.deps[i] != "conj" or scope.subject(i) is not None:
        return None
    if word.tag == "VB" and scope.words[head].tag != "VB":
        earlier = scope.before(i, _FARTHEST_CONJUNCT)
        return next((j for j in earlier if scope.words[j].tag == "VB"), head)
    if word.tag in _FINITE_TAGS:
        # After "will close and", the tagger takes "cut" for a past tense.
        is_base_form = word.text == word.lemma or word.text == "lay"
        is_alternative = scope.text_before(i) in ("or", "nor")
        return head if is_alternative or (is_base_form and scope.words[head].tag == "VB") else None
    if word.tag == "VBN" and scope.words[head].tag == "VBD":
        return None
    return head


def _read_bare(scope: Scope, i: int) -> Status:
    """Return the status of a gerund, a participle or an infinitive without "to"."""
    word, head = scope.words[i], scope.heads[i]
    if head == i:
        if scope.text_after(i) in cues.DATES:
            # A notice: "Pay March 13."
            return "planned"
        # An order, unless it is a headline's verb whose subject the parser missed.
        is_order = not scope.is_headline(i) or not scope.text_before(i).isalpha()
        return "possible" if is_order else "happened"
    if scope.texts_under(i, "mark") & cues.CONDITIONS:
        return "possible"
    if scope.deps[i] in ("pcomp", "pobj"):
        return _read_gerund_after(scope, i, head)
    if scope.deps[i] in ("xcomp", "ccomp", "dobj", "oprd", "acomp"):
        if word.tag == "VBG" and scope.words[head].lemma == "see" and _is_outlook(scope, head):
            return "possible"
        if scope.words[head].text == "had":
            # "had her hide"
            return scope.status(head)
        if effect := scope.effect(head, OVER_VERBS) or scope.effect(head, OVER_CLAUSES):
            return read_complement(scope, head, effect, i)
        return scope.status(head)
    if word.tag == "VBG" and time_words(scope, i) & cues.FUTURE_TIMES:
        return "planned"
    if word.tag == "VB":
        return "possible" if scope.effect(head, OVER_CLAUSES) else scope.status(head)
    # "will close the mill, saving millions", but not "will close the mill, citing losses"
    # In "Lund, appearing in court, is to be tried", he has appeared.
    if scope.deps[i] == "acl" and scope.words[head].tag == "NNP":
        return "happened"
    is_dependent = i > head or scope.deps[i] == "csubj"
    if word.tag == "VBG" and is_dependent and not is_among(scope, i, kinds.SAYING):
        above = scope.status(head)
        return "happened" if above == "negated" else above
    return "happened"


def _is_outlook(scope: Scope, see: int) -> bool:
    """Tell "sees prices rising" and "is seen rising" from what a witness saw."""
    auxiliaries = scope.texts_under(see, "aux", "auxpass")
    return scope.words[see].text != "saw" and not auxiliaries & {"was", "were", "had", "been"}


def _read_gerund_after(scope: Scope, i: int, preposition: int) -> Status:
    if status := by_preposition(scope, preposition):
        return status
    text, governor = scope.words[preposition].text, scope.heads[preposition]
    if text not in cues.BACKGROUND_PREPOSITIONS and text not in ("by", "before", "while"):
        for candidate in (governor, *scope.before(preposition, 1)):
            effect = scope.effect(candidate, OVER_VERBS)
            if text == "from" and scope.words[candidate].lemma == "keep":
                effect = PREVENTS
            if effect and not (text == "for" and scope.is_verb(candidate)):
                return read_complement(scope, candidate, effect, i)
    above = scope.status(governor)
    is_background = text in cues.BACKGROUND_PREPOSITIONS and above != "planned"
    return "happened" if is_background or above == "negated" else above
