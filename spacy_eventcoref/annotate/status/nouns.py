"""The status of an event noun, by its modifiers and by the word that governs it."""

from ...facts import Status
from . import cues, kinds
from .arguments import read_argument, read_subject
from .marks import doubts_only_the_culprit, has_negative_determiner, is_among, time_words
from .scope import Scope

_ATTACKS = ("homicide", "murder")
_OPENING = (["beginning"], ["opening"], ["resuming"], ["starting"])


def read_noun(scope: Scope, i: int) -> Status | None:
    """Return a noun's status, or None where its sentence takes the event for granted."""
    if has_negative_determiner(scope, i) or scope.text_before(i) == "no":
        return "negated"
    times = time_words(scope, i)
    if times & cues.PAST_TIMES:
        return _by_modifier(scope, i) or "happened"
    governed = read_argument(scope, i)
    # "called off its planned merger", "completed its planned merger"
    is_done = governed == "happened" and is_among(scope, scope.heads[i], kinds.CARRYING_OUT)
    if governed == "negated" or is_done:
        return governed
    if own := _by_modifier(scope, i) or _by_clause(scope, i):
        return own
    if governed in ("planned", "possible"):
        return governed
    is_ahead = times & cues.FUTURE_TIMES or _is_due(scope, i) or _is_payout(scope, i)
    return "planned" if is_ahead else governed


def _by_modifier(scope: Scope, i: int) -> Status | None:
    for j in (*scope.children(i, "amod", "det"), *scope.before(i, 1)):
        status = cues.NOUN_MODIFIERS.get(scope.words[j].text)
        if status is None or (scope.is_verb(j) and scope.deps[j] != "amod"):
            continue
        # Failed talks were held, unlike a failed merger.
        was_tried = status == "negated" and is_among(scope, i, kinds.STANDING_NOUNS)
        # An attempted murder is an attack that was made.
        was_tried |= scope.words[j].text == "attempted" and scope.words[i].lemma in _ATTACKS
        return "happened" if was_tried or doubts_only_the_culprit(scope, i, j) else status
    return None


def _by_clause(scope: Scope, i: int) -> Status | None:
    """Return what "scheduled for May" or "which may close in May" says of the noun before it."""
    for clause in scope.children(i, "acl", "relcl"):
        subjects = scope.texts_under(clause, "nsubj", "nsubjpass")
        is_participle = scope.words[clause].tag == "VBN" and not subjects
        # "talks aimed at a truce" puts the truce ahead, and not the talks.
        if is_among(scope, clause, kinds.AIMING):
            continue
        if is_participle or subjects & {"which", "that"}:
            status = read_subject(scope, i, clause)
            if status in ("planned", "possible"):
                return status
    return None


def _is_due(scope: Scope, i: int) -> bool:
    following = [scope.words[j].text for j in scope.after(i, 2)]
    # "talks opening tomorrow"
    if following[:1] in _OPENING and cues.FUTURE_TIMES.intersection(following):
        return True
    return following[:1] in (["due"], ["payable"]) and "to" not in following


def _is_payout(scope: Scope, i: int) -> bool:
    word = scope.words[i]
    if word.lemma not in kinds.PAYOUTS or word.tag == "NNS":
        return False
    if scope.text_after(i) == "paid":
        return False
    head = scope.heads[i]
    if (
        scope.words[scope.heads[head] if scope.deps[i] == "pobj" else head].lemma
        in kinds.ACCOUNTING
    ):
        return False
    if word.lemma in ("distribution", "split"):
        return bool(scope.texts_under(i, "compound", "amod", "nmod") & kinds.OF_PAYOUTS)
    return True
