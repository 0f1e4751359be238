"""Which column of a table, or key of a JSON object, holds each field of a document."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ..errors import EventCorefError
from ..io.messages import quote
from ..text.dates import DateOrder
from .usual_names import ABOUT_THE_DOCUMENT, ASIDES, RANKS, VAGUE_TEXT_NAMES, VALUE_KEYS

OPTIONS = ("text", "id", "date", "title")
_MOST_LISTED = 20
_LONGEST_NAME = 200
# For each field, the names that fit it in groups of one rank, the best first.
Matches = dict[str, list[list[str]]]


class _Fit(NamedTuple):
    """How well a name fits a field, and the keys of the objects in which it lies."""

    field: str
    rank: tuple[int, ...]
    parents: tuple[str, ...]


@dataclass(frozen=True)
class Columns:
    """The user's choices. None finds a column by its usual names, and "" does without it."""

    text: str | None = None
    id: str | None = None
    date: str | None = None
    date_order: DateOrder | None = None
    title: str | None = None

    def named(self, field: str) -> str | None:
        """Return the name that the user gave for the field."""
        return getattr(self, field, None)

    def inside(self, array: str) -> "Columns":
        """Return the choices for an array's objects, where a path may begin with the array's."""
        start = re.compile(rf"\.?{re.escape(array)}(?:\[[*0]?\]|\.[*0])?\.")
        found = ((f, start.match(name), name) for f in OPTIONS if (name := self.named(f)))
        paths = {field: name[match.end() :] for field, match, name in found if match}
        return replace(self, **paths)  # type: ignore[arg-type]

    def match(self, names: Sequence[str]) -> Matches:
        """Return the names that fit each field."""
        taken = {plain_name(name) for name in map(self.named, OPTIONS) if name}
        usual = (n for n in names if len(n) <= _LONGEST_NAME and plain_name(n) not in taken)
        fits = sorted(
            ((fit, name) for name in usual for fit in _fits(name)), key=lambda pair: pair[0].rank
        )
        matches = {f: _as_named(self.named(f), names) for f in RANKS}
        if self.text and matches["text"]:
            home = _parents(matches["text"][0][0])
        else:
            homes = (fit.parents for f in _WORDED for fit, _ in fits if fit.field == f)
            home = next(homes, ())
        groups: dict[tuple[str, tuple[int, ...]], list[str]] = {}
        for fit, name in fits:
            if self.named(fit.field) is None and _belongs(fit, home):
                groups.setdefault((fit.field, fit.rank), []).append(name)
        for (field, _), group in groups.items():
            matches[field].append(group)
        return matches

    def missing(self, field: str, names: Sequence[str]) -> str:
        """Return the message for a field that no name fits."""
        listed = ", ".join(map(quote, names[:_MOST_LISTED])) or "nothing"
        wanted = quote(self.named(field) or "") if self.named(field) else f"the {field}"
        return f"cannot find {wanted} among {listed}. Name its column with --{field}-column."


USUAL_COLUMNS = Columns()
_WORDED = ("text", "description", "title")


def only_name(field: str, names: Sequence[str]) -> str | None:
    """Return the one name that has the field, or None. Several are an error."""
    # Beside "body_text", "body" is the same text with its markup.
    if any(plain_name(name).endswith("bodytext") for name in names):
        names = [name for name in names if not plain_name(name).endswith("body")]
    if len(names) > 1:
        can_be_named = field in OPTIONS and len(set(names)) == len(names)
        remedy = f"Name one with --{field}-column" if can_be_named else "Rename one"
        listed = " and ".join(map(quote, names[:_MOST_LISTED]))
        raise EventCorefError(f"{listed} could each be the {field}. {remedy}.")
    return names[0] if names else None


def plain_name(name: str) -> str:
    """Return the name in the one form that "Doc ID ", "doc_id" and "docId" share."""
    return _plain_short_name(name) if len(name) <= _LONGEST_NAME else name


@lru_cache(maxsize=4096)
def _plain_short_name(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold() or name


def _as_named(wanted: str | None, names: Iterable[str]) -> list[list[str]]:
    if not wanted:
        return []
    exact = [name for name in names if name == wanted]
    alike = [name for name in names if plain_name(name) == plain_name(wanted)]
    found = exact or alike or [name for name in names if name == f"meta.{wanted}"]
    return [found] if found else []


def _parents(name: str) -> tuple[str, ...]:
    return tuple(map(plain_name, name.split(".")[:-1]))


@lru_cache(maxsize=4096)
def _fits(name: str) -> list[_Fit]:
    """Return the fields that a name or a dotted path may stand for."""
    whole = plain_name(name)
    # A database's "_id" gives way to the document's own.
    is_internal = name.startswith("_")
    if fields := [field for field, ranks in RANKS.items() if whole in ranks]:
        home = _parents(name) if fields == ["text"] else ()
        return [_Fit(field, (0, RANKS[field][whole], is_internal), home) for field in fields]
    # Elasticsearch's "_source" is the document, and a "source" is its publisher.
    *parents, key = (part if part == "_source" else plain_name(part) for part in name.split("."))
    if parents[-1:] == ["0"] and parents[-2:-1] == ["content"]:
        parents.pop()
    if parents and key in VALUE_KEYS and _is_one_value(parents[-1]):
        key = parents.pop()
    if parents and RANKS["text"].get(parents[-1] + key) == 0:
        key = parents.pop() + key
    if key in VAGUE_TEXT_NAMES or any(map(str.isdigit, parents)) or not ASIDES.isdisjoint(parents):
        return []
    path = tuple(map(plain_name, parents))
    fields = [field for field, ranks in RANKS.items() if key in ranks]
    return [_Fit(field, (1 + len(path), RANKS[field][key]), path) for field in fields]


def _is_one_value(key: str) -> bool:
    return key not in VAGUE_TEXT_NAMES and any(key in ranks for ranks in RANKS.values())


def _belongs(fit: _Fit, home: tuple[str, ...]) -> bool:
    """Return whether a name is about the document whose words lie in the object `home`."""
    parents = fit.parents
    if fit.field != "id" and parents and parents[-1] in ABOUT_THE_DOCUMENT:
        parents = parents[:-1]
    return fit.field == "text" or parents == home[: len(parents)]
