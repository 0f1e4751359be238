"""A store's corrections of events, as examples for `links`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection

from ..coref.links.adapting import Lesson
from ..coref.views import view_of
from .database import Database
from .documents import load_document
from .mentions import mention_serials
from .pins import Rule, read_rules

# These two bound the documents that are compared at once.
_MENTIONS_A_SIDE = 6
_CORRECTIONS_A_LESSON = 100


def read_lessons(path: Path) -> Iterator[Lesson]:
    """Yield the merges and detachments in force, with the documents that they are about."""
    with Database(path).transaction() as db:
        rules = read_rules(db, "event")
        for start in range(0, len(rules), _CORRECTIONS_A_LESSON):
            yield _lesson(db, rules[start : start + _CORRECTIONS_A_LESSON])


def _lesson(db: Connection, rules: Sequence[Rule]) -> Lesson:
    sides = [[sorted(side)[:_MENTIONS_A_SIDE] for side in (r.first, r.second)] for r in rules]
    query = "SELECT document FROM mentions WHERE serial = ?"
    mentions = (mention for pair in sides for side in pair for mention in side)
    serials = sorted({db.execute(query, (mention,)).fetchone()[0] for mention in mentions})
    in_order = (mention for serial in serials for mention in mention_serials(db, serial))
    number_of = {mention: number for number, mention in enumerate(in_order)}
    documents = [load_document(db, serial) for serial in serials]
    return Lesson(
        [view_of(each.record, each.boilerplate).record for each in documents],
        [link.event_id for each in documents for link in each.links],
        [[[number_of[mention] for mention in side] for side in pair] for pair in sides],
    )
