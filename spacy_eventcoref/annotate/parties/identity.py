"""The normal form of a name, and the id that follows from it."""

import re
from functools import cache, lru_cache
from hashlib import blake2b

from anyascii import anyascii
from cleanco.clean import prepare_default_terms

from .countries import country_of
from .nouns import LEGAL_FORMS

Key = tuple[str, ...]
_NICKNAMES: dict[Key, Key] = {("fed",): ("federal", "reserve")}


@cache
def _legal_forms() -> frozenset[Key]:
    forms = (_split(" ".join(parts)) for _, parts in prepare_default_terms())
    return frozenset(forms) | {(form,) for form in LEGAL_FORMS} | {("and", "co")}


def _split(name: str) -> Key:
    plain = re.sub(r"[.']", "", anyascii(name).lower()).replace("&", " and ")
    return tuple(re.findall(r"[a-z0-9]+", plain))


@lru_cache(maxsize=10_000)
def key_of(name: str) -> Key:
    """Return a name's words without case, accents, punctuation, article or legal form."""
    key = _split(country_of(name) or name)
    if key[:1] == ("the",):
        key = key[1:]
    key = _NICKNAMES.get(key, key)
    whole, forms = key, _legal_forms()
    while size := next((n for n in (3, 2, 1) if len(key) > n and key[-n:] in forms), 0):
        key = key[:-size]
    # Singapore Ltd is not Singapore.
    return whole if country_of(" ".join(key)) else key or (name,)


def is_acronym(text: str, key: Key) -> bool:
    """Return whether a short word's letters come in this order in a name of several words."""
    letters = iter("".join(key))
    return len(key) > 1 and 1 < len(text) < 8 and all(letter in letters for letter in text.lower())


def party_id(*parts: str) -> str:
    """Return the id of a name's key, or of a text's digest and an entity in it."""
    text = " ".join(parts).encode(errors="replace")
    return "p" + blake2b(text, digest_size=8).hexdigest()
