"""Which words of a sentence make up names, by their capitals and the small words between them."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache

from ..evidence.names import places_of
from ..words.lexicon import shipped_lexicon
from .countries import country_of, is_nationality
from .nouns import BODIES, LEGAL_FORMS, NAME_PARTICLES, SITES, TIMES, TITLES, TRADES
from .tree import SUBJECTS, Word, onwards, text_of

_OPEN_TAGS = ("NN", "JJ", "VB", "FW", "RB", "UH", "XX", "ADD")
_MODIFIER = re.compile(r"-([a-z]+ed|area|born|old|style|wide|made|run|held|built|bound)$")
_BEFORE_OF = BODIES | {"bank", "house", "republic", "state", "city", "gulf", "district", "museum"}
_COMPLETE = BODIES | SITES | {"bank"}
_LONGEST = 14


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
    if any(word.text.islower() and (len(word.text) > 4 or word.is_verb) for word in sentence):
        return False
    return sum(word.text[0].isupper() for word in sentence) > 2


def _is_capitalised(word: Word) -> bool:
    text = word.text
    if text.islower() or not (text[0].isupper() or (text[0].isalnum() and word.tag == "NNP")):
        return False
    if word.plain in ("dlrs", "dlr", "stg", "class", "series") or (
        len(text) == 1 and word.before and word.before.plain in ("class", "series")
    ):
        return False
    return word.sort != "time" or word.plain not in TIMES or _is_in_name(word)


def _is_in_name(time: Word) -> bool:
    """Tell "Theresa May", "April Lund" and "Financial Times" from dates."""
    if time.plain not in ("april", "may", "june", "august", "times", "time") or time.tag == "MD":
        return False
    if time.after and time.after.sort == "amount":
        return False
    return any(w and w.tag == "NNP" and w.sort != "time" for w in (time.before, time.after))


def _is_name_word(word: Word) -> bool:
    if is_nationality(word.plain[:-1]) and word.plain[-1] == "s":
        return False
    if not _is_capitalised(word) or _MODIFIER.search(word.text):
        return False
    is_in_run = bool(word.after and word.after.text[0].isupper())
    if word.before and word.before.text not in ('"', "\u201c", ":"):
        return word.tag.startswith(("NN", "JJ")) or (is_in_run and word.plain not in ("a", "the"))
    if word.tag.startswith("NNP") or country_of(word.text):
        return is_in_run or word.plain not in ("police", "man", "woman", "teen")
    if not word.tag.startswith(_OPEN_TAGS):
        return False
    if is_in_run and word.after and word.after.sort != "time":
        is_odd = not is_common(word.plain)
        return (is_odd or word.tag in ("NN", "JJ")) and not country_of(word.after.text)
    return word.tag == "NN" and word.text.isalpha() and not is_common(word.plain)


def is_doubtful(run: list[Word]) -> bool:
    """Return whether a run is one word that may owe its capital to its place in the sentence."""
    word = run[0]
    if len(run) > 1 or word.before or word.text.isupper() or country_of(word.text):
        return False
    if word.after and word.after.text in "<(":
        return False
    is_abbreviated = not any(vowel in word.plain for vowel in "aeiouy") and word.plain.isascii()
    if word.dep not in (*SUBJECTS, "poss"):
        return (
            is_abbreviated or is_common(word.plain) or (word.dep != "ROOT" and len(word.text) < 5)
        )
    return is_abbreviated or (word.tag != "NNP" and is_common(word.plain))


def _is_name_in_headline(word: Word, known: Set[str]) -> bool:
    if not _is_capitalised(word) or not word.tag.startswith(_OPEN_TAGS):
        return False
    if word.plain in known or word.plain in LEGAL_FORMS or country_of(word.text):
        return True
    # A text that has names in its body would have this one there too.
    return not known and word.tag == "NNP" and word.sort == "thing" and not is_common(word.plain)


def find_runs(sentence: list[Word], known: Set[str] | None) -> Iterator[list[Word]]:
    """Yield the runs of words that hold names. In a headline, `known` has the body's name words."""
    if known is None:
        marks = [word.text != word.plain and _is_name_word(word) for word in sentence]
    else:
        marks = [_is_name_in_headline(word, known) for word in sentence]
    done = 0
    for start, is_marked in enumerate(marks):
        if start < done or not (is_marked or sentence[start].text == "<"):
            continue
        words, flags = sentence[start : start + _LONGEST], marks[start : start + _LONGEST]
        if is_marked:
            size = _run_length(words, flags)
            done = start + size
            yield words[:size]
        elif size := _bracketed_length(words):
            done = start + size + 1
            yield words[1:size]


def _bracketed_length(words: list[Word]) -> int:
    size = next((n for n, word in enumerate(words) if word.text == ">"), 0)
    return size if size > 2 and words[1].text[0].isupper() else 0


def _plain_length(words: list[Word], flags: list[bool], start: int) -> int:
    """Return where the capitalised words from `start` end. A legal form ends them."""
    end = start
    while end < len(words) and flags[end]:
        is_closed = end > start and words[end - 1].plain in LEGAL_FORMS and end > 1
        if is_closed and words[end].plain not in LEGAL_FORMS:
            break
        end += 1
    return end


