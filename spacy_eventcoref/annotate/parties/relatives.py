"""Move clauses that the parser hung on the wrong word."""

from . import nouns, verbs
from .countries import country_of
from .tidying import hang
from .tree import SUBJECTS, Word, ancestors

_SCENES = nouns.words("across around at in inside near off on outside")
# What a disaster or an attack does, and its scene does not.
_EFFECTS = nouns.words(
    """begin break cause claim damage destroy displace erupt force happen hit hurt injure kill last
    leave measure occur spark start strike trigger wound"""
)
_HAPPENINGS = verbs.CALAMITIES | nouns.words(
    "aftershock avalanche blaze clash collision eruption fighting landslide raid tornado tremor"
)
_MANNERS = nouns.words("accord base cite follow include use")
_MOST_SCENES = 4


def mend_clauses(sentence: list[Word]) -> None:
    """Mend "the quake in Karsk, which killed 11" and "stopped farmers demanding aid"."""
    for verb in sentence:
        if not verb.is_verb or verb.head is None:
            continue
        if verb.dep in ("relcl", "acl"):
            noun = _noun_before_scene(verb, verb.head)
            if noun and noun is not verb and verb not in ancestors(noun):
                hang(verb, noun, verb.dep)
        elif verb.dep == "advcl" and verb.tag == "VBG" and (noun := _people_before(verb)):
            hang(verb, noun, "acl")


def _noun_before_scene(verb: Word, scene: Word) -> Word | None:
    subject = verb.child(*SUBJECTS)
    is_own = subject.plain in ("which", "that") if subject else verb.tag == "VBG"
    if not is_own or verb.child("auxpass"):
        return None
    if verb.lemma in _EFFECTS:
        for _ in range(_MOST_SCENES):
            is_actor = scene.sort in ("person", "organisation") or scene.lemma in _HAPPENINGS
            if is_actor or (noun := _located_at(scene)) is None:
                return None
            if (scene := noun).lemma in _HAPPENINGS:
                return noun
        return None
    # A town buys no firm, but a country may.
    is_town = scene.is_name and scene.sort == "place" and not country_of(scene.text)
    acts = subject is not None and verb.child("dobj") is not None and verb.lemma != "have"
    noun = _located_at(scene) if is_town and acts else None
    return noun if noun and noun.sort == "organisation" else None


def _located_at(scene: Word) -> Word | None:
    """Return the noun of "a quake in Karsk, Borovia" for either name."""
    if scene.dep == "appos" and scene.is_name and scene.head and scene.head.is_name:
        scene = scene.head
    link = scene.head if scene.dep == "pobj" else None
    noun = link.before if link and link.plain in _SCENES else None
    return noun if noun and noun.is_noun else None


def _people_before(verb: Word) -> Word | None:
    noun = verb.before
    if noun is None or (noun.dep, noun.tag, noun.sort) != ("dobj", "NNS", "person"):
        return None
    is_manner = verb.lemma in _MANNERS or verb.lemma in verbs.SAYING | verbs.HARMING
    return noun if noun.head is verb.head and not is_manner else None
