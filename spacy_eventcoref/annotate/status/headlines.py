"""The status of a word in a headline by the words before it, as headlines are often misparsed."""

from ...facts import Status
from . import cues, kinds
from .effects import ENTAILS, PRESUPPOSES, Effect
from .governors import OVER_NOUNS, OVER_VERBS
from .marks import is_among
from .scope import Scope

_LONGEST_OBJECT = 6


def read_headline_word(scope: Scope, i: int) -> Status | None:
    """Return the status that "to", a modal or a verb like "sees" gives a word after it, if any."""
    word, previous = scope.words[i], scope.text_before(i)
    if previous in cues.NEGATIONS:
        return "negated"
    if previous in cues.MODALS and not any(map(scope.is_noun, scope.before(i, 1))):
        return "planned" if previous in cues.FUTURE_MODALS else "possible"
    if previous == "to":
        return _read_after_to(scope, i)
    # A governor does not reach the "shooting" of "seeks shooting suspect".
    is_modifier = scope.deps[i] in ("amod", "compound") and not is_among(
        scope, i, kinds.UNDERTAKINGS
    )
    if is_modifier or (scope.is_verb(i) and word.tag != "VBG"):
        return None
    if status := cues.HEADLINE_PREDICATES.get(scope.text_after(i)):
        return status
    for j in scope.before(i, _LONGEST_OBJECT):
        text = scope.words[j].text
        if text in ("forecasts", "seen", "sees"):
            return "possible"
        if text in ("sets", "declares", "calls") and is_among(scope, i, kinds.UNDERTAKINGS):
            return "planned"
        if text.endswith(("s", "ing")) and (effect := _look_up(scope, j, OVER_NOUNS)):
            is_standing = is_among(scope, i, kinds.STANDING_NOUNS)
            is_answer = is_standing and (text[:-1] in kinds.ANSWERING or text.endswith("ing"))
            return None if is_answer or effect in (ENTAILS, PRESUPPOSES) else effect.if_happened
        if scope.words[j].tag in ("IN", "TO", ",", ":") and text not in ("for", "off", "out"):
            break
    return None


def _read_after_to(scope: Scope, i: int) -> Status | None:
    """Tell "Orvane to close", whatever its tags, from "crews respond to crash"."""
    word = scope.words[i]
    if word.text.endswith(("ing", "ed")) or word.tag == "NNS" or word.text == "death":
        return None
    for governor in list(scope.before(i, 2))[1:]:
        if effect := _look_up(scope, governor, OVER_VERBS):
            return effect.if_happened
        if scope.is_noun(i) and scope.is_verb(governor):
            return None
    return "planned"


def _look_up(scope: Scope, i: int, table: dict[str, Effect]) -> Effect | None:
    """Return a governor's effect, also where the tagger took it for a name and left its ending."""
    text = scope.words[i].text
    stem = text[:-3] + "y" if text.endswith("ies") else text.removesuffix("s")
    return table.get(f"{stem} {scope.text_after(i)}") or table.get(stem) or scope.effect(i, table)
