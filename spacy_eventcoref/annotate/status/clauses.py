"""The status of a verb with a tense of its own."""

from ...facts import Status
from . import cues, kinds
from .effects import FORESEES, LEAVES_OPEN, PLANS, REFUSES
from .governors import OVER_CLAUSES, OVER_VERBS
from .marks import (
    VerbGroup,
    doubts_only_the_culprit,
    is_among,
    is_hedged,
    is_negated,
    is_outcome,
    time_words,
)
from .scope import Scope

_FARTHEST_SOURCE = 12


def read_clause(scope: Scope, i: int, group: VerbGroup) -> Status:
    """Return a finite verb's status, by its modals and negation and by what its clause is under."""
    own = _by_tense(scope, i, group)
    outer = _by_context(scope, i, group)
    if is_negated(scope, i, group):
        is_open = group.auxiliaries & {"may", "might", "should", "must"} or _is_condition(scope, i)
        return "possible" if is_open or outer == "negated" else "negated"
    doubt = scope.heads[_first_conjunct(scope, i)]
    if outer and not (own == "happened" and doubts_only_the_culprit(scope, i, doubt)):
        return outer
    # "allegedly drew a gun and threatened her"
    first = _first_conjunct(scope, i)
    if (
        first != i
        and scope.subject(i) is None
        and "allegedly" in scope.texts_under(first, "advmod")
    ):
        return own if is_among(scope, i, kinds.HARMS) or own == "negated" else "possible"
    return "possible" if own != "negated" and is_hedged(scope, i, group) else own


def _by_tense(scope: Scope, i: int, group: VerbGroup) -> Status:
    auxiliaries = group.auxiliaries
    if "have" in auxiliaries and auxiliaries & {"would", "could", "should"}:
        return "negated" if "could" not in auxiliaries else "possible"
    if auxiliaries & cues.OPEN_MODALS:
        was_forestalled = "could" in auxiliaries and "before" in scope.texts_under(i, "mark")
        return "negated" if was_forestalled else "possible"
    # "would later die", and "she'd left", where "'d" is "had"
    is_past_perfect = auxiliaries == {"would"} and scope.words[i].tag in ("VBN", "VBD")
    if is_past_perfect or ("would" in auxiliaries and group.adverbs & {"later", "often"}):
        return "happened"
    if auxiliaries & cues.FUTURE_MODALS:
        return "possible" if _is_forecast(scope, i, group) else "planned"
    if _is_present(scope, i, group) and _has_time_ahead(scope, i):
        # In "is expected next week", the expecting is not what lies ahead.
        is_attitude = scope.effect(i, OVER_VERBS) in (PLANS, FORESEES, LEAVES_OPEN)
        return "happened" if is_attitude else "planned"
    if _is_present(scope, i, group) and _has_condition(scope, i):
        return "possible"
    return "happened"


def _has_time_ahead(scope: Scope, i: int) -> bool:
    times = time_words(scope, i)
    # "The offer expires on Friday." Only a headline tells the past in this tense.
    is_timetable = is_among(scope, i, kinds.TIMETABLED) and not scope.is_headline(i)
    return bool(times & cues.FUTURE_TIMES or (is_timetable and times & cues.DATES))


def _is_present(scope: Scope, i: int, group: VerbGroup) -> bool:
    return scope.words[i].tag in ("VBZ", "VBP") or bool(group.auxiliaries & {"is", "are"})


def _is_forecast(scope: Scope, i: int, group: VerbGroup) -> bool:
    """Tell whether "will" or "would" gives someone's guess, and not someone's decision."""
    if is_outcome(scope, i) or _has_condition(scope, i):
        return True
    clause = _first_conjunct(scope, i)
    head = scope.heads[clause]
    if head != clause and is_among(scope, head, kinds.SAYING):
        if scope.words[head].lemma in ("argue", "warn"):
            return True
        source = scope.subject(head)
        return source is not None and scope.words[source].lemma in kinds.FORECASTERS
    is_provision = scope.deps[clause] == "relcl" or "under" in scope.texts_under(i, "prep")
    return "would" in group.auxiliaries and not is_provision


def _first_conjunct(scope: Scope, i: int) -> int:
    """Return the verb that this one is coordinated with, if it shares that one's place."""
    is_coordinated = scope.deps[i] == "conj" and scope.is_verb(scope.heads[i])
    return scope.heads[i] if is_coordinated else i


