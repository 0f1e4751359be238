"""Turn a user's `types` setting into rules."""

import re
from collections.abc import Mapping
from typing import Any

from ...errors import EventCorefError
from .roles import GRAMMATICAL
from .rules import Rule, Rules, Sense
from .table import built_in

_EXAMPLE = '{"product recall": {"words": ["recall", "pull"], "roles": {"ARG0": "maker"}}}'


def custom_rules(custom: Mapping[str, Mapping[str, Any]]) -> Rules:
    """Return the rules of a setting, or raise an EventCorefError that says what is wrong."""
    if not isinstance(custom, Mapping):
        raise _error(f"it must map each type's name to its entry, and is {custom!r}")
    rules = Rules()
    owners: dict[tuple[str, ...], str] = {}
    for name, entry in custom.items():
        if not _is_text(name):
            raise _error(f"{name!r} is no name for a type")
        if not isinstance(entry, Mapping):
            raise _error(f'{name!r} must be a dict with "words", and is {entry!r}')
        if unknown := [key for key in entry if key not in ("words", "roles")]:
            raise _error(f'{name!r} has the key {unknown[0]!r}, but takes only "words" and "roles"')
        usual = built_in().senses.get(name.strip().lower(), Sense(name.strip(), {}))
        sense = Sense(usual.type, {**usual.roles, **_roles(name, entry.get("roles", {}))})
        for phrase in _phrases(name, entry.get("words")):
            if owners.setdefault(phrase, name) != name:
                raise _error(
                    f"{' '.join(phrase)!r} is a word of both {owners[phrase]!r} and {name!r}, "
                    "and can have only one type"
                )
            rules.add(phrase, Rule(sense))
    return rules


def _phrases(name: str, words: object) -> list[tuple[str, ...]]:
    if not isinstance(words, list | tuple) or not words:
        raise _error(f'"words" of {name!r} must be a list of words or phrases, and is {words!r}')
    for word in words:
        if not _is_text(word):
            raise _error(f'"words" of {name!r} has {word!r}, which is no word')
    return [tuple(re.findall(r"[^\s-]+", word.lower().replace(".", ""))) for word in words]


def _roles(name: str, roles: object) -> Mapping[str, str]:
    if not isinstance(roles, Mapping):
        raise _error(f'"roles" of {name!r} must be a dict, and is {roles!r}')
    for label, word in roles.items():
        if label not in GRAMMATICAL:
            raise _error(
                f'"roles" of {name!r} has the key {label!r}, '
                f"which is none of {', '.join(GRAMMATICAL)}"
            )
        if not _is_text(word):
            raise _error(f'"roles" of {name!r} gives {label!r} the name {word!r}, which is no word')
    return roles


def _is_text(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalnum, value))


def _error(problem: str) -> EventCorefError:
    return EventCorefError(f"In the setting `types`, {problem}. Write it like {_EXAMPLE}.")
