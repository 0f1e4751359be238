"""What its place in a sentence says of an event noun. None is "taken for granted"."""

from ...facts import Status
from . import cues, kinds
from .clauses import is_dismissed
from .effects import ENTAILS, FORESEES, LEAVES_OPEN, PLANS, PRESUPPOSES, PREVENTS, REFUSES, Effect
from .governors import NOUNS, OVER_NOUNS, OVER_SUBJECTS
from .marks import by_preposition, doubts_only_the_culprit, is_among, is_definite, phrase_over
from .scope import Scope

_LONGEST_PREDICATE = 3


def read_argument(scope: Scope, i: int) -> Status | None:
    """Return the status that a noun's governor gives it."""
    dep, head = scope.deps[i], scope.heads[i]
    if dep in ("conj", "appos"):
        # In "attempted murder and arson", the arson is not attempted.
        is_shared = scope.is_noun(head) and "attempted" not in scope.texts_under(head, "amod")
        status = scope.stated(head) if is_shared else None
        return None if status == "possible" and is_among(scope, i, kinds.HARMS) else status
    if dep == "amod" and (scope.words[i].tag == "JJR" or scope.words[i].text in kinds.CHANGED):
        # "forecasts higher earnings"
        return scope.stated(head)
    if dep in ("compound", "nmod"):
        # "merger talks"
        if (effect := scope.effect(head, NOUNS)) and not is_among(scope, i, kinds.BACKGROUND):
            return effect.given(scope.status(head))
        # "to aid flood victims" does not plan the flood.
        return scope.stated(head) if is_among(scope, i, kinds.UNDERTAKINGS) else None
    if dep in ("dobj", "attr", "oprd"):
        return _read_object(scope, i, head)
    if dep in ("nsubj", "nsubjpass"):
        return read_subject(scope, i, head)
    return _read_after_preposition(scope, i, head) if dep == "pobj" else None


def read_subject(scope: Scope, i: int, verb: int) -> Status | None:
    """Return the status of a noun by what is said of it."""
    verb = _last_verb(scope, verb)
    adjective = scope.child(verb, "acomp")
    if adjective is not None and (effect := scope.effect(adjective, OVER_SUBJECTS)):
        return _under(scope, i, adjective, effect)
    if scope.text_after(verb) == "under" and scope.words[verb].lemma == "be":
        stage = {scope.words[j].text for j in scope.after(verb, 3)}
        if stage & kinds.WEIGHING and not is_among(scope, i, kinds.BACKGROUND):
            return "possible"
    is_undertaking = is_among(scope, i, kinds.UNDERTAKINGS)
    if _is_passive(scope, verb):
        if scope.effect(verb, OVER_NOUNS) or is_among(scope, verb, kinds.DECLARING):
            return _read_object(scope, i, verb)
    elif effect := scope.effect(verb, OVER_SUBJECTS):
        if effect is PREVENTS:
            # A sale that collapses is not made, but talks that collapse were held.
            lemma = scope.words[i].lemma
            is_undone = lemma == "deal" or (is_undertaking and lemma != "vote")
            return effect.given(scope.status(verb)) if is_undone else None
        if effect is ENTAILS and scope.child(verb, "dobj") is None:
            return scope.status(verb)
        return _under(scope, i, verb, effect)
    if scope.status(verb) in ("happened", "negated"):
        return None
    if is_undertaking and is_definite(scope, i) and scope.words[i].text != "sales":
        # "The merger will create", but not "the sale may hurt"
        return None if scope.texts_under(verb, "aux") & cues.OPEN_MODALS else "planned"
    if is_among(scope, verb, kinds.LEVELS) and is_among(scope, i, kinds.STATISTICS):
        return scope.status(verb)
    return _within(scope, i, verb)


def _last_verb(scope: Scope, verb: int) -> int:
    """Return the verb that tells most in a chain: "close" in "is likely to close"."""
    for _ in range(_LONGEST_PREDICATE):
        adjective = scope.child(verb, "acomp")
        following = scope.child(verb if adjective is None else adjective, "xcomp")
        if following is None or not scope.is_verb(following):
            break
        verb = following
    return verb


def _is_passive(scope: Scope, verb: int) -> bool:
    if scope.child(verb, "auxpass") is not None:
        return True
    word = scope.words[verb]
    if scope.is_headline(verb):
        # "Strike averted"
        return word.tag in ("VBN", "VBD") and scope.child(verb, "dobj", "aux") is None
    return word.tag == "VBN" and scope.deps[verb] == "acl"


def _read_object(scope: Scope, i: int, verb: int) -> Status | None:
    word, above = scope.words[verb], scope.status(verb)
    if is_among(scope, verb, kinds.DECLARING) and scope.child(verb, "prt") is None:
        if is_among(scope, i, kinds.PRONOUNCEMENTS) and above != "negated":
            return above
        is_ahead = is_among(scope, i, kinds.ANNOUNCED_BEFORE)
        return PLANS.given(above) if is_ahead else _under(scope, i, verb, ENTAILS)
    if word.text in ("see", "sees") and above == "happened":
        return "possible"
    if word.lemma == "be" and above == "happened":
        return None
    effect = scope.effect(verb, OVER_NOUNS)
    return _under(scope, i, verb, effect) if effect else _within(scope, i, verb)


