"""Where a name begins and ends, with the small words inside it: "of", "and", "de"."""

from collections.abc import Iterator
from itertools import dropwhile

from ..evidence.names import places_of
from ..words.lexicon import shipped_lexicon
from .countries import country_of
from .nouns import BODIES, LEGAL_FORMS, NAME_PARTICLES, SITES, TITLES, TRADES, UNITS
from .spelling import Body, is_common, is_name_in_headline, is_name_word
from .tree import Word, onwards, text_of

_BEFORE_OF = BODIES | {"bank", "house", "republic", "state", "city", "gulf", "district", "museum"}
_COMPLETE = BODIES | SITES | {"bank"}
_LONGEST = 14


def find_runs(sentence: list[Word], body: Body | None) -> Iterator[list[Word]]:
    """Yield the runs of words that hold names. `body` is given for a sentence in capitals."""
    if body is None:
        marks = [word.text != word.plain and is_name_word(word) for word in sentence]
    else:
        marks = [is_name_in_headline(word, body) for word in sentence]
    size = _length_before_ticker(sentence) or (_firm_length(sentence) if body else 0)
    marks[:size] = [True] * size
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


def _length_before_ticker(sentence: list[Word]) -> int:
    """Return how many words open a sentence before a ticker, whatever their case and tags."""
    texts = [word.text for word in sentence[:9]]
    size = texts.index("<") if "<" in texts else 0
    if texts[size + 2 : size + 3] != [">"] or not texts[size + 1].isupper():
        return 0
    if size == 1 or (size == 2 and texts[1] == "'s"):
        return 1
    # "Norvik marine parts Inc <NVK>", but not "Tarn buys <NVK>" or "Tarn drops Norvik <NVK>"
    tail = list(dropwhile(lambda word: word.text[0].isupper(), sentence[:size]))
    is_tail = all(
        word.plain in LEGAL_FORMS
        or (word.text.islower() and word.tag.startswith(("NN", "JJ")) and word.plain not in UNITS)
        for word in tail
    )
    return size if is_tail and 0 < len(tail) < size else 0


def _firm_length(headline: list[Word]) -> int:
    """Return how many words open a headline in capitals up to "Inc", if none can be its verb."""
    for size, word in enumerate(headline[:5]):
        if size and word.plain in ("corp", "inc", "ltd", "plc"):
            return size
        is_verb = size and shipped_lexicon().find(word.plain, "v") and word.plain[-1] in "sd"
        if is_verb or not (word.text[0].isupper() and word.tag.startswith(("NN", "JJ"))):
            break
    return 0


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
    # "Tarn Banks of Florida Inc"
    if closes and len(right) > 1 and places_of(" ".join(word.plain for word in right[:-1])):
        return last in TRADES or last.removesuffix("s") in TRADES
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
    following = [word.plain for word in onwards(right[-1].after, 2)]
    if not core or (following[:1] == ["'s"] and following[-1] in LEGAL_FORMS):
        return True
    if (left[-1].plain, core[0].plain) in (("bank", "trust"), ("savings", "loan")):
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
