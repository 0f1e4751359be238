"""The changes to events, and what became of an id."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal

Kind = Literal["new", "grown", "merged", "split", "revised", "removed"]


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that happened to an event.

    `into` has the events that took mentions in a merge or a split. A merge's heir is first.
    """

    cursor: int
    kind: Kind
    event: str
    into: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fate:
    """What became of an event's id.

    `current` is the id to use now, or None if the documents that reported the event are gone.
    `split_into` has the other events that took some of its mentions, under their current ids.
    """

    id: str
    status: Literal["current", "merged", "removed"]
    current: str | None
    split_into: tuple[str, ...] = ()


def event_id(db: Connection, event: int) -> str:
    return str(db.execute("SELECT id FROM events WHERE serial = ?", (event,)).fetchone()[0])


def log_change(db: Connection, kind: Kind, event: int, into: Sequence[int] = ()) -> None:
    targets = json.dumps(into) if into else None
    db.execute(
        "INSERT INTO changes (kind, event, targets) VALUES (?, ?, ?)", (kind, event, targets)
    )


def last_cursor(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(cursor), 0) FROM changes").fetchone()[0])


def read_changes(db: Connection, since: int, limit: int | None) -> list[Change]:
    rows = db.execute(
        """SELECT cursor, kind, id, targets FROM changes JOIN events ON serial = event
        WHERE cursor > ? ORDER BY cursor LIMIT coalesce(?, -1)""",
        (since, limit),
    )
    return [
        Change(cursor, kind, event, tuple(event_id(db, e) for e in json.loads(targets or "[]")))
        for cursor, kind, event, targets in rows
    ]


def _line_of_heirs(db: Connection, event: int) -> tuple[list[int], bool]:
    """Return the event and those that it went into in turn, and whether the last is alive."""
    line = [event]
    while True:
        query = "SELECT heir, n_mentions FROM events WHERE serial = ?"
        heir, n_mentions = db.execute(query, (line[-1],)).fetchone()
        if heir is None:
            return line, n_mentions > 0
        line.append(heir)


def current_event(db: Connection, event: int) -> int | None:
    """Return the event that an event is now part of, or None if it was removed."""
    line, is_alive = _line_of_heirs(db, event)
    return line[-1] if is_alive else None


def read_fate(db: Connection, event: int) -> Fate:
    line, is_alive = _line_of_heirs(db, event)
    rows = db.execute(
        "SELECT targets FROM changes WHERE event = ? AND targets IS NOT NULL", line[:1]
    )
    takers = dict.fromkeys(current_event(db, e) for (targets,) in rows for e in json.loads(targets))
    return Fate(
        event_id(db, event),
        "merged" if len(line) > 1 else "current" if is_alive else "removed",
        event_id(db, line[-1]) if is_alive else None,
        tuple(event_id(db, taker) for taker in takers if taker is not None and taker != line[-1]),
    )
