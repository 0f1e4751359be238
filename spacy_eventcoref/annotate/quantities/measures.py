"""Counts of things, stakes and the magnitudes of earthquakes."""

from dataclasses import replace

from ...facts import Quantity
from ..words.flat import FlatDoc
from . import cues, units
from .figures import Figure
from .persons import number_of_person

Owned = tuple[int, Quantity]


def modified_noun(doc: FlatDoc, figure: Figure) -> int | None:
    """Return the head of the noun phrase that a figure opens: "two new trucks", "$5m bank loan"."""
    last = figure.last
    if figure.per:
        last = next((i for i in doc.after(last, 6) if doc[i].lower == figure.per), last)
    noun = None
    for i in doc.after(last, 6):
        word = doc[i]
        if word.lower in units.DAYS or word.lower in ("last", "next") or word.lower in units.MONTHS:
            break
        if word.pos in ("NOUN", "PROPN"):
            noun = i
            if word.dep not in ("compound", "nmod", "amod") and doc[i + 1].text != "-":
                break
        elif not (word.dep in ("amod", "compound", "nmod") or word.text == "-"):
            break
    return noun


def with_measure(doc: FlatDoc, figure: Figure) -> Figure:
    """Return the figure with the noun that it counts as its unit, if it has no other."""
    noun = None if figure.unit else _counted_noun(doc, figure)
    return figure if noun is None else replace(figure, unit=_unit(doc, noun))


def _counted_noun(doc: FlatDoc, figure: Figure) -> int | None:
    noun = modified_noun(doc, figure)
    if noun is None or doc[figure.last + 1].text == "-":
        return None
    word = doc[noun]
    is_plural = word.tag in ("NNS", "NNPS") or word.lower in ("bpd", "km", "kg")
    is_time = word.lower.removesuffix("s") in units.NO_UNITS
    is_one = figure.value == 1 and number_of_person(word.lower)
    return noun if (is_plural or is_one) and not is_time else None


def _unit(doc: FlatDoc, noun: int) -> str:
    """Return "protesters", or "square feet"."""
    is_compound = doc[noun - 1].lower in ("square", "cubic", "metric", "short", "long")
    return " ".join(doc[i].lower for i in range(noun - is_compound, noun + 1))


def governing_verb(doc: FlatDoc, i: int, *labels: str) -> int | None:
    """Return the verb that a word is an object or a subject of."""
    head = doc.heads[i]
    return head if doc[i].dep in labels and doc[head].pos == "VERB" else None


def read_count(doc: FlatDoc, figure: Figure) -> Owned | None:
    """As in "arrested 12 protesters", "3,000 people fled", "the sale of 40,000 tonnes"."""
    noun = _counted_noun(doc, figure)
    if noun is None or figure.per or any(doc.dependents(noun, "conj")):
        return None
    owner = governing_verb(doc, noun, "dobj", "nsubjpass")
    subject_of = governing_verb(doc, noun, "nsubj")
    if subject_of is not None and not any(doc.dependents(subject_of, "dobj", "ccomp", "xcomp")):
        owner = subject_of
    before = figure.first - 1
    if doc[before].lower == "of" and doc[before - 1].lemma in cues.COUNTING_NOUNS:
        owner = before - 1
    # "the two companies" and "its first two plants" name things that are known already.
    is_known = doc[before].pos in ("DET", "PRON", "ADJ", "PART", "NOUN", "PROPN", "NUM")
    is_known &= doc[before].lower not in ("another", "additional", "further", "that")
    if owner is None or doc[owner].lemma in cues.NOT_COUNTING:
        return None
    if is_known and figure.first != doc.sentence(noun).start:
        return None
    return owner, replace(figure, unit=_unit(doc, noun)).quantity("count")


def read_stake(doc: FlatDoc, figure: Figure) -> Owned | None:
    """As in "bought 20 percent of it", "the sale of a 5 percent stake", "5 percent inflation"."""
    noun = modified_noun(doc, figure)
    if noun is not None and doc[noun].lemma in cues.RATES:
        return noun, figure.quantity("percentage")
    before = figure.first - 1
    if doc[before].lower == "of" and doc[before - 1].lemma in cues.RATES:
        return before - 1, figure.quantity("percentage")
    is_holding = noun is not None and doc[noun].lemma in cues.HOLDINGS
    if not is_holding and doc[figure.last + 1].lower != "of":
        return None
    for i in doc.before(figure.first, 4):
        if doc[i].lemma in cues.HOLDING:
            return i, figure.quantity("percentage")
        if doc[i].pos not in ("DET", "PRON", "ADJ") and doc[i].lower not in cues.BEFORE_STAKES:
            break
    return None


def read_magnitude(doc: FlatDoc, figure: Figure) -> Owned | None:
    """As in "a 7.1-magnitude quake", "a tremor measuring 4.5 on the Richter scale"."""
    if not figure.is_plain or not 0 < figure.value < 10:
        return None
    before = [doc[i].lower for i in doc.before(figure.first, 2)]
    after = [doc[i].lower for i in doc.after(figure.last, 6)]
    is_named = "magnitude" in before or "magnitude" in after[:2] or "richter" in after
    is_decimal = isinstance(figure.value, float)
    says_so = {"measuring", "measured", "registering", "registered"} & set(before)
    if not (is_named or (is_decimal and (says_so or cues.QUAKES & set(after[:1])))):
        return None
    for i in (*doc.after(figure.last, 4), *doc.before(figure.first, 30)):
        if doc[i].lower.removesuffix("s") in cues.QUAKES:
            return i, figure.quantity("magnitude")
    return None
