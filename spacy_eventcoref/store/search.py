"""Find events and stories through the indexes, and load only those that are asked for."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from ..annotate.parties.identity import is_acronym, party_id
from ..coref.filters import Filter, listed
from ..coref.periods import bounds_of, lies_within
from ..records import Event, Story
from .events import SUMMARISED_MENTIONS
from .indexing import any_phrase, word_query, words_in
from .loading import event_loader, load_story
from .parties import alias_of

_Item = TypeVar("_Item", Event, Story)
# With fewer matches, a condition lists the candidates. With more, those are soon met by rank.
_RARE = 20_000


class Query(NamedTuple):
    """What to find. `document` is a serial number."""

    only: Filter
    document: int | None = None
    word: str | None = None
    participant: str | None = None


class _Condition(NamedTuple):
    """SQL that tests a row, and SQL with the same values that lists the rows which pass."""

    test: str
    values: tuple[object, ...]
    candidates: str | None = None


class _Table(NamedTuple):
    """How a table's rows are ranked, and how they are tied to the mentions `m`."""

    name: str
    order: str
    own_mentions: str
    owners: str

    def matching(self, query: str) -> _Condition:
        """Return the condition that the index has one of a row's mentions under a query."""
        matches = "SELECT rowid FROM search WHERE search MATCH ?"
        return _Condition(
            f"EXISTS (SELECT 1 FROM {self.own_mentions} AND +m.serial IN ({matches}))",
            (query,),
            self.owners.format(f"({matches}) AS s CROSS JOIN mentions m ON m.serial = s.rowid"),
        )

    def with_document(self, document: int) -> _Condition:
        own = self.owners.format("mentions m") + " WHERE m.document = ?"
        return _Condition(f"serial IN ({own})", (document,), own)


_EVENTS = _Table(
    "events",
    "n_documents DESC, n_mentions DESC, serial",
    "mentions m WHERE m.event = events.serial",
    "SELECT m.event FROM {}",
)
_STORY_OF_D = "CROSS JOIN stories ON stories.id = d.story"
_STORIES = _Table(
    "stories",
    "n_documents DESC, serial",
    "documents d CROSS JOIN mentions m ON m.document = d.serial WHERE d.story = stories.id",
    "SELECT stories.serial FROM {} CROSS JOIN documents d ON d.serial = m.document " + _STORY_OF_D,
)


def find_events(db: Connection, query: Query, offset: int, limit: int | None) -> Iterator[Event]:
    """Yield a page of the events that meet every condition, the most widely reported first."""
    only, conditions = query.only, _shared_conditions(db, _EVENTS, query)
    if query.document is not None:
        conditions.append(_EVENTS.with_document(query.document))
    for column, wanted in (("type", only.type), ("status", only.status)):
        # SQLite lowers ASCII alone. A large event's summary is made from some of its mentions.
        if wanted is not None and wanted.isascii():
            test = f"(lower({column}) IN (SELECT value FROM json_each(?)) OR n_mentions > ?)"
            values = json.dumps(sorted(listed(wanted))), 2 * SUMMARISED_MENTIONS
            conditions.append(_Condition(test, values))
    if only.date is not None:
        db.create_function("lies_within", 3, lies_within, deterministic=True)
        conditions.append(_event_in(only.date))
    rest = replace(only, date=None, min_documents=None)
    return _page(_ranked(db, _EVENTS, conditions), event_loader(db), rest, offset, limit)


def find_stories(db: Connection, query: Query, offset: int, limit: int | None) -> Iterator[Story]:
    """Yield a page of the stories that meet every condition, the most widely reported first."""
    only, conditions = query.only, _shared_conditions(db, _STORIES, query)
    if query.document is not None:
        own = f"SELECT stories.serial FROM documents d {_STORY_OF_D} WHERE d.serial = ?"
        conditions.append(_Condition(f"serial IN ({own})", (query.document,), own))
    if only.type is not None:
        conditions.append(_STORIES.matching(any_phrase("types", listed(only.type))))
    if only.date is not None:
        conditions.append(_story_in(only.date))
    rest, serials = replace(only, min_documents=None), _ranked(db, _STORIES, conditions)
    return _page(serials, lambda story: load_story(db, story), rest, offset, limit)


