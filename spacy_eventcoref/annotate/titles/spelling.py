"""The forms of words that a title needs and its text may lack."""

import re
from functools import lru_cache

from . import cues

_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(cues.ABBREVIATIONS)}|Qtly|Qtrly|Div|Shr|Revs)\b")
_PERCENT = re.compile(r"(?<=\d) pct\b")
_DOLLARS = re.compile(r"(?<![\w$./-])(\d[\d,.]*(?: (?:mln|million|billion|trillion))?) dlrs?\b")
_RANGE = re.compile(r"\d (?:to|and|or) \d[\d,.]*(?: \w+)? dlr")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def present(lemma: str, is_plural: bool) -> str:
    """Return a verb's present tense."""
    if lemma == "be":
        return "are" if is_plural else "is"
    if is_plural:
        return lemma
    if lemma == "have":
        return "has"
    if re.search(r"[^aeiou]y$", lemma):
        return f"{lemma[:-1]}ies"
    return f"{lemma}es" if re.search(r"(?:[sxz]|[cs]h|[^o]o)$", lemma) else f"{lemma}s"


def gerund(lemma: str) -> str:
    if lemma.endswith("ie"):
        return f"{lemma[:-2]}ying"
    if re.search(r".[^eoy]e$", lemma):
        return f"{lemma[:-1]}ing"
    is_doubling = lemma in cues.DOUBLING or _ONE_SHORT_SYLLABLE.fullmatch(lemma)
    return f"{lemma}{lemma[-1]}ing" if is_doubling else f"{lemma}ing"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") and not name.endswith("ss") else f"{name}'s"


@lru_cache(maxsize=20_000)
def is_abbreviated(word: str) -> bool:
    return bool(_ABBREVIATION.search(word))


def spelt_out(text: str, has_us_dollars: bool) -> str:
    """Return a text without the abbreviations of news wires."""
    if has_us_dollars and "dlr" in text and not _RANGE.search(text):
        text = _DOLLARS.sub(r"$\1", text)
    text = _PERCENT.sub("%", text)
    return _ABBREVIATION.sub(lambda match: cues.ABBREVIATIONS[match[0].lower()], text)
