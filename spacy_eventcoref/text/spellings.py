"""How English words are usually cased: word lists, and the table of `build_spellings.py`."""

from functools import cache
from pathlib import Path

from ..io.tables import DATA, read_table

FORMAT = 1
_ENDINGS = (
    *(("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")),
    *(("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")),
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Styles of title case differ in which of these they leave in lower case.
FUNCTION_WORDS = _words(
    "a about after against amid an and are as at be before between but by during for from had has "
    "have he her his if in into is it its near no nor not of off on onto or out over per she than "
    "that the their they this to under until up versus via vs was we were while will with without"
)
COMPANY_SUFFIXES = _words("ag co corp corporation gmbh inc llc lp ltd nv plc sa")
# A full stop after these ends no sentence.
ABBREVIATIONS = COMPANY_SUFFIXES | _words(
    "apr aug ave blvd bros calif capt col dec dept dr feb fla ft gen gov jan jr lt mr mrs ms mt no "
    "nov oct prof rep rev sen sept sgt sr st vs"
)
# "May" and "March" are months after these, and before a number.
BEFORE_MONTHS = _words("by early end for from in last late mid next of on since through until")


class Spellings:
    """Every look-up takes words in lower case."""

    def __init__(self, path: Path) -> None:
        table = read_table(path, FORMAT)
        self._common, self._verbs = _words(table["common"]), _words(table["verbs"])
        self._names = {name.lower(): name for name in table["names"].split()}
        self._pairs = frozenset(table["pairs"].splitlines())

    def usual(self, word: str) -> str | None:
        """Return the word as it is written within a sentence, or None if it is unknown."""
        return self._names.get(word) or (word if _has_form(self._common, word) else None)

    def is_verb(self, word: str) -> bool:
        """Return whether the word is a form of one that is more often a verb than not."""
        return _has_form(self._verbs, word)

    def is_name(self, first: str, second: str) -> bool:
        """Return whether two words in a row are part of a name, as "new" and "york" are."""
        return f"{first} {second}" in self._pairs


def _has_form(bases: frozenset[str], word: str) -> bool:
    stems = (word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))
    return word in bases or any(len(stem) > 2 and stem in bases for stem in stems)


@cache
def shipped_spellings() -> Spellings:
    return Spellings(DATA / "spellings.msgpack.gz")