def _shared_conditions(db: Connection, table: _Table, query: Query) -> list[_Condition]:
    """Return conditions on the mentions. Those for the filter let more pass than it does."""
    only, queries = query.only, []
    if query.word is not None:
        queries.append(word_query(query.word))
    if (name := query.participant) is not None:
        words_in(name)
        queries.append(any_phrase("participants", [name, *_parties_called(db, name)]))
    if only.party is not None:
        queries.append(any_phrase("participants", [only.party, alias_of(only.party)]))
    if only.place is not None:
        parts = " ".join(map(alias_of, listed(only.place)))
        queries.append(any_phrase("places", [alias_of(only.place), parts]))
    least = _Condition("n_documents >= ?", (max(1, only.min_documents or 0),))
    return [least, *map(table.matching, queries)]


def _parties_called(db: Connection, name: str) -> list[str]:
    """Return the ids of the parties that any document calls so, and of those parties' acronyms."""
    rows = db.execute(
        """SELECT DISTINCT id, alias FROM parties JOIN namings ON party = serial
        WHERE serial IN (SELECT party FROM namings WHERE alias = ? AND alias != '')""",
        (key := alias_of(name),),
    ).fetchall()
    words = tuple(key.split())
    short = [a for _, a in rows if a not in words and a[:1] == key[:1] and is_acronym(a, words)]
    return sorted({party for party, _ in rows} | set(map(party_id, short)))


def _times_within(period: str) -> tuple[str, ...]:
    """Return the bounds as text of all the times in a period, and then its first and last day."""
    first, last = bounds_of(period)
    # "2024" sorts before "2024-01-01", and "~" after all that follows a day.
    lowest = first.removesuffix("-01").removesuffix("-01") if first.endswith("-01") else first
    return lowest, f"{last}~", first, last


def _event_in(period: str) -> _Condition:
    times = _times_within(period)
    timed = "time BETWEEN ? AND ? AND lies_within(time, ?, ?)"
    dated = "(SELECT serial FROM documents WHERE day BETWEEN ? AND ?)"
    return _Condition(
        f"(EXISTS (SELECT 1 FROM {_EVENTS.own_mentions} AND +document IN {dated}) OR {timed})",
        (*times[2:], *times),
        f"""SELECT event FROM mentions WHERE document IN {dated}
        UNION ALL SELECT serial FROM events WHERE {timed}""",
    )


def _story_in(period: str) -> _Condition:
    times = _times_within(period)
    documents = """SELECT serial FROM documents WHERE day BETWEEN ? AND ?
    UNION ALL SELECT document FROM mentions WHERE period BETWEEN ? AND ?"""
    return _Condition(
        f"EXISTS (SELECT 1 FROM documents WHERE story = stories.id AND +serial IN ({documents}))",
        (*times[2:], *times[:2]),
        f"SELECT stories.serial FROM ({documents}) AS s CROSS JOIN documents d USING (serial) "
        + _STORY_OF_D,
    )


def _ranked(db: Connection, table: _Table, conditions: list[_Condition]) -> Iterator[int]:
    """Return the serial numbers of the rows that meet the conditions, as they are asked for."""
    tests, rare = [], list[set[int]]()
    for condition in conditions:
        query = f"{condition.candidates} LIMIT {_RARE}"
        rows = db.execute(query, condition.values).fetchall() if condition.candidates else None
        if rows is not None and len(rows) < _RARE:
            rare.append({serial for (serial,) in rows})
        else:
            tests.append(condition)
    if rare:
        serials = json.dumps(list(set.intersection(*rare)))
        tests.append(_Condition("serial IN (SELECT value FROM json_each(?))", (serials,)))
    cursor = db.execute(
        f"""SELECT serial FROM {table.name} {"NOT INDEXED" if rare else ""}
        WHERE {" AND ".join(each.test for each in tests)} ORDER BY {table.order}""",
        [value for each in tests for value in each.values],
    )
    return (serial for (serial,) in cursor)


def _page(
    serials: Iterator[int],
    load: Callable[[int], _Item],
    only: Filter,
    offset: int,
    limit: int | None,
) -> Iterator[_Item]:
    if only:
        return islice(islice(filter(only.matches, map(load, serials)), offset, None), limit)
    return map(load, islice(islice(serials, offset, None), limit))
