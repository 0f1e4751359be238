"""The named parties of a collection, with the spellings that its texts have for them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ..annotate.parties.identity import is_acronym, key_of
from ..facts import Party
from ..records import Event


def named_parties(events: Sequence[Event], texts: Mapping[str, str]) -> list[dict[str, Any]]:
    """Return each party's id, its commonest name and kind, and its other spellings."""
    sightings: dict[str, list[Party]] = defaultdict(list)
    for event in events:
        for mention in event.mentions:
            for party in mention.facts.parties if mention.facts else ():
                if party.is_named:
                    sightings[party.id].append(party)
    return [_entry(own, texts) for own in sightings.values()]


def _entry(sightings: Sequence[Party], texts: Mapping[str, str]) -> dict[str, Any]:
    names = Counter(party.name for party in sightings)
    kinds = Counter(party.kind for party in sightings if party.kind)
    name = max(names, key=lambda name: (names[name], len(name)))
    written = (" ".join(texts[p.document or ""][p.start : p.end].split()) for p in sightings)
    spellings = {_letters(name): name}
    for spelling in (*names, *(text for text in dict.fromkeys(written) if _spells(text, name))):
        spellings.setdefault(_letters(spelling), spelling)
    return {
        "id": sightings[0].id,
        "name": name,
        "kind": max(kinds, key=kinds.__getitem__, default=None),
        "aliases": list(spellings.values())[1:],
    }


def _letters(spelling: str) -> str:
    return "".join(filter(str.isalnum, spelling.casefold()))


def _spells(text: str, name: str) -> bool:
    """Return whether words are a form of the name, and no pronoun or description."""
    if not text[:1].isupper():
        return False
    is_short = text.isupper() and is_acronym(text, tuple(name.lower().split()))
    return is_short or set(key_of(text)) <= set(key_of(name))
