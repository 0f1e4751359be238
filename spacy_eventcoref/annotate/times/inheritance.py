"""Pass times between the events of a sentence that must share them."""

from collections import deque
from collections.abc import Iterator, Mapping

from ..words.flat import FlatDoc, FlatWord
from . import words
from .periods import Tense
from .stated import Dating
from .tense import tense_of

_VIOLENT = words.MISHAP | words.HARM
_ACTS = words.MISHAP | words.ARRANGED_EVENTS | words.ACTS


def inherit(doc: FlatDoc, known: Mapping[int, Dating]) -> dict[int, Dating]:
    """Return the known datings and those that follow from them."""
    found = dict(known)
    waiting = deque(i for i, dating in known.items() if dating.period.name)
    while waiting:
        source = waiting.popleft()
        dating = found[source]
        for heir in _heirs(doc, source, dating.period.is_short):
            if heir not in found and not doc.has_child(heir, words.OTHER_TIME):
                found[heir] = dating._replace(
                    basis="lead" if dating.basis == "lead" else "inherited"
                )
                waiting.append(heir)
    return found


def is_occurring(doc: FlatDoc, i: int) -> bool:
    """Return whether a verb says only that its subject happened."""
    lemma = doc.words[i].lemma
    phrase = lemma, doc.next_to(i, 1).lower
    return lemma in words.OCCURRING or phrase in words.PHRASES_OF_OCCURRING


def _heirs(doc: FlatDoc, source: int, is_short: bool) -> Iterator[int]:
    """Yield the governor and the dependents that share a word's time."""
    word, above = doc.words[source], doc.heads[source]
    if word.dep == "pobj":
        if _is_setting(word, doc.words[above].lower, doc.words[doc.heads[above]]):
            yield doc.heads[above]
    elif _is_simultaneous(doc, source, above):
        yield above
    for i in doc.children[source]:
        child = doc.words[i]
        if child.dep in ("prep", "agent"):
            noun = doc.child(i, ("pobj",))
            if noun is not None and _is_setting(doc.words[noun], child.lower, word):
                yield noun
        elif _is_simultaneous(doc, i, source) or (is_short and _follows_at_once(doc, i, source)):
            yield i


def _is_setting(noun: FlatWord, preposition: str, governor: FlatWord) -> bool:
    """Return whether one event is part of the other: "killed in a crash", "said at a meeting"."""
    if noun.lemma in words.MISHAP and governor.lemma in _VIOLENT:
        # One may die, or lie dead, days after a crash.
        is_sequel = preposition == "after" and governor.lemma in words.HARMING | {"shoot"}
        return is_sequel or preposition in ("in", "during", "by")
    is_meeting = noun.lemma in words.ARRANGED_EVENTS or noun.lemma in ("interview", "statement")
    if governor.lemma in words.REPORTING and preposition == "in":
        return is_meeting
    return is_meeting and governor.is_verb and preposition == "at"


def _is_simultaneous(doc: FlatDoc, i: int, above: int) -> bool:
    word, governor = doc.words[i], doc.words[above]
    are_violent = word.lemma in _VIOLENT and governor.lemma in _VIOLENT
    if word.dep in words.SUBJECTS:
        return word.is_noun and (are_violent or _takes_place(doc, above, word))
    if word.dep in ("relcl", "acl"):
        return are_violent or _takes_place(doc, i, governor)
    if word.dep == "dobj":
        is_toll = are_violent and governor.lemma in ("cause", "suffer", "sustain")
        is_act = governor.lemma in words.PERFORMING and word.lemma in _ACTS
        return is_toll or is_act or (governor.lemma, word.lemma) == ("open", "fire")
    if word.dep in ("compound", "amod"):
        return word.lower in words.MISHAP and governor.lemma in ("death", *words.ANY_MISHAP)
    if word.dep == "xcomp":
        return governor.lemma in ("try", "attempt", "manage", "force")
    if word.dep in ("oprd", "acomp", "ccomp"):
        is_state = word.lemma in words.HARM and word.lemma != "die"
        is_state = is_state and doc.child(i, ("aux", "auxpass", "mark")) is None
        return is_state and governor.lemma in ("leave", "find", "pronounce")
    if word.dep == "conj":
        # "Was shot and died" may be days apart, and "shot and killed" cannot.
        is_one_blow = are_violent and word.is_verb and "die" not in (word.lemma, governor.lemma)
        is_pair = word.is_verb and governor.is_verb and i == above + 2
        is_toll = word.lemma in words.HARM and governor.lemma in words.HARM
        return (is_one_blow or is_pair or is_toll) and tense_of(doc, i) is tense_of(doc, above)
    if word.dep == "advcl" and word.is_verb and governor.is_verb:
        if doc.has_child(i, ("when", "while")):
            is_past = tense_of(doc, i) is tense_of(doc, above) is Tense.PAST
            return is_past and (word.lemma in _VIOLENT or governor.lemma in _VIOLENT)
        is_toll = word.tag == "VBG" and word.lemma in words.HARMING and _is_bare(doc, i)
        return is_toll and (are_violent or doc.words[above].tag == "VBD")
    return False


def _takes_place(doc: FlatDoc, verb: int, noun: FlatWord) -> bool:
    lemma = doc.words[verb].lemma
    if lemma in ("be", "hold"):
        is_bare = doc.child(verb, ("attr", "acomp", "dobj")) is None
        return is_bare and noun.lemma in words.ARRANGED_EVENTS
    is_done = lemma in words.PERFORMING and noun.lemma in _ACTS
    return is_occurring(doc, verb) or (is_done and doc.child(verb, ("dobj",)) is None)


def _follows_at_once(doc: FlatDoc, i: int, above: int) -> bool:
    """Return whether a verb goes on with the same subject: "stormed it on Monday and fled"."""
    word = doc.words[i]
    if not (word.is_verb and doc.words[above].is_verb):
        return False
    if word.dep == "conj":
        is_same_tense = tense_of(doc, i) is tense_of(doc, above)
        has_own = doc.child(i, (*words.SUBJECTS, "aux")) is not None
        return is_same_tense and not has_own and word.lemma not in ("die", "be", "remain")
    is_participle = word.dep == "advcl" and word.tag == "VBG" and i > above and _is_bare(doc, i)
    return is_participle and tense_of(doc, above) is Tense.PAST


def _is_bare(doc: FlatDoc, i: int) -> bool:
    return doc.child(i, ("mark", "aux", *words.SUBJECTS)) is None