def _read_after_preposition(scope: Scope, i: int, preposition: int) -> Status | None:
    text, governor = scope.words[preposition].text, scope.heads[preposition]
    status = by_preposition(scope, preposition)
    if status == "negated" and is_definite(scope, i):
        return None
    if status == "negated" and scope.texts_under(governor, "aux") & cues.MODALS:
        # "cannot go on without a loan"
        return "possible"
    if status or text in cues.BACKGROUND_PREPOSITIONS:
        return status
    if scope.is_noun(governor) and is_among(scope, governor, kinds.RELATING):
        return None
    if scope.words[governor].lemma == "be" and _is_state(scope, i, text):
        # "Nobody is in custody."
        return scope.stated(governor) if scope.status(governor) != "happened" else None
    if text in ("at", "from", "in") and is_among(scope, governor, kinds.TOLLS):
        # "Nobody was hurt in a fire."
        return None
    verb, phrase = phrase_over(scope, preposition)
    if effect := OVER_NOUNS.get(phrase):
        return _under(scope, i, verb, effect)
    # The parser often hangs "for a merger" on the verb of "signed a pact with them for a merger".
    for noun in (governor, *scope.children(governor, "dobj"), *scope.before(preposition, 1)):
        is_complement = text in cues.COMPLEMENT_PREPOSITIONS and scope.is_noun(noun) and noun < i
        if is_complement and (effect := scope.effect(noun, NOUNS)):
            is_false = text == "of" and is_dismissed(scope, noun)
            return _under(scope, i, noun, REFUSES if is_false else effect)
    return _within(scope, i, governor)


def _is_state(scope: Scope, i: int, preposition: str) -> bool:
    """Tell "in total agreement" from "in the crash"."""
    return preposition in ("in", "under") and scope.child(i, "det", "poss") is None


def _under(scope: Scope, i: int, governor: int, effect: Effect) -> Status | None:
    """Return the status of a noun under a governor with an effect, where the effect reaches it."""
    status = effect.given(scope.status(governor))
    if status == "happened" or not _is_granted(scope, i, governor, effect):
        return status
    return None


def _is_granted(scope: Scope, i: int, governor: int, effect: Effect) -> bool:
    """Tell whether an event stands whatever its governor does to it: "did not cause the crash"."""
    is_known = is_definite(scope, i) and not is_among(scope, i, kinds.UNDERTAKINGS)
    if effect is PREVENTS:
        # "prevented the fire from spreading", "the crash could have been avoided"
        is_source = "from" in scope.texts_under(governor, "prep")
        return is_source or (is_known and scope.status(governor) != "happened")
    if effect is PRESUPPOSES:
        return True
    if effect is ENTAILS:
        return is_known and not is_among(scope, governor, kinds.HOLDING)
    # "a call for a shooting" is one to the police.
    is_alarm = scope.words[governor].lemma == "call" and is_among(scope, i, kinds.HARMS)
    if (is_alarm and scope.is_noun(governor)) or doubts_only_the_culprit(scope, i, governor):
        return True
    if is_among(scope, governor, kinds.HALTING):
        # Payments that are suspended are not made, but a strike that is suspended has begun.
        return not is_among(scope, i, kinds.RECURRING)
    if is_among(scope, i, kinds.STANDING_NOUNS):
        # A bid can be sought or ruled out before it is made, but is rejected only after.
        is_answer = is_among(scope, governor, kinds.ANSWERING)
        return is_known or (is_answer and scope.status(governor) in ("happened", "planned"))
    if effect in (PLANS, FORESEES, LEAVES_OPEN):
        # What one "had expected" has come.
        if "had" in scope.texts_under(governor, "aux") and scope.words[governor].lemma == "expect":
            return is_definite(scope, i)
        return is_known and not is_among(scope, governor, kinds.FORETELLING)
    # To deny "the attack", or accusations of it, is to deny a part in it.
    return is_known and (is_among(scope, governor, kinds.DENYING) or scope.is_noun(governor))


def _within(scope: Scope, i: int, governor: int) -> Status | None:
    """Return the status of a noun in a phrase that has not happened, if the noun is new there."""
    above = scope.stated(governor)
    if above in (None, "happened"):
        return None
    if is_among(scope, i, kinds.BACKGROUND):
        # "will table a proposal", but not "will look into complaints"
        is_new = scope.deps[i] == "dobj" and scope.texts_under(i, "det", "amod") & cues.NOVELTIES
        return above if is_new and above != "negated" else None
    if is_definite(scope, i):
        # "to finance the purchase"
        is_owed = scope.deps[i] == "dobj" and is_among(scope, i, kinds.UNDERTAKINGS)
        return "planned" if is_owed and above == "planned" else None
    return "possible" if above == "negated" else above
