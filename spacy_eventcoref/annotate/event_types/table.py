"""Load the built-in types from types.cfg, whose first lines explain its form."""

from collections.abc import Iterator, Mapping
from configparser import ConfigParser
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .rules import Rule, Rules, Sense
from .slots import SLOTS


class Table(NamedTuple):
    """The built-in rules, each type's usual sense, and the classes of words."""

    rules: Rules
    senses: Mapping[str, Sense]
    classes: Mapping[str, frozenset[str]]


@cache
def built_in() -> Table:
    """Return the built-in table."""
    classes: dict[str, frozenset[str]] = {}
    for name, text in _parse("classes.cfg")["classes"].items():
        classes[name.upper()] = _expand(text, classes)
    rules = Rules()
    senses: dict[str, Sense] = {}
    config = _parse("types.cfg")
    for title in config.sections():
        section, name = config[title], title.partition(":")[0]
        roles = dict(pair.split() for pair in section.get("roles", "").split(",") if pair)
        if name == "none":
            sense = Sense(None, {})
        else:
            sense = Sense(name, {**senses[name].roles, **roles} if name in senses else roles)
            senses.setdefault(name, sense)
        for triggers, rule in _rules(section, sense, classes):
            for trigger in _expand(triggers, classes):
                phrase, _, pos = trigger.partition("/")
                rules.add(tuple(phrase.split("_")), rule, pos)
    return Table(rules, senses, classes)


def _parse(name: str) -> ConfigParser:
    config = ConfigParser(delimiters=("=",), interpolation=None)
    config.read_string(files(__package__).joinpath(name).read_text(encoding="utf-8"))
    return config


def _expand(text: str, classes: Mapping[str, frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*(classes[w] if w.isupper() else (w,) for w in text.split()))


def _rules(
    section: Mapping[str, str], sense: Sense, classes: Mapping[str, frozenset[str]]
) -> Iterator[tuple[str, Rule]]:
    yield section.get("words", ""), Rule(sense)
    for slot in SLOTS:
        for case in filter(None, section.get(slot, "").split(";")):
            triggers, fillers = case.split(":")
            yield triggers, Rule(sense, slot, _expand(fillers, classes))
