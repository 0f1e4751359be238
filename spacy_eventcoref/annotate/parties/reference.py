"""What a phrase refers to: a name, an earlier entity, or something new without a name."""

from functools import cached_property

from ...facts import PartyKind
from . import nouns
from .descriptions import Descriptions
from .entities import Entity, labels_of
from .identity import party_id
from .names import Name
from .phrases import is_plural, of_phrase, short_phrase, wording
from .pronouns import PRONOUNS, antecedents
from .tree import SUBJECTS, Word

_KINDS: dict[str, PartyKind] = {
    "person": "person",
    "organisation": "organisation",
    "place": "place",
}
_SOMEONE = ("someone", "somebody")
_NAMING = ("identify", "name")


class References:
    """The entities of a document's phrases, which are found in text order."""

    def __init__(
        self,
        sentences: list[list[Word]],
        names: dict[Word, Name],
        entities: dict[Word, Entity],
        headlines: set[int],
        digest: str,
    ) -> None:
        self.sentences = sentences
        self.names = names
        self._headlines = headlines
        self._digest = digest
        self._found: dict[Word, list[Entity]] = {w: [entity] for w, entity in entities.items()}
        self.descriptions = Descriptions(self)
        # Each step back then finds its answer ready, however long the chain is.
        for sentence in sentences:
            for word in sentence:
                if word.is_name or word.plain in PRONOUNS or word.sort in _KINDS:
                    self.descriptions.note(word)

    def of(self, word: Word) -> list[Entity]:
        """Return what a phrase's head stands for: one entity, none, or several for "they"."""
        if word not in self._found:
            self._found[word] = []
            self._found[word] = self._find(word)
        return self._found[word]

    def one(self, word: Word | None) -> Entity | None:
        """Return the one entity that a word stands for."""
        found = self.of(word) if word else ()
        return found[0] if len(found) == 1 else None

    @cached_property
    def principal(self) -> Word | None:
        """The name that opens the text, unless it is no firm's or another firm acts in the text."""
        openers = (word for words in self.sentences[:2] for word in words[:2] if word.is_name)
        first = next(openers, None)
        entity = self.one(first)
        if entity is None or not (entity.is_firm or entity.kind is None):
            return None
        others = (self.one(word) for word in self.names if word.dep in SUBJECTS)
        has_rival = any(e and e is not entity and (e.is_firm or e.is_country) for e in others)
        return None if has_rival else first

    def naming_word(self, word: Word) -> Word | None:
        """Return the name that a noun has beside it: "its unit, Baltic Ltd", "the Baltic unit"."""
        if word in self.names:
            return word
        head = word.head
        is_agent = word.sort in ("person", "organisation")
        if is_agent and word.dep == "appos" and head and head.is_name and head.sort != "place":
            return head if word.child("det") and _agree(word, self._found[head][0]) else None
        for child in word.children:
            entity = self._found[child][0] if child in self.names else None
            if entity is None or entity.kind == "place":
                continue
            is_next = is_agent and child is word.after
            if (child.dep == "appos" or is_next) and _agree(word, entity):
                return child
            is_unit = word.lemma in ("subsidiary", "unit", "affiliate", "group", "consortium")
            is_before = child.after is word or (
                entity.is_firm and child.dep in ("compound", "nmod")
            )
            if is_unit and is_before and not entity.is_country and word.tag == "NN":
                is_set_apart = word.child("poss", "det") or of_phrase(word) or word.lemma == "group"
                if is_set_apart and not any(c.plain in ("a", "an") for c in word.children):
                    return child
        return None

    def _find(self, word: Word) -> list[Entity]:
        if word.plain in PRONOUNS and word.tag.startswith("PRP"):
            return antecedents(word, self)
        if name := self.naming_word(word) or self._identified_as(word):
            self._found[name][0].labels.update(labels_of(word))
            return self._found[name]
        sort = word.sort
        if not word.is_noun or sort == "amount":
            inner = of_phrase(word)
            if not (inner and inner.sort == "person") and not (
                sort == "person" and "-" in word.text
            ):
                return []
            sort = "person"
        if word.plain in _SOMEONE:
            sort = "person"
        if (
            sort == "time"
            or (word.lemma in nouns.EMPTY and word.sort != "amount" and not _is_counted(word))
            or not word.text[-1].isalnum()
        ):
            return []
        if len(word.text) == 1:
            return []
        if not word.text[0].isalnum() or any(child.plain == "no" for child in word.children):
            return []
        if word.lemma in nouns.ORGANS:
            sort = "organisation"
        if sort in _KINDS and (known := self.descriptions.resolve(word)):
            return [known]
        name_text = wording(short_phrase(word), word.sentence in self._headlines)
        # Two mentions of "a man" may be two men.
        is_alike = sort != "person" or (is_plural(word) and not word.child("nummod"))
        entity = Entity(
            name_text,
            party_id(self._digest, name_text.lower() if is_alike else str(word.start)),
            _KINDS.get(sort, "thing"),
            is_named=False,
            is_plural=is_plural(word),
            noun=word,
        )
        if sort in _KINDS:
            entity.labels.update(labels_of(word))
        return [entity]

    def _identified_as(self, word: Word) -> Word | None:
        """Return the name in "the victim was identified as Ann Lund"."""
        if word.sort != "person" or is_plural(word):
            return None
        for verb in (word.head if word.dep in ("nsubjpass", "dobj") else None, *word.children):
            if verb and verb.lemma in _NAMING and verb.is_verb:
                for _, name in verb.objects(("as",)):
                    if name in self.names:
                        self._found[name][0].kind = "person"
                        return name
        return None


def _is_counted(noun: Word) -> bool:
    """Tell "cholera cases" from "in some cases"."""
    return noun.plain == "cases" and noun.child("compound") is not None


def _agree(noun: Word, entity: Entity) -> bool:
    if is_plural(noun) or noun.sort in ("time", "amount", "act") or not noun.is_noun:
        return False
    if noun.sort == "person":
        return entity.kind != "organisation"
    return noun.sort == "organisation" or entity.kind != "person"
