"""What "the company", "the suspect" and "the 34-year-old" stand for."""

from collections import defaultdict
from typing import TYPE_CHECKING

from . import nouns, verbs
from .entities import Entity, labels_of
from .phrases import is_definite, is_plural, of_phrase
from .tree import SUBJECTS, Word

if TYPE_CHECKING:
    from .reference import References

_OTHERS = nouns.words(
    """acquired acquiring another combined first former fourth holding largest merged new next other
    parent previous resulting rival same second surviving target third"""
)
_MOST_RIVALS = 4


class Descriptions:
    """Remembers how the entities so far were described, and which firm the text is about."""

    def __init__(self, references: "References") -> None:
        self._references = references
        self._labelled: dict[str, dict[str, Entity]] = defaultdict(dict)
        self._firm: Entity | None = None
        self._speaker: Entity | None = None
        self._last_named: Entity | None = None

    def note(self, word: Word) -> None:
        """Take in the next word that may stand for someone."""
        if word.dep in ("compound", "amod", "npadvmod") and word.lemma != "company":
            if word in self._references.names and (entity := self._references.one(word)):
                self._firm = self._firm or (entity if entity.is_firm else None)
                self._last_named = entity if entity.is_firm else self._last_named
            return
        if word.dep == "appos" and word not in self._references.names:
            return
        entity = self._references.one(word)
        if entity is None:
            return
        # A headline's "Man" is the lead's "a man", and no rival to him.
        if entity.is_named or word.child("det", "poss", "nummod") or word.sentence:
            for label in entity.labels:
                self._labelled[label][entity.id] = entity
        is_subject = word.dep in SUBJECTS
        is_speaking = is_subject and bool(word.head and word.head.lemma in verbs.SAYING)
        is_brand = entity.is_named and entity.kind is None and " " not in entity.name
        if entity.is_firm or (is_brand and is_subject):
            self._last_named = entity
            if is_subject or self._firm is None:
                self._firm = entity
            if is_speaking:
                self._speaker = entity

    def resolve(self, noun: Word) -> Entity | None:
        """Return the earlier entity that a noun describes, if only one can be meant."""
        is_bare_company = noun.lemma == "company" and noun.dep == "compound"
        if is_bare_company:
            return self._speaker or self._firm
        labels = set(labels_of(noun))
        ages = {label for label in labels if label.startswith("age ")}
        if not (is_definite(noun) or ages) or self._is_restricted(noun):
            return None
        label = min(ages) if ages else noun.lemma
        known = self._labelled.get(label, {})
        if len(known) > _MOST_RIVALS:
            return None
        found = [entity for entity in known.values() if _fits(noun, labels, entity)]
        if noun.lemma in nouns.FIRMS and not is_plural(noun):
            return self._resolve_firm(noun, found)
        return found[0] if len(found) == 1 else None

    def _resolve_firm(self, noun: Word, found: list[Entity]) -> Entity | None:
        if noun.lemma not in ("company", "firm") and len(found) == 1:
            return found[0]
        if noun.lemma in ("bank", "group", "business") and self._firm not in found:
            return None
        if noun.dep == "nsubj" and noun.head and noun.head.lemma in verbs.SAYING:
            return self._speaker or self._firm
        is_plain = self._firm is self._last_named and self._speaker in (None, self._firm)
        return self._firm if is_plain else None

    def _is_restricted(self, noun: Word) -> bool:
        """Return whether a phrase picks out someone by itself: "the other man"."""
        if of_phrase(noun) or (noun.sort == "person" and noun.child("relcl", "acl")):
            return True
        for child in noun.children:
            if child.plain in _OTHERS:
                return True
            # "The prime minister" need not be the minister who was named.
            if noun.lemma in nouns.TITLES and child.dep in ("amod", "compound"):
                return True
            if child.dep == "amod" and child.is_name and noun.lemma not in nouns.FIRMS:
                return True
            if child.dep == "compound" and child in self._references.names:
                entity = self._references.one(child)
                # "The Oslo company" and "the iPhone maker" name no other firm.
                if entity and (entity.kind == "organisation" or noun.lemma not in nouns.FIRMS):
                    return "old" not in " ".join(c.plain for c in noun.children)
        return False


def _fits(noun: Word, labels: set[str], entity: Entity) -> bool:
    if entity.is_plural != is_plural(noun) or noun.sort != entity.kind:
        return False
    gender = "male" if labels & nouns.MALE else "female" if labels & nouns.FEMALE else None
    return None in (gender, entity.gender) or gender == entity.gender
