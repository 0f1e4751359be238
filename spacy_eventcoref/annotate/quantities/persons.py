"""Noun phrases that name people."""

from functools import lru_cache

from ..words.flat import FlatDoc
from ..words.lexicon import shipped_lexicon
from . import cues, units

CASUALTY_WORDS = cues.KILLING | cues.DYING | cues.INJURING | cues.STATES.keys()
_MODIFIERS = ("ADJ", "NOUN", "PROPN", "NUM")
_LONGEST_PHRASE = 10


@lru_cache(maxsize=10_000)
def number_of_person(word: str) -> str | None:
    """Return "one" or "many" for a noun that names people."""
    entry = shipped_lexicon().find(word, "n")
    if word.endswith(("-old", "-olds")):
        return "many" if word.endswith("s") else "one"
    is_person = entry and entry.lexicographer_file == "noun.person"
    if word in cues.NOT_PEOPLE or not (is_person or word in cues.PEOPLE):
        return None
    is_plural = word.endswith("s") and not word.endswith("ss")
    is_plural |= word in cues.PLURALS or word.endswith(("men", "children"))
    return "many" if is_plural else "one"


def person_noun(doc: FlatDoc, first: int, limit: int) -> int | None:
    """Return the head of the noun phrase that begins here, if it names people."""
    last = first - 1
    while last < min(limit, first + _LONGEST_PHRASE) and is_modifier(doc, last + 1):
        last += 1
    if last < first or doc[last + 1].lower == "'s":
        return None
    is_age = doc[last].lower == "old" and doc[last - 1].lower == "-"
    return last if is_age or number_of_person(doc[last].lower) else None


def is_modifier(doc: FlatDoc, i: int) -> bool:
    word = doc[i]
    if word.lower in CASUALTY_WORDS or word.lower in units.DAYS or word.lower in cues.ASSAULTING:
        return False
    if word.lower in ("last", "early", "late", "earlier", "in", "at", "on", "after", "near"):
        return False
    is_joined = "-" in (word.text, doc[i - 1].text) and doc.end(i - 1) == doc.starts[i]
    is_participle = word.dep == "amod" and word.pos == "VERB"
    is_owner = word.lower == "'s" and doc[i + 1].pos in _MODIFIERS
    return word.pos in _MODIFIERS or is_joined or is_participle or is_owner
