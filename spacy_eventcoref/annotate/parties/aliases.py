"""Gather a document's names into entities: short forms, surnames, acronyms and tickers."""

from collections import defaultdict
from collections.abc import Iterator

from . import nouns
from .countries import is_nationality
from .entities import Entity, named_entity
from .identity import Key, key_of
from .names import Name
from .spelling import is_common
from .tree import SUBJECTS, Word

_Occurrences = dict[Word, Name]
_SMALL = ("of", "and", "the", "for", "on", "de")
_GENERATIONS = ("jr", "sr", "ii", "iii")
_CONTRACTIONS = {"intl": "international", "natl": "national"}
# The sentences after a headline in which its names are spelt out.
_LEAD = {1, 2}
# An alias of more names than this is an alias of none.
_MOST_RIVALS = 8


def gather(names: dict[Word, Name], digest: str) -> dict[Word, Entity]:
    """Return the entity of each name. A short name joins a fuller one if only one can be meant."""
    groups = _by_key(names)
    entities = {key: named_entity(key, group, digest) for key, group in groups.items()}
    meant: dict[Key, list[Key]] = defaultdict(list)
    for key, group in groups.items():
        for alias in dict.fromkeys(_aliases(key, entities[key], group)):
            meant[alias].append(key)
    given = {entities[k] for k, group in groups.items() if any(n.given_id for n in group.values())}
    by_given_id: dict[str, Entity] = {}
    # "Lund" may as well be Ann Lund as Lund Shipping.
    free = [k for k in groups if all(o == k or entities[o].is_firm for o in meant.get(k, ()))]
    abridged = dict(_abridged([k for k in free if entities[k] not in given], groups, entities))
    for key, firm in abridged.items():
        _absorb(entities[firm], entities[key], is_surname=False)
    # The longest first, so that what a name joins has found its own entity by then.
    for key in sorted(groups, key=lambda key: (-len(key), -len(entities[key].name))):
        if key in abridged:
            continue
        short = entities[key]
        others = [k for k in meant.get(key, ())[: _MOST_RIVALS + 1] if k != key]
        others = [abridged.get(k, k) for k in others]
        found = {entities[k]: k for k in others if _may_shorten(short, key, entities[k], k)}
        if short in given:
            found = {entity: k for entity, k in found.items() if entity not in given}
            if by_given_id.setdefault(short.id, short) is not short:
                found = {by_given_id[short.id]: key}
        found.pop(short, None)
        if len(found) == 1 and len(others) < _MOST_RIVALS:
            whole, whole_key = found.popitem()
            _absorb(whole, short, _is_surname(key, whole_key, groups))
            entities[key] = whole
            if short in given:
                whole.id, whole.is_named, by_given_id[short.id] = short.id, True, whole
                given.add(whole)
    return {
        word: entities[abridged.get(key, key)] for key, group in groups.items() for word in group
    }


def _abridged(
    keys: list[Key], groups: dict[Key, _Occurrences], entities: dict[Key, Entity]
) -> Iterator[tuple[Key, Key]]:
    """Pair a headline's "Carbide" or "Cons Gold" with the lead's first firm that it abridges."""
    sentences = {key: {word.sentence for word in group} for key, group in groups.items()}
    in_lead = [key for key in groups if sentences[key] & _LEAD]
    full = [key for key in in_lead if _has_legal_form(entities[key]) or 0 not in sentences[key]]
    acting = {k for k in full if not entities[k].kind and any(w.dep in SUBJECTS for w in groups[k])}
    for key in (key for key in keys if 0 in sentences[key]):
        short = entities[key]
        if _has_legal_form(short) or short.is_country or (short.kind and not short.is_firm):
            continue
        firms = (k for k in full if entities[k].is_firm or (short.is_firm and k in acting))
        # A short form that the body uses too must begin as the full name does.
        fitting = (f for f in firms if sentences[key] == {0} or key[0] == f[0])
        if firm := next((firm for firm in fitting if _abridges(key, firm)), None):
            yield key, firm


def _abridges(short: Key, long: Key) -> bool:
    """Return whether each word of a name is, or begins, a word of another, in their order."""
    rest = iter(long)
    parts = (_CONTRACTIONS.get(part, part) for part in short)
    return all(any(w == p or (len(p) > 2 and w.startswith(p)) for w in rest) for p in parts)


def _has_legal_form(entity: Entity) -> bool:
    return entity.name.rpartition(" ")[2].lower().replace(".", "") in nouns.LEGAL_FORMS


def _by_key(names: dict[Word, Name]) -> dict[Key, _Occurrences]:
    groups: dict[Key, _Occurrences] = defaultdict(dict)
    given: dict[Key, str] = {}
    for word, name in sorted(names.items(), key=lambda item: item[0].start):
        key = key_of(_firm_meant(word, names) or name.text)
        # Two entities of the user's may share a name.
        if name.given_id and given.setdefault(key, name.given_id) != name.given_id:
            key = (*key, name.given_id)
        groups[key][word] = name
    return groups


def _firm_meant(word: Word, names: dict[Word, Name]) -> str | None:
    """Return American Airlines for "American said", if no other firm's name begins so."""
    name = names[word]
    if word.dep not in SUBJECTS or word.children or not is_nationality(name.text):
        return None
    firms = {
        key_of(other.text): other.text
        for other in names.values()
        if other.is_firm and other.text.startswith(name.text + " ")
    }
    return next(iter(firms.values())) if len(firms) == 1 else None


def _is_surname(key: Key, whole: Key, groups: dict[Key, _Occurrences]) -> bool:
    if key != whole[-1:] or len(whole) > 4:
        return False
    is_bare = not any(name.has_article for k in (key, whole) for name in groups[k].values())
    return is_bare and not all(name.in_headline for name in groups[key].values())


def _absorb(whole: Entity, part: Entity, is_surname: bool) -> None:
    whole.labels |= part.labels
    if whole.kind is None:
        whole.kind = "person" if is_surname and part.kind != "organisation" else part.kind
        whole.is_firm = part.is_firm


def _aliases(key: Key, entity: Entity, group: _Occurrences) -> Iterator[Key]:
    for name in group.values():
        for tag in name.tags:
            yield from (key_of(tag), key_of(tag.partition(".")[0]))
    if len(key) < 2 or entity.is_country or entity.kind == "place":
        return
    # "The NASA T-shirt" and "the Senate Banking Committee" are not NASA and the Senate.
    acts = any(w.dep in (*SUBJECTS, "poss") and not n.has_article for w, n in group.items())
    if entity.is_firm or (entity.kind is None and acts):
        yield from (key[:size] for size in range(1, len(key)) if key[size - 1] not in _SMALL)
    if entity.kind != "person":
        spelt = [*key, *entity.name.lower().split()[len(key) :]]
        for parts in (key, spelt, [part for part in key if part not in _SMALL]):
            yield ("".join(part[0] for part in parts),)
    if "of" in key:
        return
    if entity.kind == "organisation":
        yield from (key[start:] for start in range(1, len(key) - 1))
        if not is_common(key[-1]) or len(key[0]) < 3 or key[-1] in nouns.BODIES:
            yield key[-1:]
    elif entity.kind == "person" or not all(name.has_article for name in group.values()):
        bare = key[:-1] if key[-1] in _GENERATIONS else key
        yield from (bare[start:] for start in range(len(bare)))
        yield bare[0], bare[-1]
        if entity.kind == "person":
            yield bare[:1]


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
    return not _has_legal_form(short) or key == long_key[-len(key) :]
