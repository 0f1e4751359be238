"""How many were killed, injured or missing, and what the sentence says caused it."""

from collections.abc import Iterator

from ...facts import Quantity
from ..words.flat import FlatDoc, word_set
from . import cues, units
from .causes import causes_of
from .figures import Figure
from .persons import CASUALTY_WORDS
from .victims import VictimReader, Victims

_OTHER_CUES = word_set("toll number lives gunned")
_CUES = CASUALTY_WORDS | cues.ASSAULTING | cues.CASUALTY_NOUNS.keys() | _OTHER_CUES
_NOT_OBJECTS = units.DAYS | word_set(
    "in at on by after as when during near while last early late this and over outside inside"
)
_HEDGES = word_set("not n't never nearly almost if would could might may will can")


def read_casualties(doc: FlatDoc, figures: list[Figure]) -> Iterator[tuple[int, Quantity]]:
    """Yield each count with a word that it belongs to."""
    cue_words = [i for i, word in enumerate(doc.words) if word.lower in _CUES]
    if not cue_words:
        return
    reader = _Reader(doc, figures)
    most: dict[str, float] = {}
    for i in cue_words:
        kind, owners = _kind(doc, i)
        victims = reader.victims(i, owners[-1]) if kind else None
        if kind is None or victims is None:
            continue
        # "The driver died at the scene" is no new toll once the text has said that five died.
        if not (victims.is_counted and victims.number) and most.get(kind, 0) > victims.number:
            continue
        most[kind] = max(most.get(kind, 0), victims.number)
        start, end = reader.offsets(victims)
        quantity = Quantity(kind, victims.number, "people", victims.qualifier, start=start, end=end)
        for owner in {*owners, *causes_of(doc, i)}:
            yield owner, quantity


def _kind(doc: FlatDoc, i: int) -> tuple[str | None, list[int]]:
    """Return what the word says befell people, and the words that say so together."""
    word, following = doc[i].lower, [doc[j].lower for j in doc.after(i, 2)]
    is_fatal = doc[i - 1].lower in ("fatally", "mortally", "fatal")
    if word in cues.ASSAULTING or word == "gunned":
        if following[:1] == ["dead"] or (word, following[:1]) == ("gunned", ["down"]):
            return "killed", [i, i + 1]
        if following == ["to", "death"]:
            return "killed", [i, i + 2]
        return "killed" if is_fatal else None, [i]
    if word == "toll":
        is_of_deaths = doc[i - 1].lower == "death"
        return "killed" if is_of_deaths else None, [i - 1, i]
    if word == "number":
        # "the number of people killed rose to 27"
        said = [
            j for j in doc.after(i, 4) if doc[j].lower in ("killed", "dead", "deaths", "injured")
        ]
        is_toll = following[:1] == ["of"] and doc[i - 1].lower == "the" and said
        return (_kind(doc, said[0])[0], said[:1]) if is_toll else (None, [i])
    if word == "lives":
        return "killed", [doc.heads[i], i]
    if word == "dead" and doc[i - 1].lower in cues.ASSAULTING:
        return None, [i]
    if word in cues.INJURING:
        return "killed" if is_fatal else "injured", [i]
    return cues.STATES.get(word) or cues.CASUALTY_NOUNS.get(word) or "killed", [i]


