"""Rules that give a word a type, and how the one for a word is found."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..parties.tree import Word
from .slots import Slots, forms_of


class Sense(NamedTuple):
    """A type, and the word for each grammatical role. Idioms have no type."""

    type: str | None
    roles: Mapping[str, str]


class Rule(NamedTuple):
    """A sense that holds always, or where a slot has one of the fillers."""

    sense: Sense
    slot: str | None = None
    fillers: frozenset[str] = frozenset()


class _Trigger(NamedTuple):
    before: tuple[str, ...]
    after: tuple[str, ...]
    pos: str
    rule: Rule

    @property
    def rank(self) -> tuple[int, bool]:
        return -len(self.before) - len(self.after), self.rule.slot is None


class Rules:
    """Rules by trigger. Longer phrases win, then rules with a condition, then earlier ones."""

    def __init__(self) -> None:
        self._triggers: dict[str, list[_Trigger]] = defaultdict(list)

    def add(self, phrase: tuple[str, ...], rule: Rule, pos: str = "") -> None:
        """Add a rule for a phrase. `pos` is "v" for verbs alone and "n" for nouns alone."""
        for i, word in enumerate(phrase):
            self._triggers[word].append(_Trigger(phrase[:i][::-1], phrase[i + 1 :], pos, rule))

    def find(self, word: Word, slots: Slots) -> Sense | None:
        """Return the sense of the best rule that fits a word."""
        found = [t for form in forms_of(word) for t in self._triggers.get(form, ())]
        pos = "v" if word.is_verb else "n" if word.is_noun else ""
        for trigger in sorted(found, key=lambda trigger: trigger.rank):
            rule = trigger.rule
            if trigger.pos not in ("", pos) or not _is_in_phrase(word, trigger):
                continue
            if rule.slot is None or not rule.fillers.isdisjoint(slots.fillers(word, rule.slot)):
                return rule.sense
        return None


def _is_in_phrase(word: Word, trigger: _Trigger) -> bool:
    if not _match(trigger.before, _neighbours(word, "before")):
        return False
    # "Laid 200 workers off"
    particles = (child for child in word.children if child.dep == "prt")
    return _match(trigger.after, _neighbours(word, "after")) or _match(trigger.after, particles)


def _neighbours(word: Word, side: str) -> Iterator[Word]:
    while word := getattr(word, side):
        if word.text != "-":
            yield word


def _match(wanted: tuple[str, ...], words: Iterator[Word]) -> bool:
    return all((word := next(words, None)) and form in forms_of(word) for form in wanted)
