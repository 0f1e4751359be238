"""Which words are spelt as names are."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from ..evidence.names import places_of
from ..words.lexicon import shipped_lexicon
from .countries import country_of, is_nationality
from .nouns import CURRENCIES, LEGAL_FORMS, TIMES, words
from .tree import SUBJECTS, Word

_OPEN_TAGS = ("NN", "JJ", "VB", "FW", "RB", "UH", "XX", "ADD")
_PRONOUNS = words("anybody anyone everybody everyone nobody somebody someone")
_QUARTERS = words("east north south west")
_MODIFIER = re.compile(r"-([a-z]+ed|area|born|old|style|wide|made|run|held|built|bound)$")


@lru_cache(maxsize=20_000)
def is_common(plain: str) -> bool:
    """Return whether a word is in the dictionary as something other than a name."""
    lexicon = shipped_lexicon()
    if "-" in plain:
        return all(is_common(part) for part in plain.split("-"))
    if lexicon.find(plain, "v"):
        return True
    return not places_of(plain) and any(lexicon.find(plain, pos) for pos in "na")


def is_headline(sentence: list[Word]) -> bool:
    """Return whether a sentence's capitals say nothing of its names."""
    if any(word.text.islower() and _has_content(word) for word in sentence):
        return False
    return sum(word.text[0].isupper() for word in sentence) > 2


def _has_content(word: Word) -> bool:
    is_plain_noun = word.is_noun and word.text.isalpha() and word.sort != "time"
    return word.is_verb or len(word.text) > (2 if is_plain_noun else 4)


def _is_capitalised(word: Word) -> bool:
    text = word.text
    if text.islower() or not (text[0].isupper() or (text[0].isalnum() and word.tag == "NNP")):
        return False
    if word.plain in ("dlrs", "dlr", "stg", "chapter", "class", "series") or (
        len(text) == 1 and word.before and word.before.plain in ("class", "series")
    ):
        return False
    return word.sort != "time" or word.plain not in TIMES or _is_in_name(word)


def _is_in_name(time: Word) -> bool:
    """Tell "Theresa May", "April Lund" and "Financial Times" from dates."""
    if time.text == "Am":
        return bool(time.before and time.before.tag == "NNP" and time.before.sort != "amount")
    if time.plain not in ("april", "may", "june", "august", "times", "time") or time.tag == "MD":
        return False
    if time.after and time.after.sort == "amount":
        return False
    return any(w and w.tag == "NNP" and w.sort != "time" for w in (time.before, time.after))


def is_name_word(word: Word) -> bool:
    """Return whether a word of an ordinary sentence may be part of a name."""
    if word.plain in _PRONOUNS or (is_nationality(word.plain[:-1]) and word.plain[-1] == "s"):
        return False
    if word.text == "A" and word.before is None and word.after and word.after.text.istitle():
        return False
    # The letters of "S/L" are no names.
    if len(word.plain) == 1 and any(w and w.text == "/" for w in (word.before, word.after)):
        return False
    if word.plain in CURRENCIES and word.before and country_of(word.before.text):
        return False
    if not _is_capitalised(word) or _MODIFIER.search(word.text):
        return False
    if word.after and word.after.text == "<" and word.is_noun:
        return True
    is_in_run = bool(word.after and word.after.text[0].isupper())
    if word.before and word.before.text not in ('"', "\u201c", ":"):
        return word.tag.startswith(("NN", "JJ")) or (is_in_run and word.plain not in ("a", "the"))
    if word.tag.startswith("NNP") or country_of(word.text):
        return is_in_run or word.plain not in ("police", "man", "woman", "teen")
    if not word.tag.startswith(_OPEN_TAGS):
        return False
    if is_in_run and word.after and word.after.sort != "time":
        is_odd = not is_common(word.plain)
        is_apart = country_of(word.after.text) and word.plain not in _QUARTERS
        return (is_odd or word.tag in ("NN", "JJ")) and not is_apart
    return word.tag == "NN" and word.text.isalpha() and not is_common(word.plain)


def is_doubtful(run: list[Word], small: Set[str]) -> bool:
    """Return whether a run is one word that may owe its capital to its place in the sentence.

    `small` has the words that the text writes in lower case.
    """
    word = run[0]
    if len(run) > 1 or word.before or word.text.isupper() or country_of(word.text):
        return False
    if word.after and word.after.text in "<(":
        return False
    is_abbreviated = not any(vowel in word.plain for vowel in "aeiouy") and word.plain.isascii()
    if word.dep not in (*SUBJECTS, "poss") or (word.after and word.after.tag == "NN"):
        return (
            is_abbreviated or is_common(word.plain) or (word.dep != "ROOT" and len(word.text) < 5)
        )
    return is_abbreviated or ((word.tag != "NNP" or word.plain in small) and is_common(word.plain))


class Body(NamedTuple):
    """How a text's ordinary sentences spell, all in lower case."""

    small: Set[str]
    # The words of its names, those that are a name alone, and the neighbours within a name.
    in_names: Set[str]
    alone: Set[str]
    pairs: Set[tuple[str, str]]


def is_name_in_headline(word: Word, body: Body) -> bool:
    """Return whether a word of a sentence in capitals may be part of a name."""
    if not _is_capitalised(word) or not word.tag.startswith(_OPEN_TAGS):
        return False
    if word.plain in body.alone or word.plain in LEGAL_FORMS or country_of(word.text):
        return True
    if word.plain in body.in_names:
        before, after = (other.plain if other else "" for other in (word.before, word.after))
        if (before, word.plain) in body.pairs or (word.plain, after) in body.pairs:
            return True
        # "New York" in the body makes no name of the headline's "New".
        is_adjective = shipped_lexicon().get(word.plain, "a") and word.after and word.after.is_noun
        return not (is_common(word.plain) and (word.plain in body.small or is_adjective))
    # A text that has names in its body would have this one there too.
    is_odd = word.tag == "NNP" and word.sort == "thing" and not is_common(word.plain)
    return is_odd and not body.in_names and word.plain not in body.small
