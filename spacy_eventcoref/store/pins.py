"""What the corrections of events and stories hold together and keep apart.

A correction pins the members of its two sides. A merge keeps them all in one group, and a
detachment keeps its side 1 out of every group with a member of side 0. Each holds in the store at
all times, until it is undone or one of its sides is empty.
"""

import json
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from .history import Level


class Rule(NamedTuple):
    """A correction's number and action, and the members that it pins on each side."""

    number: int
    action: str
    first: set[int]
    second: set[int]

    @property
    def members(self) -> set[int]:
        return self.first | self.second

    def holds(self, group_of: Mapping[int, int]) -> bool:
        first, second = ({group_of[m] for m in side} for side in (self.first, self.second))
        return len(first | second) == 1 if self.action == "merge" else first.isdisjoint(second)


class Pin(NamedTuple):
    """A member's part in one correction."""

    correction: int
    side: int
    released_by: int | None


def read_rule(db: Connection, number: int) -> Rule | None:
    """Return a correction's rule, or None if a side has no member left."""
    sides: tuple[set[int], set[int]] = set(), set()
    query = "SELECT side, member FROM pins WHERE correction = ? AND released_by IS NULL"
    for side, member in db.execute(query, (number,)):
        sides[side].add(member)
    (action,) = db.execute("SELECT action FROM corrections WHERE serial = ?", (number,)).fetchone()
    return Rule(number, action, *sides) if all(sides) else None


def read_rules(db: Connection, level: Level, members: Iterable[int] | None = None) -> list[Rule]:
    """Return the rules in force, or those that pin any of some members, the oldest first."""
    if members is None:
        query = "SELECT serial FROM corrections WHERE level = ? AND is_undone = 0 ORDER BY 1"
        rows = db.execute(query, (level,))
    else:
        query = """SELECT DISTINCT correction FROM pins WHERE level = ? AND released_by IS NULL
        AND member IN (SELECT value FROM json_each(?)) ORDER BY 1"""
        rows = db.execute(query, (level, json.dumps(list(members))))
    return [rule for (number,) in rows.fetchall() if (rule := read_rule(db, number))]


def add_pins(db: Connection, level: Level, pins: Mapping[int, Iterable[Pin]]) -> None:
    """Store the pins of some members."""
    db.executemany(
        """INSERT OR IGNORE INTO pins (level, member, correction, side, released_by)
        VALUES (?, ?, ?, ?, ?)""",
        ((level, member, *pin) for member, own in pins.items() for pin in own),
    )


def lift_pins(db: Connection, level: Level, members: Iterable[int]) -> dict[int, list[Pin]]:
    """Remove and return the pins of members whose rows are about to go."""
    where = "WHERE level = ? AND member IN (SELECT value FROM json_each(?))"
    values = level, json.dumps(list(members))
    lifted: dict[int, list[Pin]] = {}
    query = f"SELECT member, correction, side, released_by FROM pins {where}"
    for member, *pin in db.execute(query, values):
        lifted.setdefault(member, []).append(Pin(*pin))
    db.execute(f"DELETE FROM pins {where}", values)
    return lifted
