"""The ids of events, stories and parties: the changes to each, and what became of it."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal

from ..records import reads_older_pickles, text_hash

Kind = Literal["new", "grown", "merged", "split", "revised", "removed"]
Level = Literal["event", "story", "party"]


@reads_older_pickles
@dataclass(frozen=True, slots=True)
class Change:
    """One thing that happened to an event, or else to a story or a party.

    `into` has those that took members in a merge or a split. A merge's heir is first.
    `correction` is the number of the correction that was made or undone, if that was the cause.
    """

    cursor: int
    kind: Kind
    event: str | None
    into: tuple[str, ...] = ()
    story: str | None = None
    party: str | None = None
    correction: int | None = None


@dataclass(frozen=True, slots=True)
class Fate:
    """What became of the id of an event, a story or a party.

    `current` is the id to use now, or None if the documents that reported it are gone.
    `split_into` has the others that took some of its members, under their current ids.
    """

    id: str
    status: Literal["current", "merged", "removed"]
    current: str | None
    split_into: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ledger:
    """A table of ids. Its methods take and give serial numbers. `is_alive` is a row's SQL test."""

    level: Level
    table: str
    is_alive: str

    def find(self, db: Connection, name: str) -> int | None:
        row = db.execute(f"SELECT serial FROM {self.table} WHERE id = ?", (name,)).fetchone()
        return None if row is None else int(row[0])

    def id_of(self, db: Connection, serial: int) -> str:
        query = f"SELECT id FROM {self.table} WHERE serial = ?"
        return str(db.execute(query, (serial,)).fetchone()[0])

    def another_id(self, name: str) -> str:
        return f"{self.level[0]}{text_hash(name)}"

    def create(self, db: Connection, wanted_id: str) -> int:
        """Add a row. It gets another id if that was ever used."""
        while self.find(db, wanted_id) is not None:
            wanted_id = self.another_id(wanted_id)
        return db.execute(f"INSERT INTO {self.table} (id) VALUES (?)", (wanted_id,)).lastrowid or 0

    def set_heir(self, db: Connection, serial: int, heir: int | None) -> None:
        db.execute(f"UPDATE {self.table} SET heir = ? WHERE serial = ?", (heir, serial))

    def last_heir(self, db: Connection, serial: int) -> int:
        """Return the one that it went into in the end, or itself."""
        query = f"SELECT heir FROM {self.table} WHERE serial = ?"
        while (heir := db.execute(query, (serial,)).fetchone()[0]) is not None:
            serial = heir
        return serial

    def current(self, db: Connection, serial: int) -> int | None:
        """Return the one that it is now part of, or None if that was removed."""
        last = self.last_heir(db, serial)
        query = f"SELECT {self.is_alive} FROM {self.table} WHERE serial = ?"
        return last if db.execute(query, (last,)).fetchone()[0] else None

    def log(self, db: Connection, kind: Kind, serial: int, into: Sequence[int] = ()) -> None:
        db.execute(
            "INSERT INTO changes (kind, level, subject, targets) VALUES (?, ?, ?, ?)",
            (kind, self.level, serial, json.dumps(into) if into else None),
        )

    def log_loss(self, db: Connection, serial: int) -> None:
        """Report one that lost members with their document."""
        self.log(db, "removed" if self.current(db, serial) is None else "revised", serial)

    def fate(self, db: Connection, serial: int) -> Fate:
        current, is_merged = self.current(db, serial), self.last_heir(db, serial) != serial
        # A merge that was undone took nothing.
        rows = db.execute(
            """SELECT targets FROM changes WHERE level = ? AND subject = ? AND targets IS NOT NULL
            AND (kind = 'split' OR ?)""",
            (self.level, serial, is_merged),
        )
        takers = dict.fromkeys(self.current(db, t) for (into,) in rows for t in json.loads(into))
        return Fate(
            self.id_of(db, serial),
            "merged" if is_merged else "removed" if current is None else "current",
            None if current is None else self.id_of(db, current),
            tuple(self.id_of(db, taker) for taker in takers if taker not in (None, current)),
        )


EVENTS = Ledger("event", "events", "n_mentions > 0")
STORIES = Ledger("story", "stories", "n_documents > 0")
PARTIES = Ledger("party", "parties", "EXISTS (SELECT 1 FROM namings WHERE party = parties.serial)")
LEDGERS = {ledger.level: ledger for ledger in (EVENTS, STORIES, PARTIES)}


def last_cursor(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(cursor), 0) FROM changes").fetchone()[0])


def read_changes(
    db: Connection, since: int, limit: int | None = None, levels: Collection[str] = ("event",)
) -> list[Change]:
    rows = db.execute(
        """SELECT cursor, kind, level, subject, targets, correction FROM changes
        WHERE cursor > ? AND +level IN (SELECT value FROM json_each(?))
        ORDER BY cursor LIMIT coalesce(?, -1)""",
        (since, json.dumps(list(levels)), limit),
    )
    changes = []
    for cursor, kind, level, subject, targets, correction in rows:
        name, *into = (LEDGERS[level].id_of(db, s) for s in (subject, *json.loads(targets or "[]")))
        event, story, party = (name if level == each else None for each in LEDGERS)
        changes.append(Change(cursor, kind, event, tuple(into), story, party, correction))
    return changes
