"""A document's words and names, as its titles quote them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...facts import Party, Quantity, Status
from ..words.flat import FlatDoc
from . import cues
from .spelling import is_abbreviated, spelt_out

_ACRONYM = re.compile(r" \([^()]*\)$")
_ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d(?:s|[/-]\d+)?|\d\d?:\d\d\w*")


class Named(NamedTuple):
    """The words that stand for one party, or for several as "they" does."""

    words: range
    parties: list[Party]

    @property
    def name(self) -> str:
        return " and ".join(name_of(party) for party in self.parties)


def name_of(party: Party) -> str:
    name = _ACRONYM.sub("", party.name)
    return name if party.is_named else _ARTICLE.sub("", name)


class Source:
    """What the titles of one document share."""

    def __init__(
        self,
        doc: FlatDoc,
        statuses: dict[int, Status],
        parties: Iterable[Party],
        quantities: Iterable[Quantity],
    ) -> None:
        self.doc = doc
        self.statuses = statuses
        self.named: dict[int, Named] = {}
        self._abbreviations = {i for i, word in doc.items() if is_abbreviated(word.lower)}
        units = {quantity.unit for quantity in quantities}
        self._has_us_dollars = "USD" in units and "dollars" not in units
        for party in parties:
            words = self.words_of(party.start, party.end)
            is_pronoun = len(words) == 1 and doc[words[0]].tag == "PRP"
            if is_pronoun or (words and party.is_named and not self.is_cut_off(words[0])):
                self._note(words, party)

    def _note(self, words: range, party: Party) -> None:
        known = self.named.get(words[0])
        if known is None:
            self.named |= dict.fromkeys(words, Named(words, [party]))
        elif self.doc[words[0]].lemma in ("they", "their") and all(
            party.id != other.id for other in known.parties
        ):
            known.parties.append(party)

    def words_of(self, start: int, end: int) -> range:
        return range(max(self.doc.word_at(start), 0), self.doc.word_at(end - 1) + 1)

    def quote(self, words: Sequence[int]) -> str:
        """Return words as the text spaces them, and as they are written within a sentence."""
        doc = self.doc
        parts = []
        for n, i in enumerate(words):
            if n and doc.end(words[n - 1]) != doc.starts[i]:
                parts.append(" ")
            parts.append(self._spelling(i))
        text = "".join(parts)
        is_plain = self._abbreviations.isdisjoint(words)
        return text if is_plain else spelt_out(text, self._has_us_dollars)

    def _spelling(self, i: int) -> str:
        word = self.doc[i]
        if word.text.islower() or word.text == "I":
            return word.text
        sentence = self.doc.sentence(i)
        is_first = i == sentence.start or self.doc[i - 1].tag == "``"
        is_common = word.pos != "PROPN" and word.text.istitle()
        if is_first and is_common and (word.pos != "ADJ" or not word.lower.endswith(cues.NATIONAL)):
            return word.lower
        return word.text

    def child(self, i: int, *labels: str) -> int | None:
        for child in self.doc.children[i]:
            if self.doc[child].dep in labels:
                return child
        return None

    def has(self, i: int, *labels: str) -> bool:
        return self.child(i, *labels) is not None

    def first(self, i: int) -> int:
        """Return the first word of a word's phrase."""
        while (children := self.doc.children[i]) and children[0] < i:
            i = children[0]
        return i

    def last(self, i: int) -> int:
        """Return the last word of a word's phrase."""
        while (children := self.doc.children[i]) and children[-1] > i:
            i = children[-1]
        return i

    def is_cut_off(self, i: int) -> bool:
        """Tell whether the parser starts a sentence in the middle of a name."""
        doc = self.doc
        if doc[i - 1].pos != "PROPN" or doc[i].pos != "PROPN" or doc[i - 1].text.isupper():
            return False
        return doc.text[doc.end(i - 1) : doc.starts[i]] == " " and doc.sentence(i).start == i

    def follows_stranded(self, i: int) -> bool:
        """Tell whether a phrase is the object that the parser left a "by" before it without."""
        doc = self.doc
        link = i - 1 - (doc[i - 1].text in ("<", "["))
        return doc[link].dep == "agent" and not self.has(link, "pobj", "pcomp")

    def is_stranded_owner(self, head: int, last: int) -> bool:
        """Tell whether "of Lund and Berg Co's unit" is parsed as of the firm, and not its unit."""
        return self.doc[last + 1].tag == "POS" and self.doc[head].dep in ("dobj", "pobj")

    def is_verb(self, i: int) -> bool:
        return self.doc[i].pos in ("VERB", "AUX")

    def is_alleged(self, i: int) -> bool:
        """Tell whether a word is under "accused", "denied" or an earlier verb's "allegedly"."""
        doc = self.doc
        for above in doc.ancestors(i):
            if doc[i].dep in ("relcl", "appos", "parataxis", *cues.SUBJECTS):
                break
            is_own_clause = doc[i].dep in ("conj", "advcl") and self.has(i, *cues.SUBJECTS)
            if is_own_clause and doc[above].dep != "ccomp":
                break
            is_charge = doc[above].lemma in cues.ALLEGING and doc[i].dep not in ("conj", "advcl")
            if is_charge or doc.has_child(above, ("allegedly",)):
                return True
            i = above
        return False

    def is_in_headline(self, i: int) -> bool:
        """Tell whether a word is in a first sentence that has no article and no figure."""
        words = self.doc.sentence(i)
        return words.start == 0 and not any(
            self.doc[j].lower in cues.ARTICLES or self.doc[j].tag == "CD" for j in words
        )

    def is_ticker(self, i: int) -> bool:
        doc = self.doc
        return doc[i - 1].text == "<" and doc[i + 1].text == ">" and doc[i - 2].text[:1].isupper()

    def is_dash(self, i: int) -> bool:
        is_spaced = self.doc.end(i - 1) < self.doc.starts[i]
        is_arrow = self.doc[i].text == self.doc[i - 1].text == ">"
        return (
            is_arrow
            or self.doc[i].text in ("--", "\u2013", "\u2014")
            or (self.doc[i].text == "-" and is_spaced)
        )

    def is_date(self, i: int) -> bool:
        word = self.doc[i]
        is_day = word.pos == "NUM" and self.doc[i - 1].lower.rstrip(".") in cues.DATES
        return is_day or word.lower.rstrip(".") in cues.DATES or bool(_YEAR.fullmatch(word.lower))

    def is_time(self, i: int) -> bool:
        """Tell whether a phrase names a date or a period."""
        lemma = self.doc[i].lemma
        if lemma in cues.TIME_PARTS:
            return any(self.is_date(j) or self.doc[j].lemma in cues.PERIODS for j in self._near(i))
        return self.is_date(i) or lemma in cues.PERIODS

    def _near(self, i: int) -> range:
        return range(i - 1, min(self.last(i), i + 4) + 1)
