"""The event that a sentence blames for its casualties."""

from ..words.flat import FlatDoc
from ..words.gaps import is_across_gap
from . import cues
from .persons import CASUALTY_WORDS

_REACH = 25
_SCENES = ("at", "in", "near", "off")


def causes_of(doc: FlatDoc, cue: int) -> list[int]:
    """Return the words for what caused the deaths or injuries that this word reports."""
    if doc[cue - 1].lower in ("and", ",") and doc[cue - 2].lower in cues.ASSAULTING:
        return [cue - 2, *_named_after(doc, cue)]
    if doc[cue].lower in ("toll", "number"):
        verb = [doc.heads[cue]] if doc[cue].dep in ("nsubj", "dobj") else []
        return [*verb, *(_named_after(doc, cue) or [i for i in [cue - 2] if _is_harm(doc, i)])]
    return _named_before(doc, cue) or _named_after(doc, cue)


def _is_harm(doc: FlatDoc, i: int) -> bool:
    opens_fire = (doc[i].lemma, doc[i + 1].lower) == ("open", "fire")
    return opens_fire or doc[i].lemma in cues.HARMS or doc[i].lower in cues.HARMS


def _named_after(doc: FlatDoc, cue: int) -> list[int]:
    """As in "12 died in the fire", "12 died when a bus crashed"."""
    link = None
    for i in doc.after(cue, _REACH):
        word = doc[i]
        if link and _is_harm(doc, i) and not _is_harm(doc, i + 1):
            # "died after fighting for her life" names no cause.
            is_activity = word.tag == "VBG" and doc[i - 1].lower == link
            # One may die days after a crash, but who is killed then is killed by something else.
            is_other = doc[cue].lemma != "die" and is_across_gap(doc, i)
            return [] if is_activity or is_other or word.dep == "compound" else [i]
        is_verb = word.pos == "VERB" and word.lower not in CASUALTY_WORDS and word.dep != "amod"
        if word.lower in cues.CAUSAL:
            link = word.lower
        elif is_verb or word.lower in cues.NOT_CAUSAL or (link and word.lower == "and"):
            break
    return []


def _named_before(doc: FlatDoc, cue: int) -> list[int]:
    """As in "the quake killed 12", "a fire that left 12 dead", "a bomb exploded, killing 12"."""
    verb = cue
    for _ in range(5):
        head, label = doc.heads[verb], doc[verb].dep
        subject = next(doc.dependents(verb, "nsubj"), None)
        acts = doc[verb].lemma in ("leave", "claim", "cause") or doc[verb].lower in CASUALTY_WORDS
        if subject is not None and _is_harm(doc, subject) and (acts or _is_harm(doc, verb)):
            return [subject, verb] if _is_harm(doc, verb) else [subject]
        if verb != cue and _is_harm(doc, verb):
            return [verb]
        is_result = label == "advcl" and doc[verb].tag == "VBG"
        is_left = doc[head].lemma in ("leave", "claim", "cause")
        is_joined = label == "conj" and (subject is None or doc[head].lower in CASUALTY_WORDS)
        if head == verb or not (is_result or is_left or is_joined or label in ("relcl", "acl")):
            break
        verb = _before_scene(doc, head) if label in ("relcl", "acl") else head
    return []


def _before_scene(doc: FlatDoc, noun: int) -> int:
    """Return the quake for the town of "a quake in Karsk, which killed 12", and else the noun."""
    word = noun
    for _ in range(6):
        if _is_harm(doc, word):
            return word
        if doc[word].dep not in ("pobj", "appos") and doc[word].lower not in _SCENES:
            break
        word = doc.heads[word]
    return noun
