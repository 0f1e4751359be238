"""Count the people in phrases such as "a woman and her two sons".

They are read word by word, since parsers go wrong in headlines and in lists of casualties.
"""

from itertools import takewhile
from typing import NamedTuple

from ..words.flat import FlatDoc
from . import cues, units
from .figures import Figure
from .persons import CASUALTY_WORDS, is_modifier, number_of_person, person_noun

_TRANSITIVE = cues.KILLING | cues.INJURING | cues.ASSAULTING
_LONGEST_LIST = 24


class Victims(NamedTuple):
    first: int
    last: int
    number: float
    qualifier: str | None = None
    # Whether a numeral gives the number, and not "a" or "the".
    is_counted: bool = False


class VictimReader:
    def __init__(self, doc: FlatDoc, figures: list[Figure]) -> None:
        self._doc = doc
        self._figure_at = {figure.first: figure for figure in figures}

    def starting_at(self, first: int) -> Victims | None:
        """Return the people that are listed from this word on, if all of them can be counted."""
        parts = self._parts(first)
        # In "killed 14 and 30 were hurt", the last phrase is the next clause's.
        if parts and self._opens_clause(parts[-1].last + 1):
            parts.pop()
        elif parts and self._goes_on(parts[-1].last):
            return None
        if self._is_apposition(parts):
            parts = parts[:1]
        return _sum(parts)

    def ending_at(self, last: int) -> Victims | None:
        """Return the people that are listed up to this word."""
        doc = self._doc
        for first in reversed(doc.before(last + 1, _LONGEST_LIST)):
            parts = self._parts(first, last) if self._may_open(first) else []
            # In "killed 14 and 30 were hurt", the first phrase is the last clause's.
            has_object = len(parts) > 1 and doc[first - 1].lower in _TRANSITIVE
            if parts and parts[-1].last == last and not has_object:
                is_whole = not (self._is_apposition(parts) or self._ends_list(first, last))
                return _sum(parts) if is_whole else None
        return None

    def _ends_list(self, first: int, last: int) -> bool:
        """Whether these are the last of more: "Ann Lee, 41, and seven others"."""
        doc = self._doc
        if doc[first - 1].lower != "and" or doc[first - 2].lower in CASUALTY_WORDS:
            return False
        other = doc[doc.heads[last]]
        is_joined = doc[last].dep == "conj" and other.pos in ("NOUN", "PROPN", "NUM", "PRON")
        return is_joined and other.dep not in ("dobj", "pobj")

    def named_at(self, last: int) -> Victims | None:
        """Return the one person of "Ann Lee, 41,", whom the age shows to be no firm or bill."""
        doc = self._doc
        if [doc[last - 2].text, doc[last].text] != [",", ","] or not doc[last - 1].text.isdigit():
            return None
        name = list(takewhile(lambda i: doc[i].pos == "PROPN", doc.before(last - 2, 5)))
        if not name or doc[name[-1] - 1].lower == "and" or doc[name[-1] - 1].pos == "ADP":
            return None
        return Victims(name[-1], name[0], 1)

    def _is_apposition(self, parts: list[Victims]) -> bool:
        """A comma alone joins people only in a headline: "Man, teen hurt"."""
        doc = self._doc
        if len(parts) < 2 or doc[parts[-1].first - 1].lower != ",":
            return False
        return any(doc[part.first].lower in (*cues.ONE, "one") for part in parts)

    def _parts(self, first: int, last: int | None = None) -> list[Victims]:
        doc = self._doc
        parts: list[Victims] = []
        limit = min(first + _LONGEST_LIST, len(doc) - 1) if last is None else last
        while first <= limit and (part := self._phrase(first, limit)):
            parts.append(part)
            first = part.last + 1
            if doc[first].lower not in (",", "and", "&"):
                break
            first += 2 if (doc[first].lower, doc[first + 1].lower) == (",", "and") else 1
        return parts

    def _phrase(self, first: int, limit: int) -> Victims | None:
        doc = self._doc
        word = doc[first].lower
        if word == "nobody" or (word == "no" and doc[first + 1].lower in ("one", "people")):
            last = first + (word == "no")
            return None if doc[last + 1].lower == "else" else Victims(first, last, 0, None, True)
        has_determiner = word in cues.ONE or word == "all"
        figure = self._figure_at.get(first) or self._figure_at.get(first + has_determiner)
        if figure and not self._is_age(figure):
            return self._counted(first, figure, limit)
        noun = person_noun(doc, first + has_determiner, limit)
        if noun is None:
            return Victims(first, first, 1) if word == "another" and first == limit else None
        words = {doc[i].lower for i in range(first, noun + 1)}
        is_one = doc[noun].lower == "old" or number_of_person(doc[noun].lower) == "one"
        is_name = doc[noun].pos == "PROPN" and not has_determiner and doc[noun].text.istitle()
        if is_name and noun != doc.sentence(noun).start:
            return None
        return Victims(first, noun, 1) if is_one and not words & cues.OPEN_ENDED else None

    def _counted(self, first: int, figure: Figure, limit: int) -> Victims | None:
        doc = self._doc
        if figure.unit or figure.per or not figure.is_whole:
            return None
        after = figure.last + 1
        if doc[after].lower == "of" and after < limit:
            # "two of them", "two of the five passengers"
            whole = person_noun(doc, after + 1 + (doc[after + 1].lower in cues.ONE), limit)
            if figure.value == 1 and (after + 1 in self._figure_at or after + 2 in self._figure_at):
                # "one of four people hurt" says four, and "one of four people died" one.
                return None
            last = after + 1 if doc[after + 1].lower in ("them", "whom", "those") else whole
        elif after > limit or not is_modifier(doc, after):
            last = figure.last
        else:
            last = after if doc[after].lower == "more" else None
            last = person_noun(doc, after, limit) or last
        return None if last is None else Victims(first, last, figure.value, figure.qualifier, True)

    def _is_age(self, figure: Figure) -> bool:
        """As in "Man, 24, killed" and "boy 5 hurt" have no count."""
        doc = self._doc
        before = figure.first - 1 - (doc[figure.first - 1].lower == ",")
        is_bare = not is_modifier(doc, figure.last + 1) and doc[figure.last].text.isdigit()
        is_after_person = doc[before].pos in ("NOUN", "PROPN") and (
            number_of_person(doc[before].lower) or doc[figure.last + 1].lower == ","
        )
        return bool(is_bare and is_after_person and doc[before].lower not in CASUALTY_WORDS)

    def _may_open(self, first: int) -> bool:
        """Whether a subject can begin here, and not just a part of one."""
        doc = self._doc
        before = doc[first - 1]
        if first == doc.sentence(first).start or before.lower in ("after", "as", "with", "before"):
            return True
        if before.lower in ("and", ",", "&"):
            # "Several soldiers and a child" cannot be counted.
            previous = doc[first - 2]
            is_person = number_of_person(previous.lower) or previous.dep in ("nsubj", "nsubjpass")
            is_object = previous.dep == "dobj" or previous.lower in CASUALTY_WORDS
            is_object |= before.lower == "," and previous.dep == "pobj"
            return bool(is_object or not is_person)
        if before.lower in units.DAYS or before.lower in ("leaves", "left", "leave", "leaving"):
            return True
        if doc[first].lower in ("a", "an") and before.pos in ("NOUN", "PROPN"):
            return True
        is_inside = before.pos in ("ADP", "DET", "PRON", "SYM", "PART") or before.lower == "or"
        return not (is_inside or is_modifier(doc, first - 1)) or before.lower == "that"

    def _opens_clause(self, i: int) -> bool:
        doc = self._doc
        while doc[i].pos == "ADV":
            i += 1
        return doc[i].lower in cues.AUXILIARIES or doc[i].lower in CASUALTY_WORDS

    def _goes_on(self, last: int) -> bool:
        """Whether more people follow: "five in a bus and two drivers", "a man and his family"."""
        doc = self._doc
        for i in doc.after(last, 12):
            if doc[i].pos in ("VERB", "AUX", "SCONJ") or doc[i].lower in CASUALTY_WORDS:
                return False
            if doc[i].lower in ("and", "or"):
                rest = [j for j in doc.after(i, 5) if doc[j].pos in ("VERB", "AUX")]
                people = any(number_of_person(doc[j].lower) for j in doc.after(i, 4))
                more = people or i + 1 in self._figure_at or i == last + 1
                return more and not rest and doc[i + 1].lower not in CASUALTY_WORDS
        return False


def _sum(parts: list[Victims]) -> Victims | None:
    qualifiers = {part.qualifier for part in parts} - {None}
    if not parts or len(qualifiers) > 1:
        return None
    return Victims(
        parts[0].first,
        parts[-1].last,
        sum(part.number for part in parts),
        next(iter(qualifiers), None),
        len(parts) > 1 or parts[0].is_counted,
    )
