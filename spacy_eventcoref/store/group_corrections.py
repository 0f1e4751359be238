"""Merge and detach events and stories, and undo that. A refusal rolls the transaction back."""

from collections import Counter
from collections.abc import Collection
from sqlite3 import Connection

from ..errors import BadInputError
from .corrections import Entry, add_entry, causing, contradiction
from .grouping import GROUPINGS, Grouping
from .history import Level
from .pins import Pin, Rule, add_pins, read_rule, read_rules


def merge_groups(db: Connection, level: Level, first: int, second: int) -> int:
    """Merge the second group into the first, and return the correction's number."""
    grouping = GROUPINGS[level]
    sides = [grouping.members(db, group) for group in (first, second)]
    number = add_entry(db, Entry("merge", level, first, second))
    with causing(db, number):
        grouping.regroup(db, dict.fromkeys(sides[1], first))
    _check_rules(db, grouping, sides[1])
    _pin(db, level, number, *sides)
    return number


def detach_member(
    db: Connection, level: Level, member: int, document: str, offsets: tuple[int, ...] = ()
) -> int:
    """Give a mention an event of its own, or a document a story, and return the number."""
    grouping = GROUPINGS[level]
    ledger, group = grouping.ledger, grouping.group_of(db, member)
    others, name = grouping.members(db, group).keys() - {member}, ledger.id_of(db, group)
    if not others:
        raise BadInputError(f"That is all there is of the {level} {name}, so it is apart already.")
    new = ledger.create(db, ledger.another_id(f"{name} {member}"))
    number = add_entry(db, Entry("detach", level, group, new, document, *offsets))
    # The later word counts, as long as an earlier correction keeps something to say.
    for rule in read_rules(db, level, [member]):
        if len(rule.first if member in rule.first else rule.second) > 1:
            query = "UPDATE pins SET released_by = ? WHERE correction = ? AND member = ?"
            db.execute(query, (number, rule.number, member))
    with causing(db, number):
        grouping.regroup(db, {member: new}, created=[new])
    _check_rules(db, grouping, [member])
    _pin(db, level, number, others, [member])
    return number


def undo_in_groups(db: Connection, number: int, entry: Entry) -> None:
    """Drop a correction's rule, and move its second side back if both sides are still there."""
    grouping, rule = GROUPINGS[entry.level], read_rule(db, number)
    query = "SELECT correction, member FROM pins WHERE released_by = ?"
    released = db.execute(query, (number,)).fetchall()
    db.execute("DELETE FROM pins WHERE correction = ?", (number,))
    if rule is None:
        return
    db.execute("UPDATE pins SET released_by = NULL WHERE released_by = ?", (number,))
    with causing(db, number):
        if rule.action == "merge":
            moved = _unmerge(db, grouping, rule, entry.second)
        else:
            moved = _reattach(db, grouping, rule)
    _check_rules(db, grouping, {*moved, *(member for _, member in released)})


def _unmerge(db: Connection, grouping: Grouping, merge: Rule, revived: int) -> set[int]:
    """Give the merged group its id and its members back, and return those."""
    moved = set(merge.second)
    for rule in read_rules(db, grouping.ledger.level, merge.second):
        if rule.action == "merge" and rule.number < merge.number:
            moved |= rule.members
    # A later merge stays with the rest of the group.
    for rule in read_rules(db, grouping.ledger.level, moved):
        if rule.action == "merge" and rule.first - moved and rule.second - moved:
            query = "DELETE FROM pins WHERE correction = ? AND member = ?"
            db.executemany(query, [(rule.number, member) for member in moved])
    grouping.ledger.set_heir(db, revived, None)
    grouping.regroup(db, dict.fromkeys(sorted(moved), revived), created=[revived])
    return moved


def _reattach(db: Connection, grouping: Grouping, detachment: Rule) -> set[int]:
    """Put a detached member where most of its former fellows are, and return it."""
    fellows = detachment.first
    for rule in read_rules(db, grouping.ledger.level, detachment.second):
        if rule.action == "merge":
            fellows = fellows & rule.members or fellows
    ((group, _),) = Counter(grouping.group_of(db, m) for m in sorted(fellows)).most_common(1)
    grouping.regroup(db, dict.fromkeys(detachment.second, group))
    return detachment.second


def _pin(db: Connection, level: Level, number: int, *sides: Collection[int]) -> None:
    for side, members in enumerate(sides):
        add_pins(db, level, {member: [Pin(number, side, None)] for member in members})


def _check_rules(db: Connection, grouping: Grouping, moved: Collection[int]) -> None:
    """Refuse a move that has broken a correction."""
    for rule in reversed(read_rules(db, grouping.ledger.level, moved)):
        if not rule.holds({member: grouping.group_of(db, member) for member in rule.members}):
            raise contradiction(db, rule.number)
