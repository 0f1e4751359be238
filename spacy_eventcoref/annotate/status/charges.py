"""The offences in a list of charges, which the parser seldom keeps together."""

from .effects import word_set
from .syntax import Syntax

_OPENINGS = word_set("accuse_of charge_of charge_with count_of indict_on suspicion_of")
_VERDICTS = word_set("admit convict guilty sentence")
_ENDINGS = word_set("after because before during following for from in since when while")
_FINITE_TAGS = ("CD", "MD", "VBD", "VBP", "VBZ", "WDT", "WP")
_LONGEST_LIST = 30


def alleged_offences(syntax: Syntax) -> set[int]:
    """Return the nouns and gerunds after "charged with" or "counts of", unless they are proven."""
    found = set()
    for i, word in enumerate(syntax.words):
        if word.text not in ("of", "with", "on") or not i:
            continue
        if f"{syntax.words[i - 1].lemma} {word.text}" not in _OPENINGS:
            continue
        earlier = {syntax.words[j].lemma for j in syntax.before(i, _LONGEST_LIST)}
        if earlier & _VERDICTS or syntax.text_before(i - 1) == "in":
            continue
        for j in syntax.after(i, _LONGEST_LIST):
            offence = syntax.words[j]
            if offence.text in _ENDINGS or offence.tag in _FINITE_TAGS:
                break
            is_act = offence.tag in ("NN", "VBG") and offence.lemma not in ("accord", "charge")
            if is_act and syntax.text_before(j) != "the":
                found.add(j)
    return found
