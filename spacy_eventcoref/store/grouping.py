"""Move mentions between events, and documents between stories, and report it."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from sqlite3 import Connection

from .documents import raise_revision
from .events import recount_events
from .history import EVENTS, STORIES, Ledger, Level
from .stories import recount_stories, revise_stories, story_of


class Grouping(ABC):
    """Groups with lasting ids, and their members. Both go by their serial numbers."""

    ledger: Ledger

    @abstractmethod
    def members(self, db: Connection, group: int) -> dict[int, int]:
        """Return a group's members, each with its document."""

    @abstractmethod
    def group_of(self, db: Connection, member: int) -> int: ...

    @abstractmethod
    def _write(self, db: Connection, moves: Mapping[int, int], groups: Collection[int]) -> None:
        """Put members into other groups, and renew the groups that gave or took any."""

    def regroup(
        self,
        db: Connection,
        moves: Mapping[int, int],
        *,
        created: Collection[int] = (),
        dissolved: Collection[int] = (),
    ) -> None:
        """Move members to other groups. A group that is left empty is merged into its main taker.

        What is left of a `dissolved` group follows its id.
        """
        moves, ledger = dict(moves), self.ledger
        taken: dict[int, Counter[int]] = defaultdict(Counter)
        for member, group in moves.items():
            taken[self.group_of(db, member)][group] += 1
        targets = {old: [group for group, _ in taken[old].most_common()] for old in sorted(taken)}
        for old in dissolved:
            for member in self.members(db, old):
                moves.setdefault(member, targets[old][0])
        takers = set(moves.values())
        self._write(db, moves, takers.union(targets))
        for group in created:
            ledger.log(db, "new", group)
        for old, into in targets.items():
            is_empty = ledger.current(db, old) is None
            ledger.log(db, "merged" if is_empty else "split", old, into)
            if is_empty:
                ledger.set_heir(db, old, into[0])
        for group in sorted(takers.difference(created)):
            ledger.log(db, "grown", group)


class _Events(Grouping):
    ledger = EVENTS

    def members(self, db: Connection, group: int) -> dict[int, int]:
        return dict(db.execute("SELECT serial, document FROM mentions WHERE event = ?", (group,)))

    def group_of(self, db: Connection, member: int) -> int:
        query = "SELECT event FROM mentions WHERE serial = ?"
        return int(db.execute(query, (member,)).fetchone()[0])

    def _write(self, db: Connection, moves: Mapping[int, int], groups: Collection[int]) -> None:
        rows = ((event, mention) for mention, event in moves.items())
        db.executemany("UPDATE mentions SET event = ? WHERE serial = ?", rows)
        recount_events(db, groups)
        db.executemany(
            """UPDATE mentions
            SET is_new = document = (SELECT min(document) FROM mentions WHERE event = :event)
            WHERE event = :event""",
            [{"event": event} for event in groups],
        )
        query = "SELECT document FROM mentions WHERE serial = ?"
        revise_stories(db, {db.execute(query, (mention,)).fetchone()[0] for mention in moves})


class _Stories(Grouping):
    ledger = STORIES

    def members(self, db: Connection, group: int) -> dict[int, int]:
        query = "SELECT serial, serial FROM documents WHERE story = ?"
        return dict(db.execute(query, (STORIES.id_of(db, group),)))

    def group_of(self, db: Connection, member: int) -> int:
        return story_of(db, member)

    def _write(self, db: Connection, moves: Mapping[int, int], groups: Collection[int]) -> None:
        rows = [(STORIES.id_of(db, story), document) for document, story in moves.items()]
        db.executemany("UPDATE documents SET story = ? WHERE serial = ?", rows)
        recount_stories(db, groups)
        if moves:
            raise_revision(db)


GROUPINGS: dict[Level, Grouping] = {"event": _Events(), "story": _Stories()}