def _run_length(words: list[Word], flags: list[bool]) -> int:
    end = _plain_length(words, flags, 0)
    while end < len(words):
        if words[end].plain in ("co", "corp", "inc", "ltd", "plc"):
            end += 1
            continue
        resumed = end + _link_length(words[end:])
        further = _plain_length(words, flags, resumed)
        right = words[resumed:further]
        if resumed == end or not right or not _is_one(words[:end], words[end].plain, right):
            break
        end = further
    if end < len(words) and words[end].plain == "'s" and _ends_in_possessive(words[end]):
        end += 1
    return end


def _ends_in_possessive(mark: Word) -> bool:
    """Tell "Macy's said" from "Norvik's board"."""
    return mark.tag == "POS" and bool(mark.after and mark.after.tag in ("VBD", "VBZ", "MD"))


def _link_length(words: list[Word]) -> int:
    texts = [word.plain for word in words[:4]]
    if texts[0] == "(" and ")" in texts:
        return texts.index(")") + 1
    if texts[0] in ("of", "for", "on") or texts[0] in NAME_PARTICLES:
        return 2 if texts[1:2] in (["the"], ["la"], ["der"], ["den"]) else 1
    if texts[0] in ('"', "\u201c") and texts[2:3] in (['"'], ["\u201d"]):
        return 3
    return int(texts[0] in ("&", "and", ",", "'s", "'", ".", "/"))


def _is_one(left: list[Word], link: str, right: list[Word]) -> bool:
    """Return whether the words on both sides of a small word are one name."""
    last, ending = left[-1].plain, right[-1].plain
    is_closed, closes = last in LEGAL_FORMS, ending in LEGAL_FORMS
    if link == "&" or link in NAME_PARTICLES or country_of(text_of([*left, *right])):
        return link != "," and not (is_closed and len(left) > 1)
    if link in ('"', "\u201c"):
        return len(left) == len(right) == 1
    if link == "/":
        return closes and not is_closed
    if link == "'":
        return right[0].plain.removesuffix("s") in BODIES or right[-1].plain in BODIES
    if link == ".":
        return len(last) == 1 or last in TITLES
    if link == ",":
        is_partner = len(left) == len(right) == 1 and _precedes_and_co(right[0])
        return right[0].plain in LEGAL_FORMS or right[0].plain in ("jr", "sr") or is_partner
    if link == "(":
        return closes and not is_closed
    if link == "'s":
        if ending in ("office", "department", "hospital", "party", "republic", "union"):
            return len(right) == 1
        is_trade = all(word.plain in TRADES or word.plain in LEGAL_FORMS for word in right)
        is_plain = closes and len(left) == 1 and all(is_common(w.plain) for w in right[:-1])
        return not is_closed and len(left) < 4 and (is_trade or is_plain) and not country_of(last)
    if link == "and":
        return not is_closed and _is_one_with_and(left, right)
    if link == "of" and last in ("secretary", "minister", "chief"):
        return not closes
    if last in _BEFORE_OF:
        if link == "of":
            return all(is_common(word.plain) for word in left) or not country_of(text_of(right))
        return all(is_common(word.plain) for word in right) and not country_of(text_of(right))
    if link != "of" or last in TITLES:
        return False
    if is_closed:
        is_vague = all(word.plain in TRADES for word in left[:-1])
        return (
            is_vague or right[0].plain == "america" or (closes and bool(country_of(right[0].text)))
        )
    return closes and len(left) == 1 and len(right) == 2 and is_common(last)


def _precedes_and_co(word: Word) -> bool:
    return [w.plain for w in onwards(word.after, 2)] in (["and", "co"], ["&", "co"])


def _is_singular(last: Word) -> bool:
    """Return whether "is" or "said it" follows a name."""
    following = [word for word in onwards(last.after, 6) if word.text.islower()]
    if not following or not following[0].is_verb:
        return False
    return following[0].tag == "VBZ" or [word.lemma for word in following[1:2]] in (["it"], ["its"])


def _is_one_with_and(left: list[Word], right: list[Word]) -> bool:
    core = [word for word in right if word.plain not in LEGAL_FORMS]
    if not core:
        return True
    if country_of(text_of(left)) or country_of(text_of(core)) or left[-1].plain in _COMPLETE:
        return False
    if _is_singular(right[-1]) and (len(core) < len(right) or core[-1].plain in BODIES):
        return True
    are_common = is_common(left[-1].plain) and is_common(core[0].plain)
    if len(core) == 1:
        is_within = any(word.plain in ("of", "for") for word in left)
        return len(right) > 1 or core[0].plain in TRADES or (are_common and is_within)
    if len(core) == 2 and core[1].plain in BODIES:
        return are_common
    if left[-1].plain in TRADES and core[0].plain not in TRADES:
        return False
    return are_common and (core[1].plain in TITLES or core[0].plain in TRADES)
