"""Re-cluster with hindsight, and carry the old ids over to the new clusters."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from functools import cache
from sqlite3 import Connection

from ..coref.resolver import Resolver
from .database import Database
from .grouping import GROUPINGS, Grouping
from .history import EVENTS, STORIES, Change, last_cursor, read_changes
from .holding import Placed, overrule
from .pins import read_rules
from .proposal import Placement, Proposal, propose
from .stories import story_of


def refine(
    database: Database, resolver: Resolver, serials: Sequence[int], *, progress: bool = False
) -> list[Change]:
    """Re-cluster some documents, and return the changes to events.

    Writers go on while the clusters are found. The result is then stored in one step.
    """
    with database.transaction() as db:
        (newest,) = db.execute("SELECT coalesce(max(serial), 0) FROM documents").fetchone()
    proposal = propose(database, resolver, serials, progress=progress)
    with database.transaction(write=True) as db:
        cursor = last_cursor(db)
        proposal.drop_outdated(db, list(proposal.placements))
        _apply_events(db, proposal, newest)
        _apply_stories(db, proposal.stories, newest)
        return read_changes(db, cursor)


def inherit_names(overlaps: Mapping[tuple[int, int], int]) -> dict[int, int]:
    """Return the name that each cluster keeps, if any, from counts of (old name, new cluster).

    The largest overlaps choose first, and among equals the older name.
    """
    kept: dict[int, int] = {}
    used = set()
    for old, cluster in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if old not in used and cluster not in kept:
            kept[cluster] = old
            used.add(old)
    return kept


def _apply_events(db: Connection, proposal: Proposal, newest: int) -> None:
    @cache
    def label_now(label: int) -> int:
        return EVENTS.last_heir(db, label) if label > 0 else label

    def proposed() -> Iterator[tuple[int, int, Placement]]:
        query = "SELECT serial, event FROM mentions WHERE document = ? ORDER BY serial"
        for document, placements in proposal.placements.items():
            rows = db.execute(query, (document,)).fetchall()
            for (mention, event), placement in zip(rows, placements, strict=True):
                yield mention, event, placement

    def placed() -> Iterator[Placed]:
        return (Placed(m, event, label_now(place.label)) for m, event, place in proposed())

    events = GROUPINGS["event"]
    overruled = _apply(db, events, placed, proposal.new_ids, proposal.placements, newest)
    db.executemany(
        "UPDATE mentions SET confidence = ?, selected = ? WHERE serial = ?",
        ((p.confidence, p.selected, m) for m, _, p in proposed() if m not in overruled),
    )


def _apply_stories(db: Connection, proposed: Mapping[int, str], newest: int) -> None:
    stories, labels, new_ids = GROUPINGS["story"], {}, {}
    for number, name in enumerate(sorted(set(proposed.values())), start=1):
        story = STORIES.find(db, name)
        story = story and STORIES.current(db, story)
        if story and _is_anchored(db, stories, story, proposed, newest):
            labels[name] = story
        else:
            labels[name], new_ids[-number] = -number, name
    placed = [Placed(d, story_of(db, d), labels[name]) for d, name in proposed.items()]
    _apply(db, stories, placed.__iter__, new_ids, proposed, newest)


def _apply(
    db: Connection,
    grouping: Grouping,
    placed: Callable[[], Iterator[Placed]],
    new_ids: Mapping[int, str],
    refined: Container[int],
    newest: int,
) -> Container[int]:
    """Regroup the members of the `refined` documents, and return those that corrections overruled.

    `new_ids` has the id that a negative label gets if it inherits none.
    """
    overruled, held = _keep_corrections(db, grouping, placed)
    overlaps = Counter((old, overruled.get(member, label)) for member, old, label in placed())
    olds = {old for old, _ in overlaps}
    anchored = held | {old for old in olds if _is_anchored(db, grouping, old, refined, newest)}
    group_of, created = _choose_groups(db, grouping, overlaps, anchored, new_ids)
    moves = {
        member: new
        for member, old, label in placed()
        if (new := group_of[overruled.get(member, label)]) != old
    }
    dissolved = olds.difference(anchored, group_of.values())
    grouping.regroup(db, moves, created=created, dissolved=dissolved)
    return overruled


def _keep_corrections(
    db: Connection, grouping: Grouping, placed: Callable[[], Iterator[Placed]]
) -> tuple[Mapping[int, int], set[int]]:
    """Return the labels that corrections impose, and the groups whose pinned members stay put."""
    rules = read_rules(db, grouping.ledger.level)
    if not rules:
        return {}, set()
    pinned = {member for rule in rules for member in rule.members}
    labels = {member: label for member, _, label in placed() if member in pinned}
    outside = {member: grouping.group_of(db, member) for member in pinned.difference(labels)}
    # A member that is sent back to its group may meet others there.
    touched = {*labels.values(), *(grouping.group_of(db, member) for member in pinned)}
    near = [each for each in placed() if each.label in touched]
    near += (Placed(member, group, group) for member, group in outside.items())
    return overrule(rules, near), set(outside.values())


def _is_anchored(
    db: Connection, grouping: Grouping, group: int, refined: Container[int], newest: int
) -> bool:
    """Return whether documents that were left out of the refinement hold on to a group's id.

    Those that arrived during it do not: they follow the id.
    """
    return any(d <= newest and d not in refined for d in grouping.members(db, group).values())


def _choose_groups(
    db: Connection,
    grouping: Grouping,
    overlaps: Mapping[tuple[int, int], int],
    anchored: Collection[int],
    new_ids: Mapping[int, str],
) -> tuple[dict[int, int], list[int]]:
    """Return the group of each label, and the groups that had to be created."""
    ledger, labels = grouping.ledger, dict.fromkeys(label for _, label in overlaps)
    group_of = {label: label for label in labels if label > 0 and ledger.current(db, label)}
    taken = {*anchored, *group_of}
    group_of |= inherit_names(
        {
            pair: n
            for pair, n in overlaps.items()
            if pair[0] not in taken and pair[1] not in group_of
        }
    )
    created = {
        label: ledger.create(db, new_ids.get(label) or ledger.another_id(str(label)))
        for label in labels
        if label not in group_of
    }
    return group_of | created, list(created.values())
