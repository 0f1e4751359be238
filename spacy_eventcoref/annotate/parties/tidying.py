"""Mend a parse before it is read: hyphenated words become one, and datelines go."""

import re
from bisect import insort
from collections.abc import Container, Iterable

from .tree import AGE, SUBJECTS, Word, ancestors, join, onwards, text_of

_DASHES = frozenset({"-", "--", "\u2013", "\u2014"})
_DATELINE = re.compile(r"[A-Z][A-Z.]{2,}[^a-z,(]*(,[^,(]{1,20}){0,2}(\(.*\))?|[A-Z].*\(.*\)")
_LONGEST_DATELINE = 12
_AUXILIARIES = ("aux", "auxpass")


def join_hyphenated(words: list[Word], kept: Container[Word]) -> None:
    """Make one word of "Miami-based" and of "19-year-old", unless a part is to be kept."""
    for hyphen in words:
        if hyphen.text != "-" or hyphen.joined_to or not hyphen.before:
            continue
        parts = [hyphen.before]
        while (pair := onwards(parts[-1].after, 2)) and _is_hyphenated(parts[-1], pair):
            parts += pair
        if any(part in kept for part in parts):
            continue
        last, is_prefixed = parts[-1], parts[0].plain in ("re", "co", "pre", "de", "un")
        word = join(parts)
        if is_prefixed:
            word.retag(last.tag, last.lemma)
        if AGE.fullmatch(word.text):
            word.sort, word.lemma = "person", word.plain
        elif word.text[0].isalpha() and word.is_noun:
            word.sort = last.sort


def _is_hyphenated(word: Word, pair: list[Word]) -> bool:
    return (
        len(pair) == 2
        and pair[0].text == "-"
        and (word.end, pair[0].end) == (pair[0].start, pair[1].start)
        and word.text[0].isalnum()
        and pair[1].text[0].isalnum()
    )


def mend_subjects(names: Iterable[Word]) -> None:
    """Mend "said it and Tarn agreed" and "a unit of Tarn agreed", with Tarn as the subject."""
    for name in names:
        verb, link = name.head, name.before
        if name.dep not in SUBJECTS or verb is None or link is None:
            continue
        if link.plain == "and" and (it := link.before) and (it.plain, it.dep) == ("it", "dobj"):
            if verb is not it and it not in ancestors(verb):
                hang(it, verb, name.dep)
                hang(name, it, "conj")
        elif link.plain == "of" and not link.children and link.head in {*verb.children} - {name}:
            hang(name, link, "pobj")
        elif link.dep == "agent" and not (link.child("pobj", "pcomp") or name in ancestors(link)):
            # "Norvik, which is owned by Tarn, said"
            hang(name, link, "pobj")


def mend_cut_off(sentence: list[Word]) -> None:
    """Give a line's verb its subject, which the parser hung on the headline before it."""
    tops = [word for word in sentence if word.head is None]
    if len(tops) < 2:
        return
    verb = next((w for w in tops if w.tag in ("VBD", "VBZ", "VBP") or w.child(*_AUXILIARIES)), None)
    if verb is None or verb.child(*SUBJECTS, "expl") or any(c.tag == "TO" for c in verb.children):
        return
    found = [w for w in tops if w.start < verb.start and w.is_noun and w.sort != "time"]
    if len(found) == 1 and found[0].dep != "ROOT":
        hang(found[0], verb, "nsubjpass" if verb.child("auxpass") else "nsubj")


def hang(word: Word, head: Word, dep: str) -> None:
    """Move a word under another in the parse."""
    if word.head:
        word.head.children.remove(word)
    word.head, word.dep = head, dep
    insort(head.children, word, key=lambda child: child.start)


def drop_dateline(first: Word) -> Word:
    """Take a dateline off a sentence, and return the word that then begins it."""
    if not first.text[0].isupper():
        return first
    opening = onwards(first, _LONGEST_DATELINE)
    size = next((n for n, word in enumerate(opening) if n and word.text in _DASHES), 0)
    rest = opening[size].after
    if not size or rest is None or not _is_dateline(opening[:size]):
        return first
    dateline = join(opening[: size + 1])
    # The parser often takes the place for the subject, and the subject for its apposition.
    heir = dateline.child("appos", "conj", "nsubj", "nsubjpass")
    siblings = dateline.head.children if dateline.head else [dateline]
    siblings[siblings.index(dateline) : siblings.index(dateline) + 1] = [heir] if heir else []
    for child in dateline.children:
        child.head = heir
    if heir:
        heir.head, heir.dep = dateline.head, dateline.dep
        heir.children += [child for child in dateline.children if child is not heir]
    dateline.head, dateline.children, dateline.after, rest.before = None, [], None, None
    return rest


def _is_dateline(words: list[Word]) -> bool:
    if any(word.text[0].islower() for word in words):
        return False
    has_region = len(words) > 2 and words[-2].text == ","
    return has_region or bool(_DATELINE.fullmatch(text_of(words)))
