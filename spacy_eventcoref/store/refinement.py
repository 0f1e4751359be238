"""Re-cluster with hindsight, and carry the old ids over to the new clusters."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import TypeVar

from ..coref.resolver import Resolver
from ..records import text_hash
from .database import Database
from .documents import raise_revision
from .events import create_event, recount_events
from .history import Change, current_event, last_cursor, log_change, read_changes
from .proposal import Placement, Proposal, propose

Name = TypeVar("Name", int, str)


def refine(
    database: Database, resolver: Resolver, serials: Sequence[int], *, progress: bool = False
) -> list[Change]:
    """Re-cluster some documents, and return the changes.

    Writers go on while the clusters are found. The result is then stored in one step.
    """
    with database.transaction() as db:
        (newest,) = db.execute("SELECT coalesce(max(serial), 0) FROM documents").fetchone()
    proposal = propose(database, resolver, serials, progress=progress)
    with database.transaction(write=True) as db:
        cursor = last_cursor(db)
        proposal.drop_outdated(db, list(proposal.placements))
        _apply_events(db, proposal, newest)
        _apply_stories(db, proposal.stories)
        return read_changes(db, cursor, None)


def inherit_names(overlaps: Mapping[tuple[Name, Name], int]) -> dict[Name, Name]:
    """Return the name that each cluster keeps, if any, from counts of (old name, new cluster).

    The largest overlaps choose first, and among equals the older name.
    """
    kept: dict[Name, Name] = {}
    used = set()
    for old, cluster in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if old not in used and cluster not in kept:
            kept[cluster] = old
            used.add(old)
    return kept


def _placed(db: Connection, proposal: Proposal) -> Iterator[tuple[int, int, Placement]]:
    """Yield each proposed mention, its present event, and its proposed place."""
    query = "SELECT serial, event FROM mentions WHERE document = ? ORDER BY serial"
    for document, placements in proposal.placements.items():
        rows = db.execute(query, (document,)).fetchall()
        for (mention, event), placement in zip(rows, placements, strict=True):
            yield mention, event, placement


def _apply_events(db: Connection, proposal: Proposal, newest: int) -> None:
    overlaps = Counter((event, place.label) for _, event, place in _placed(db, proposal))
    anchored = {
        old for old in {old for old, _ in overlaps} if _is_anchored(db, old, proposal, newest)
    }
    event_of, created = _choose_events(db, overlaps, anchored, proposal.new_ids)
    db.executemany(
        "UPDATE mentions SET event = ?, confidence = ?, selected = ? WHERE serial = ?",
        (
            (event_of[place.label], place.confidence, place.selected, mention)
            for mention, _, place in _placed(db, proposal)
        ),
    )
    moves: dict[int, Counter[int]] = defaultdict(Counter)
    for (old, label), count in overlaps.items():
        if event_of[label] != old:
            moves[old][event_of[label]] += count
    _record_moves(db, moves, anchored | set(event_of.values()), created)


def _is_anchored(db: Connection, event: int, proposal: Proposal, newest: int) -> bool:
    """Return whether documents that were left out of the refinement hold on to the event's id.

    Those that arrived during it do not: they follow the id.
    """
    query = "SELECT DISTINCT document FROM mentions WHERE event = ? AND document <= ?"
    documents = db.execute(query, (event, newest)).fetchall()
    return any(document not in proposal.placements for (document,) in documents)


def _choose_events(
    db: Connection,
    overlaps: Mapping[tuple[int, int], int],
    anchored: Collection[int],
    new_ids: Mapping[int, str],
) -> tuple[dict[int, int], list[int]]:
    """Return the event of each label, and the events that had to be created."""
    labels = dict.fromkeys(label for _, label in overlaps)
    event_of = {n: event for n in labels if n > 0 and (event := current_event(db, n)) is not None}
    taken = {*anchored, *event_of.values()}
    event_of |= inherit_names(
        {
            pair: n
            for pair, n in overlaps.items()
            if pair[0] not in taken and pair[1] not in event_of
        }
    )
    created = {
        label: create_event(db, new_ids.get(label) or f"e{text_hash(str(label))}")
        for label in labels
        if label not in event_of
    }
    return event_of | created, list(created.values())


def _record_moves(
    db: Connection, moves: Mapping[int, Counter[int]], alive: Collection[int], created: list[int]
) -> None:
    """Log the merges and splits, and renew their events from the mentions that each gave away."""
    for event in created:
        log_change(db, "new", event)
    for old, counts in sorted(moves.items()):
        targets = [event for event, _ in counts.most_common()]
        log_change(db, "split" if old in alive else "merged", old, targets)
        if old not in alive:
            db.execute("UPDATE events SET heir = ? WHERE serial = ?", (targets[0], old))
            db.execute("UPDATE mentions SET event = ? WHERE event = ?", (targets[0], old))
    takers = {event for counts in moves.values() for event in counts}
    for event in sorted(takers.difference(created)):
        log_change(db, "grown", event)
    recount_events(db, takers.union(moves))
    db.executemany(
        """UPDATE mentions
        SET is_new = document = (SELECT min(document) FROM mentions WHERE event = :event)
        WHERE event = :event""",
        [{"event": event} for event in takers.union(moves)],
    )


def _apply_stories(db: Connection, proposed: Mapping[int, str]) -> None:
    rows = db.execute("SELECT serial, story FROM documents")
    old: dict[int, str] = {}
    anchored = set()
    for serial, story in rows:
        if serial in proposed:
            old[serial] = story
        else:
            anchored.add(story)
    overlaps = Counter((story, proposed[serial]) for serial, story in old.items())
    names = inherit_names({pair: n for pair, n in overlaps.items() if pair[1] not in anchored})
    used = set(names.values())
    for story in sorted({new for _, new in overlaps} - names.keys() - anchored):
        names[story] = story
        while names[story] in used:
            names[story] = f"s{text_hash(names[story])}"
        used.add(names[story])
    for serial, story in old.items():
        if (new := names.get(proposed[serial], proposed[serial])) != story:
            db.execute("UPDATE documents SET story = ? WHERE serial = ?", (new, serial))
            raise_revision(db)
