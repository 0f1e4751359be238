"""What sort of thing a noun stands for, by our lists and then by WordNet."""

from typing import Literal

from ..words.lexicon import shipped_lexicon
from . import nouns
from .countries import is_nationality

Sort = Literal["person", "organisation", "time", "amount", "place", "act", "notion", "thing"]
_SORTS: dict[str, Sort] = {
    "noun.person": "person",
    "noun.time": "time",
    "noun.location": "place",
    "noun.act": "act",
    "noun.event": "act",
    "noun.process": "act",
    **dict.fromkeys(("noun.attribute", "noun.body", "noun.cognition", "noun.feeling"), "notion"),
    **dict.fromkeys(("noun.motive", "noun.relation", "noun.shape", "noun.state"), "notion"),
}
_LISTED: tuple[tuple[frozenset[str], Sort], ...] = (
    (nouns.FIGURES | nouns.HOLDINGS | nouns.PAPERS | nouns.GOODS, "thing"),
    (nouns.TIMES, "time"),
    (nouns.AMOUNTS, "amount"),
    (nouns.ORGANISATIONS, "organisation"),
    (nouns.PEOPLE, "person"),
)


def sort_of(plain: str, lemma: str) -> Sort:
    """Return the sort of a word, given in lower case and as its lemma."""
    for listed, sort in _LISTED:
        if plain in listed or lemma in listed:
            return sort
    if plain.endswith("s") and is_nationality(plain[:-1]):
        return "person"
    entry = shipped_lexicon().find(lemma, "n")
    return _SORTS.get(entry.lexicographer_file, "thing") if entry else "thing"
