"""The status of a verb that completes another word: "agreed to sell", "denied selling"."""

from collections.abc import Iterator

from ...facts import Status
from . import cues, kinds
from .effects import ENTAILS, FORESEES, LEAVES_OPEN, PLANS, PRESUPPOSES, PREVENTS, REFUSES, Effect
from .governors import OVER_NOUNS, OVER_SUBJECTS, OVER_VERBS
from .marks import VerbGroup, doubts_only_the_culprit, is_among, is_outcome, phrase_over
from .scope import Scope

_MOST_PREPOSITIONS = 3
_FARTHEST_PARTNER = 40


def read_infinitive(scope: Scope, i: int, group: VerbGroup) -> Status:
    """Return the status of a verb after "to": by the word it completes, or else as a purpose."""
    if any(scope.words[j].text in ("how", "whether") for j in scope.before(i, 2)):
        return "possible"
    for governor in _governors(scope, i):
        if effect := _effect_on_infinitive(scope, governor, i, group):
            return read_complement(scope, governor, effect, i)
    head = scope.heads[i]
    if head == i:
        return "planned"
    if scope.deps[i] == "conj" and "to" not in scope.texts_under(head, "aux"):
        # "to buy what it does not own and to repay debt"
        earlier = (j for j in scope.before(i, _FARTHEST_PARTNER) if scope.text_before(j) == "to")
        head = next((j for j in earlier if scope.words[j].tag == "VB"), head)
    above = scope.status(head)
    is_conjunct = scope.deps[i] == "conj" and scope.words[head].tag == "VB"
    # "the third bank to fail"
    if is_conjunct or scope.texts_under(head, "amod") & cues.RANKS:
        return above
    if scope.words[head].tag.startswith("JJ"):
        return "negated" if "too" in scope.texts_under(head, "advmod") else "possible"
    if scope.words[i].lemma in kinds.FULFILLED and scope.words[head].tag in ("VBD", "VBN"):
        return above
    return "planned" if above in ("happened", "planned") else "possible"


def _governors(scope: Scope, i: int) -> Iterator[int]:
    """Yield the words that an infinitive may complete, the likeliest first."""
    marker = next((j for j in scope.before(i, 4) if scope.words[j].text == "to"), i)
    yield from (j for j in scope.before(marker, 1) if scope.words[j].tag != "RP")
    head = scope.heads[i]
    if head >= i:
        return
    # "signed a contract with a supplier of parts to build"
    yield from (j for j in scope.children(head, "dobj", "attr", "acomp") if j < i)
    yield head
    for _ in range(_MOST_PREPOSITIONS):
        if scope.deps[head] != "pobj":
            break
        head = scope.heads[scope.heads[head]]
        if scope.is_noun(head):
            yield head
    if scope.deps[head] == "dobj":
        yield scope.heads[head]


def _effect_on_infinitive(scope: Scope, governor: int, i: int, group: VerbGroup) -> Effect | None:
    word = scope.words[governor]
    effect = scope.effect(governor, OVER_VERBS)
    if word.lemma == "be" and scope.child(governor, "attr", "acomp") is None:
        # "is to meet", "was to have met"
        return REFUSES if "have" in group.auxiliaries else PLANS
    if word.lemma == "have" and word.text == "had":
        return ENTAILS
    if word.lemma == "go":
        return ENTAILS if word.tag == "VBD" else PLANS
    if word.lemma in ("say", "report") and scope.is_verb(governor):
        return LEAVES_OPEN
    if (word.text, word.tag) == ("used", "VBD") and scope.child(governor, "dobj") is None:
        return ENTAILS
    if word.lemma == "expect":
        if word.text == "expected" and scope.child(governor, "nsubj") is None:
            return PLANS if is_among(scope, i, kinds.MILESTONES) else effect
        is_own_act = scope.subject(i) is None and scope.child(governor, "dobj") is None
        if is_own_act and not is_outcome(scope, i) and not is_among(scope, i, kinds.RESULTS):
            return PLANS
    # Before "to", these are the means to an end.
    return None if word.lemma in kinds.MEANS or effect is PRESUPPOSES else effect


def read_complement(scope: Scope, governor: int, effect: Effect, i: int) -> Status:
    """Return the status of a verb that completes a governor."""
    if doubts_only_the_culprit(scope, i, governor):
        return "happened"
    if effect in (PLANS, FORESEES, LEAVES_OPEN) and _is_given_up(scope, governor):
        return "negated"
    status = effect.given(scope.status(governor))
    return "possible" if status == "planned" and is_outcome(scope, i) else status


def _is_given_up(scope: Scope, plan: int) -> bool:
    """Tell whether a plan or an attempt is said to have been rejected or to have failed."""
    dep, verb = scope.deps[plan], scope.heads[plan]
    if scope.is_verb(plan):
        # "tried to leave, but", "had planned to leave, but"
        is_attempt = scope.words[plan].text in ("tried", "attempted")
        is_bygone = is_attempt or "had" in scope.texts_under(plan, "aux")
        return is_bygone and "but" in scope.texts_under(plan, "cc")
    if any(cues.NOUN_MODIFIERS.get(text) == "negated" for text in scope.texts_under(plan, "amod")):
        return True
    if dep == "pobj":
        verb, phrase = phrase_over(scope, verb)
        is_ended = OVER_NOUNS.get(phrase) is REFUSES
    elif dep in ("dobj", "nsubj", "nsubjpass"):
        effect = scope.effect(verb, OVER_SUBJECTS if dep == "nsubj" else OVER_NOUNS)
        is_ended = effect in (REFUSES, PREVENTS) or is_among(scope, verb, kinds.GIVING_UP)
    else:
        return False
    return is_ended and scope.status(verb) == "happened"