class _Reader:
    def __init__(self, doc: FlatDoc, figures: list[Figure]) -> None:
        self._doc = doc
        self._people = VictimReader(doc, figures)
        self._figure_at = {figure.first: figure for figure in figures}
        self._figure_until = {figure.last: figure for figure in figures}

    def offsets(self, victims: Victims) -> tuple[int, int]:
        """Return those of the number where it alone is the value, and else the whole phrase's."""
        figure = self._figure_at.get(victims.first)
        if figure and figure.value == victims.number:
            return figure.start, figure.end
        return self._doc.starts[victims.first], self._doc.end(victims.last)

    def victims(self, i: int, last: int) -> Victims | None:
        doc = self._doc
        word = doc[i].lower
        if word in ("toll", "number"):
            return self._toll(i)
        if word == "lives" or word in cues.CASUALTY_NOUNS:
            return self._of_noun(i)
        if any(doc[j].lower in _HEDGES for j in doc.before(i, 3)) or doc[i - 1].lower == "to":
            return None
        if word in cues.DYING or word in cues.STATES:
            return self._subject(i)
        if doc[i + 1].lower == "of" and word.endswith(("ing", "murder", "murders")):
            return self._people.starting_at(i + 2)
        if doc[i - 1].pos == "DET" or doc[i].dep == "compound":
            return None
        before = self._before_links(i)
        is_passive = any(
            doc[j].lower in ("was", "were", "been", "is", "are") for j in range(before, i)
        )
        is_participle = word.endswith(("ed", "slain", "hurt", "shot", "beaten", "struck", "hit"))
        has_object = doc[last + 1].pos in ("DET", "NOUN", "PROPN", "PRON", "NUM", "ADJ")
        has_object &= doc[last + 1].lower not in _NOT_OBJECTS and last + 1 in doc.sentence(i)
        if is_participle and (is_passive or not (has_object or self._has_count(last + 1))):
            return self._subject(i)
        is_noun = word in ("wound", "wounds", "murder", "murders") and doc[i].pos != "VERB"
        return None if is_noun else self._people.starting_at(last + 1)

    def _has_count(self, i: int) -> bool:
        return i in self._figure_at and self._people.starting_at(i) is not None

    def _before_links(self, i: int) -> int:
        """Return the word before "were also shot and" in "two were also shot and killed"."""
        doc = self._doc
        for j in doc.before(i, 9):
            word = doc[j].lower
            is_assault = word in cues.ASSAULTING and doc[j + 1].lower in ("and", ",")
            is_joint = word in ("and", ",") and doc[j - 1].lower in cues.ASSAULTING
            is_adverb = word.endswith("ly") and doc[j].pos != "NOUN" and word != "family"
            if not (word in cues.LINKS or is_adverb or is_assault or is_joint):
                return j
        return i

    def _subject(self, i: int) -> Victims | None:
        doc = self._doc
        before = self._before_links(i)
        if doc[before].lower in ("who", "that"):
            before -= 1
        if any(doc[j].lower in ("neither", "nor") for j in doc.before(i, 12)):
            return None
        if victims := self._people.ending_at(before) or self._people.named_at(before):
            return victims
        # Words stand between the subject and its verb: "Two men in the car, both 19, were hurt".
        verb = doc.heads[i] if doc[i].dep in ("acomp", "oprd") else i
        subject = next(doc.dependents(verb, "nsubj", "nsubjpass"), None)
        if subject is None or subject >= before or doc[subject].lower in ("nobody", "one"):
            return None
        if any(doc[j].lower == "and" for j in range(subject, min(before, subject + 40))):
            return None
        return self._people.ending_at(subject)

    def _of_noun(self, i: int) -> Victims | None:
        doc = self._doc
        word = doc[i].lower
        if word in ("death", "deaths") and doc[i + 1].lower == "of":
            return self._people.starting_at(i + 2)
        before = i - 1 - (doc[i - 1].lower in ("confirmed", "reported"))
        if doc[before].lower == "no" and word in ("injuries", "deaths", "fatalities"):
            return Victims(before, before, 0, None, True)
        figure = self._figure_until.get(before)
        if figure is None or not _is_count(figure) or doc[i].dep == "compound":
            return None
        if word == "lives" and doc[figure.first - 1].lemma not in ("claim", "cost", "take"):
            return None
        return Victims(figure.first, figure.last, figure.value, figure.qualifier, True)

    def _toll(self, i: int) -> Victims | None:
        doc = self._doc
        for j in doc.after(i, 25):
            if doc[j].lower in _HEDGES or doc[j].lower in cues.CLAUSE_BREAKS:
                return None
            figure = self._figure_at.get(j)
            says_level = doc[j - 1].lower in ("to", "at", "of", "is", "was", "now")
            says_level |= doc[j - 1].lemma in ("reach", "hit", "top", "pass", "exceed", "surpass")
            if figure and says_level and _is_count(figure):
                is_above = doc[j - 1].lemma in ("top", "pass", "exceed", "surpass")
                qualifier = "at least" if is_above else figure.qualifier
                return Victims(j, figure.last, figure.value, qualifier, True)
        return None


def _is_count(figure: Figure) -> bool:
    return figure.unit is None and figure.per is None and figure.is_whole
