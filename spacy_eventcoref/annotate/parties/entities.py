"""An entity, and what the occurrences of one name say of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...facts import PartyKind
from . import nouns
from .countries import country_of, is_nationality
from .identity import Key, is_acronym, party_id
from .names import Name
from .tree import AGE, Word, onwards

_KINDS: tuple[PartyKind, ...] = ("person", "organisation", "place")
_DESCRIBING = nouns.BODIES | nouns.TRADES


@dataclass(slots=True, eq=False)
class Entity:
    """Someone or something in a document. `labels` are the nouns and ages that describe it."""

    name: str
    id: str
    kind: PartyKind | None = None
    is_named: bool = True
    is_firm: bool = False
    is_country: bool = False
    is_plural: bool = False
    labels: set[str] = field(default_factory=set)
    acronym: str | None = None
    # The noun that brought in an entity without a name.
    noun: Word | None = None

    @property
    def gender(self) -> str | None:
        is_male, is_female = bool(self.labels & nouns.MALE), bool(self.labels & nouns.FEMALE)
        return None if is_male == is_female else "male" if is_male else "female"

    @property
    def is_agent(self) -> bool:
        """Whether it can act or own: no thing, and no place but a country."""
        return self.is_country or self.kind not in ("place", "thing")


def named_entity(key: Key, occurrences: dict[Word, Name], digest: str) -> Entity:
    """Return the entity of the names that have this key."""
    names = occurrences.values()
    fullest = max(names, key=lambda name: (not name.in_headline, len(name.text)))
    entity = Entity(fullest.text, party_id(*key), fullest.kind)
    country = country_of(fullest.text)
    if country and not any(name.title for name in names):
        written = [n.text for n in names if not (n.in_headline or is_nationality(n.text))]
        entity.name, entity.is_country = max(written, key=len, default=country), True
    else:
        _describe(entity, key, occurrences)
        if all(word in nouns.COMMON_IN_NAMES for word in key):
            entity.id, entity.is_named = party_id(digest, *key), False
    if given := next((name.given_id for name in names if name.given_id), None):
        entity.id, entity.is_named = given, True
    return entity


def _describe(entity: Entity, key: Key, occurrences: dict[Word, Name]) -> None:
    names = occurrences.values()
    described = [noun for word in occurrences for noun in _descriptions(word)]
    entity.labels = {name.title for name in names if name.title}
    entity.labels.update(label for noun in described for label in labels_of(noun))
    entity.is_firm = any(name.is_firm for name in names)
    if not entity.is_firm:
        tags = (tag for name in names for tag in name.tags)
        entity.acronym = next((tag for tag in tags if is_acronym(tag, key)), None)
    kinds = {name.kind for name in names} | {_kind_by(noun) for noun in described}
    if any(map(_is_followed_by_who, occurrences)):
        kinds.add("person")
    if entity.kind != "organisation":
        entity.kind = next((kind for kind in _KINDS if kind in kinds), None)
    if entity.kind == "organisation":
        entity.is_firm |= bool(entity.labels & nouns.FIRMS)
        entity.labels.update(word for word in key if word in _DESCRIBING)


def _descriptions(word: Word) -> Iterator[Word]:
    """Yield the nouns and ages that stand beside a name and say what it is."""
    for child in word.children:
        is_before = child.dep in ("compound", "nmod", "amod") and child.after is word
        is_after = child.dep in ("appos", "amod") and child.start > word.start
        if not child.is_name and (is_before or (is_after and child.tag != "NNS")):
            yield child
    head = word.head
    if head and word.dep == "appos" and head.tag == "NN":
        yield head


def _is_followed_by_who(word: Word) -> bool:
    return word.dep != "pobj" and [w.plain for w in onwards(word.after, 2)] == [",", "who"]


def _is_age(word: Word) -> bool:
    is_set_off = bool(word.before and word.before.text == "," and word.after)
    return is_set_off and word.text.isdigit() and len(word.text) < 3 and word.dep != "nummod"


def _kind_by(noun: Word) -> PartyKind | None:
    if noun.sort == "organisation" or noun.lemma in nouns.ORGANS:
        return "organisation"
    return "person" if noun.sort == "person" or _is_age(noun) else None


def labels_of(noun: Word) -> Iterator[str]:
    """Yield a noun's lemma, and the age that it gives."""
    for word in (noun, *noun.children):
        if "old" in word.plain and (age := AGE.fullmatch(word.plain)):
            yield "age " + age[1]
        elif _is_age(word):
            yield "age " + word.text
        elif word is noun:
            yield noun.lemma
