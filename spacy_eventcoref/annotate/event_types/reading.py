"""Read the type of each mention in a Doc, and name its parties' roles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ...facts import Party
from ..parties.phrases import measured
from ..parties.tree import Word, read_words
from ..predicate import Predicate
from .anaphors import Typed, with_antecedents
from .custom import custom_rules
from .roles import in_words
from .rules import Sense
from .slots import Slots, objects_of
from .table import built_in

_Parties = Mapping[Word, Sequence[Party]]
# The classes of light verbs, and the role that their subject has in their object's event.
_SUBJECT_ROLES = {"DOING": "ARG0", "GETTING": "to", "UNDERGOING": "ARG1"}


class EventTypes:
    """The built-in types, with those of the setting `types` before them."""

    def __init__(self, custom: Mapping[str, Mapping[str, Any]]) -> None:
        self._custom = custom_rules(custom)

    def read(
        self, doc: Doc, predicates: Sequence[Predicate], parties: Sequence[Sequence[Party]]
    ) -> list[Typed]:
        """Return each predicate's type or None, and its parties with their roles in words."""
        if not predicates:
            return []
        words, _ = read_words(doc)
        heads = [words[predicate.head.i] for predicate in predicates]
        by_head = dict(zip(heads, parties, strict=True))
        slots = Slots(words, by_head)
        typed = [self._typed(h, p, slots, by_head) for h, p in zip(heads, parties, strict=True)]
        return list(with_antecedents(heads, typed))

    def _typed(self, word: Word, own: Sequence[Party], slots: Slots, by_head: _Parties) -> Typed:
        if sense := self._sense(word, slots):
            return sense.type, in_words(own, sense.roles, is_noun=word.is_noun)
        if (role := _subject_role(word)) and (objects := objects_of(word)):
            noun = measured(objects[0])
            sense = self._sense(noun, slots) if noun.is_noun else None
            if sense and sense.type:
                shared = _shared(own, role, noun, by_head.get(noun, ()))
                return sense.type, in_words(shared, sense.roles)
        return None, in_words(own, {})

    def _sense(self, word: Word, slots: Slots) -> Sense | None:
        return self._custom.find(word, slots) or built_in().rules.find(word, slots)


def _subject_role(verb: Word) -> str | None:
    """Return the role that a light verb gives its subject, and None for any other word."""
    if not verb.is_verb:
        return None
    particle = verb.child("prt")
    key = f"{verb.lemma}_{particle.plain}" if particle else verb.lemma
    classes = built_in().classes
    return next((role for name, role in _SUBJECT_ROLES.items() if key in classes[name]), None)


def _shared(own: Sequence[Party], role: str, noun: Word, nouns: Sequence[Party]) -> list[Party]:
    """Return the parties of a light verb and its noun as the noun's, without the noun itself."""
    found = {party.id: party for party in nouns}
    for party in own:
        if party.role == "ARG0":
            found[party.id] = replace(party, role=role)
        elif not party.start <= noun.start < party.end:
            found.setdefault(party.id, party)
    return list(found.values())
