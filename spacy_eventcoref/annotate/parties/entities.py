"""Gather a document's names into entities: short forms, surnames, acronyms and tickers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...facts import PartyKind
from . import nouns
from .countries import country_of, is_nationality
from .identity import Key, key_of, party_id
from .names import Name
from .spelling import is_common
from .tree import AGE, Word, onwards

_SMALL = ("of", "and", "the", "for", "on", "de")
_GENERATIONS = ("jr", "sr", "ii", "iii")
_NO_ALIASES = nouns.BODIES | nouns.TRADES | nouns.SITES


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


def gather(names: dict[Word, Name], digest: str) -> dict[Word, Entity]:
    """Return the entity of each name."""
    groups: dict[Key, list[Word]] = defaultdict(list)
    given: dict[Key, str] = {}
    for word, name in sorted(names.items(), key=lambda item: (item[1].in_headline, item[0].start)):
        key = key_of(name.text)
        # Two entities of the user's may share a name.
        if name.given_id and given.setdefault(key, name.given_id) != name.given_id:
            key = (*key, name.given_id)
        groups[key].append(word)
    entities = {key: _entity(key, words, names, digest) for key, words in groups.items()}
    meant: dict[Key, list[Key]] = defaultdict(list)
    for key, words in groups.items():
        if not names[words[0]].in_headline or len(key) > 1 or names[words[0]].tags:
            for alias in dict.fromkeys(_aliases(key, entities[key], words, names)):
                meant[alias].append(key)
    fuller: dict[Key, Key] = {}
    first_with_id: dict[str, Key] = {}
    for key in sorted(groups, key=lambda key: (names[groups[key][0]].in_headline, -len(key))):
        ids = [names[word].given_id for word in groups[key] if names[word].given_id]
        found = {fuller.get(other, other) for other in meant.get(key, ()) if other != key}
        found = {k for k in found if _may_shorten(entities[key], key, entities[k], k)}
        if ids:
            found = {k for k in found if k not in given}
            if first_with_id.setdefault(entities[key].id, key) != key:
                found = {first_with_id[entities[key].id]}
        if len(found) == 1 and (whole := _fullest(found.pop(), fuller)) != key:
            fuller[key] = whole
            found_names = [names[word] for word in (*groups[key], groups[whole][0])]
            is_bare = not any(name.has_article for name in found_names) and len(whole) < 5
            is_surname = is_bare and key == whole[-1:] and not found_names[0].in_headline
            _absorb(entities[whole], entities[key], is_surname)
            if ids:
                entities[whole].id, given[whole] = entities[key].id, entities[key].id
    return {word: entities[_fullest(key, fuller)] for key in groups for word in groups[key]}


def _fullest(key: Key, fuller: dict[Key, Key]) -> Key:
    while key in fuller:
        key = fuller[key]
    return key


def _absorb(whole: Entity, part: Entity, is_surname: bool) -> None:
    whole.labels |= part.labels
    if whole.kind is None:
        whole.kind = "person" if is_surname and part.kind != "organisation" else part.kind
        whole.is_firm = part.is_firm


def _entity(key: Key, words: list[Word], names: dict[Word, Name], digest: str) -> Entity:
    found = [names[word] for word in words]
    fullest = max(found, key=lambda name: (not name.in_headline, len(name.text)))
    entity = Entity(fullest.text, party_id(*key), is_firm=any(name.is_firm for name in found))
    entity.labels = {name.title for name in found if name.title}
    described = [noun for word in words for noun in _descriptions(word)]
    entity.labels.update(label for noun in described for label in labels_of(noun))
    kinds = {name.kind for name in found} | {_kind_by(noun) for noun in described}
    if any(_is_followed_by_who(word) for word in words):
        kinds.add("person")
    order: tuple[PartyKind, ...] = ("person", "organisation", "place")
    entity.kind = next((kind for kind in order if kind in kinds), None)
    if fullest.kind == "organisation":
        entity.kind = "organisation"
    country = country_of(fullest.text)
    if country and not any(name.title for name in found):
        written = [name.text for name in found if not is_nationality(name.text)]
        entity.name = (
            fullest.text if fullest.text in written else max(written, key=len, default=country)
        )
        if fullest.in_headline:
            entity.name = country
        entity.kind, entity.is_country = fullest.kind, True
        entity.labels = set()
    elif entity.kind == "organisation":
        entity.is_firm |= bool(entity.labels & nouns.FIRMS)
        entity.labels.update(word for word in key if word in _NO_ALIASES)
    if not entity.is_firm and not entity.is_country:
        beside = [tag for name in found for tag in name.tags]
        beside += [c.text for word in words for c in word.children if c.dep == "appos"]
        entity.acronym = next((text for text in beside if _is_acronym(text, key)), None)
    if not entity.is_country and all(word in nouns.COMMON_IN_NAMES for word in key):
        entity.id, entity.is_named = party_id(digest, *key), False
    if given := next((name.given_id for name in found if name.given_id), None):
        entity.id, entity.is_named = given, True
    return entity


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


def _aliases(key: Key, entity: Entity, words: list[Word], names: dict[Word, Name]) -> Iterator[Key]:
    for word in words:
        for tag in names[word].tags:
            yield key_of(tag)
            yield key_of(tag.partition(".")[0])
        for child in word.children:
            if child.dep == "appos" and child in names and _is_acronym(child.text, key):
                yield key_of(child.text)
    if len(key) < 2 or entity.is_country or entity.kind == "place":
        return
    if entity.kind != "person":
        yield from (key[:size] for size in range(1, len(key)) if key[size - 1] not in _SMALL)
        spelt = [*key, *entity.name.lower().split()[len(key) :]]
        for parts in (key, spelt, [part for part in key if part not in _SMALL]):
            yield ("".join(part[0] for part in parts),)
    if entity.kind == "organisation":
        if "of" not in key:
            yield from (key[start:] for start in range(1, len(key) - 1))
            if not is_common(key[-1]) or len(key[0]) < 3 or key[-1] in nouns.BODIES:
                yield key[-1:]
    elif "of" not in key:
        bare = key[:-1] if key[-1] in _GENERATIONS else key
        yield from (bare[start:] for start in range(len(bare)))
        yield from ((bare[0], bare[-1]), bare[:1])


def _is_acronym(text: str, key: Key) -> bool:
    """Return whether the text is in capitals, and its letters come in this order in the name."""
    letters = iter(" ".join(key))
    is_spelt = text.isupper() and all(letter in letters for letter in text.lower())
    return is_spelt and len(key) > 1 and 1 < len(text) < 8


def _may_shorten(short: Entity, key: Key, long: Entity, long_key: Key) -> bool:
    """Return whether a name that looks like an alias of another can be one."""
    if short.is_country:
        return False
    if short.kind == "place":
        is_surname = long.kind != "organisation" and key == long_key[-1:]
        return is_surname or (long.is_firm and len(key) == 1)
    if short.kind and long.kind and short.kind != long.kind:
        return False
    # Norvik Corp is not Norvik Finance Ltd.
    last = short.name.rpartition(" ")[2].lower().replace(".", "")
    return last not in nouns.LEGAL_FORMS or key == long_key[-len(key) :]
