"""What a word's own auxiliaries, negation and adverbs say."""

from typing import NamedTuple

from ...facts import Status
from . import cues, kinds
from .syntax import Syntax

_LONGEST_VERB_GROUP = 8
_TIME_LABELS = ("npadvmod", "advmod", "amod", "poss", "nmod", "compound")
_WITHIN_VERB_GROUP = cues.AUXILIARIES | cues.NEGATIONS


class VerbGroup(NamedTuple):
    """The auxiliaries and adverbs of a verb, as in "may not have been fully paid"."""

    auxiliaries: set[str]
    adverbs: set[str]


def verb_group(syntax: Syntax, i: int) -> VerbGroup:
    """Return the group by the parse and by the words before the verb, as either may miss some."""
    found = syntax.texts_under(i, "aux", "auxpass", "neg", "advmod", "preconj")
    takes_auxiliaries = syntax.words[i].tag not in ("VBZ", "VBD") or syntax.is_headline(i)
    for j in syntax.before(i, _LONGEST_VERB_GROUP if takes_auxiliaries else 0):
        word = syntax.words[j]
        # "will be co-led"
        if word.text == "-" or (word.text in ("co", "pre", "re") and syntax.text_after(j) == "-"):
            continue
        if word.tag == "POS" or word.tag.startswith("NN"):
            break
        if word.text not in _WITHIN_VERB_GROUP and word.tag not in ("RB", "RBR"):
            break
        found.add(word.text)
        if word.text == "to":
            break
    if syntax.words[i].tag == "VBG" and found.isdisjoint(("be", "been")):
        # The "to" of "close to buying" is a preposition.
        found.discard("to")
        # "metal can making"
        found -= cues.MODALS
    return VerbGroup(found & cues.AUXILIARIES, found - cues.AUXILIARIES)


def has_negative_determiner(syntax: Syntax, i: int) -> bool:
    """Tell whether a noun has "no" or "neither". That of "no more than ten" does not count."""
    determiners = syntax.texts_under(i, "det", "preconj", "compound", "nmod", "neg")
    return not cues.NEGATIVE_DETERMINERS.isdisjoint(determiners)


def is_negated(syntax: Syntax, i: int, group: VerbGroup) -> bool:
    """Tell whether "not", "nobody", "no damage" or the like negates a verb."""
    if group.adverbs & cues.NEGATIONS:
        negations = syntax.children(i, "neg", "preconj")
        if any(syntax.text_after(j) in cues.FOCUS_WORDS for j in negations):
            return False
        # "He was not found until Monday" has him found.
        is_past = not group.auxiliaries.isdisjoint(("did", "was", "were"))
        return not (is_past and _has_until(syntax, i))
    # "nor has he bought"
    if any(syntax.text_before(j) == "nor" for j in syntax.children(i, "aux", "auxpass")):
        return True
    if syntax.text_before(i) in ("almost", "nearly") and group.adverbs:
        # "nearly doubled" tells how far it went, and "nearly collided" that it did not.
        return not is_among(syntax, i, kinds.CHANGES)
    if "longer" in group.adverbs and "no" in (syntax.words[j].text for j in syntax.before(i, 4)):
        return True
    # Who reports no damage has still reported.
    objects = () if is_among(syntax, i, kinds.FINDING) else ("dobj",)
    return any(
        syntax.words[j].text in cues.NEGATIVE_PRONOUNS or has_negative_determiner(syntax, j)
        for j in syntax.children(i, "nsubj", "nsubjpass", *objects)
    )


def _has_until(syntax: Syntax, i: int) -> bool:
    return "until" in syntax.texts_under(i, "prep") or any(
        "until" in syntax.texts_under(j, "mark") for j in syntax.children(i, "advcl")
    )


def time_words(syntax: Syntax, i: int) -> set[str]:
    """Return the words among which a time for this one would be: "next" of "due next week"."""
    times = syntax.children(i, *_TIME_LABELS)
    for preposition in syntax.children(i, "prep"):
        if syntax.words[preposition].text in ("on", "in", "at"):
            times += syntax.children(preposition, "pobj")
    found = {syntax.words[j].text for j in times}
    for j in times:
        found |= syntax.texts_under(j, "amod")
    # "The next day" is counted from the story's past.
    if any("the" in syntax.texts_under(j, "det") for j in times):
        found.discard("next")
    return found


def is_definite(syntax: Syntax, i: int) -> bool:
    return syntax.child(i, "poss") is not None or bool(cues.DEFINITE & syntax.texts_under(i, "det"))


def is_among(syntax: Syntax, i: int, words: frozenset[str]) -> bool:
    return not words.isdisjoint(syntax.names(i))


def doubts_only_the_culprit(syntax: Syntax, i: int, doubt: int) -> bool:
    """Tell whether a word like "denied" or "allegedly" questions who did a harm, and not the harm.

    "He denied killing her" leaves her killed. "It denied killing civilians" does not.
    """
    is_denial = is_among(syntax, doubt, kinds.DENYING)
    if not is_among(syntax, i, kinds.HARMS) or not (
        is_denial or is_among(syntax, doubt, kinds.ACCUSING)
    ):
        return False
    if not syntax.is_verb(i):
        return not is_denial or is_definite(syntax, i)
    # In "shooting and killing her", the victim hangs on the second verb.
    victims = [
        j for verb in (i, *syntax.children(i, "conj")) for j in syntax.children(verb, "dobj")
    ]
    if syntax.child(i, "agent") is not None:
        victims = syntax.children(i, "nsubjpass")
    if not is_denial:
        return bool(victims) or syntax.words[i].tag == "VBG"
    return any(is_definite(syntax, j) or syntax.words[j].tag in ("PRP", "NNP") for j in victims)


def is_hedged(syntax: Syntax, i: int, group: VerbGroup) -> bool:
    """Tell whether an adverb such as "probably" or "reportedly" puts a verb in doubt."""
    if group.adverbs.isdisjoint(cues.HEDGES):
        return False
    return not any(doubts_only_the_culprit(syntax, i, j) for j in syntax.children(i, "advmod"))


def is_outcome(syntax: Syntax, i: int) -> bool:
    """Tell whether a verb names what befalls its subject, and not what it decides."""
    if is_among(syntax, i, kinds.CHANGES):
        return syntax.child(i, "dobj", "auxpass") is None
    return is_among(syntax, i, kinds.OUTCOMES)


def by_preposition(syntax: Syntax, i: int) -> Status | None:
    """Return the status that a preposition such as "without" or "ahead of" gives its object."""
    text = syntax.words[i].text
    return cues.PREPOSITIONS.get(text) or cues.PREPOSITIONS.get(f"{syntax.text_before(i)} {text}")


def phrase_over(syntax: Syntax, preposition: int) -> tuple[int, str]:
    """Return a preposition's governor and their phrase: "call for", or "back out" over "of"."""
    governor, link = syntax.heads[preposition], syntax.words[preposition].text
    if syntax.text_before(preposition) in ("away", "out"):
        link = syntax.text_before(preposition)
        if syntax.words[governor].text == link:
            governor = syntax.heads[governor]
    return governor, f"{syntax.words[governor].lemma} {link}"