def _has_condition(scope: Scope, i: int) -> bool:
    conditions = (j for j in scope.children(i, "advcl") if _is_condition(scope, j))
    # What follows "is not clear if" or "asked if" is a question, and no condition.
    is_asking = scope.child(i, "acomp") is not None or is_among(scope, i, kinds.ASKING)
    return not is_asking and next(conditions, None) is not None


def _is_condition(scope: Scope, i: int) -> bool:
    marks = scope.texts_under(i, "mark")
    if marks & cues.CONDITIONS:
        return True
    # "Should prices fall, ...", "Had it sold, ..."
    auxiliary, subject = scope.child(i, "aux"), scope.subject(i)
    if scope.deps[i] != "advcl" or auxiliary is None or subject is None:
        return False
    return auxiliary < subject and scope.words[auxiliary].text in ("should", "had", "were")


def _by_context(scope: Scope, i: int, group: VerbGroup) -> Status | None:
    """Return the status that a condition, a question or a governor forces on a clause."""
    clause = _first_conjunct(scope, i)
    if "but" in scope.texts_under(clause, "cc") or is_among(scope, i, kinds.SAYING):
        clause = i
    head, dep = scope.heads[clause], scope.deps[clause]
    if _is_condition(scope, i) or _is_condition(scope, clause) or _is_hearsay(scope, clause):
        return "possible"
    if head == clause:
        asks_detail = scope.texts_under(clause, "advmod", "nsubj", "dobj") & cues.QUESTION_WORDS
        is_granted = asks_detail and not group.auxiliaries & cues.MODALS
        return "possible" if scope.is_question(i) and not is_granted else None
    if dep == "advcl" and scope.texts_under(clause, "mark", "advmod") & cues.TIME_LINKS:
        is_timeless = _is_present(scope, i, group) or bool(group.auxiliaries & {"has", "have"})
        is_ahead = is_timeless and scope.status(head) in ("planned", "possible")
        # "Wages will buy less as prices are forecast to rise" gives a reason, and no time.
        is_reason = "as" in scope.texts_under(clause, "mark") and bool(group.auxiliaries)
        return scope.status(head) if is_ahead and not is_reason else None
    if dep in ("ccomp", "acl", "csubj") or "that" in scope.texts_under(clause, "mark"):
        return _under_governor(scope, clause, head)
    return None


def _under_governor(scope: Scope, clause: int, head: int) -> Status | None:
    if scope.texts_under(clause, "advmod", "nsubj", "dobj") & cues.QUESTION_WORDS:
        return None
    # A clause before its governor is a quotation, or was joined to it by a slip of the parser.
    if clause < head and scope.effect(head, OVER_CLAUSES) is REFUSES:
        return None
    # Who "cannot believe" a thing knows that it is so.
    if scope.words[head].lemma == "believe" and scope.texts_under(head, "aux") & {"can", "could"}:
        return None
    # "It is unlikely that", "denied reports that"
    for governor in (head, *scope.children(head, "acomp", "attr", "dobj")):
        if governor > clause and governor != head:
            continue
        if scope.text_after(governor) in cues.QUESTION_WORDS:
            return None
        if is_dismissed(scope, governor):
            return "negated"
        if effect := scope.effect(governor, OVER_CLAUSES):
            status = effect.given(scope.status(governor))
            return None if status == "happened" else status
    is_unsaid = (
        clause > head
        and is_among(scope, head, kinds.SAYING)
        and "that" in scope.texts_under(clause, "mark")
    )
    return "possible" if is_unsaid and scope.status(head) == "negated" else None


def is_dismissed(scope: Scope, report: int) -> bool:
    """Tell whether a report or a claim is denied or called false."""
    dep, verb = scope.deps[report], scope.heads[report]
    if dep == "nsubj":
        is_dismissal = bool(scope.texts_under(verb, "acomp") & cues.FALSE)
    else:
        is_dismissal = dep in ("dobj", "nsubjpass") and is_among(scope, verb, kinds.DISMISSING)
    return is_dismissal and scope.status(verb) == "happened"


def _is_hearsay(scope: Scope, i: int) -> bool:
    """Tell whether a clause rests on "unconfirmed reports"."""
    has_source = scope.deps[i] == "ccomp" or "according" in scope.texts_under(i, "prep")
    earlier = scope.before(i, _FARTHEST_SOURCE if has_source else 0)
    return any(scope.words[j].text in cues.UNCONFIRMED for j in earlier)
