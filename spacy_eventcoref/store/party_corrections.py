"""Merge and detach parties, and undo that. A refusal rolls the transaction back."""

from collections.abc import Iterable
from sqlite3 import Connection

from ..errors import BadInputError, NotFoundError
from ..io.packing import unpack_record
from .corrections import Entry, add_entry, causing, contradiction
from .events import recount_events
from .history import EVENTS, PARTIES
from .mentions import rewrite_mentions
from .parties import corrected, detached_in, parties_in, write_namings
from .rows import update_row
from .stories import revise_stories


def merge_parties(db: Connection, first: int, second: int) -> int:
    """Merge the second party into the first, or a description into a name. Return the number."""
    query = "SELECT is_named FROM parties WHERE serial = ?"
    if db.execute(query, (first,)).fetchone() < db.execute(query, (second,)).fetchone():
        first, second = second, first
    db.execute(
        """UPDATE parties SET name = (SELECT name FROM namings WHERE party = parties.serial
        GROUP BY name ORDER BY count(*) DESC, name) WHERE serial = ? AND name IS NULL""",
        (first,),
    )
    number = add_entry(db, Entry("merge", "party", first, second))
    PARTIES.set_heir(db, second, first)
    _check_detachments(db)
    with causing(db, number):
        PARTIES.log(db, "merged", second, [first])
        PARTIES.log(db, "grown", first)
        _rename(db, _documents_of(db, second))
    return number


def detach_party(db: Connection, party: int, document: int) -> int:
    """Make a party in one document another than in the rest, and return the number."""
    query = "SELECT id, record FROM documents WHERE serial = ?"
    doc_id, data = db.execute(query, (document,)).fetchone()
    name, query = PARTIES.id_of(db, party), "SELECT document, unmerged FROM namings WHERE party = ?"
    rows = db.execute(query, (party,)).fetchall()
    own, others = ({u for d, u in rows if (d == document) == is_own} for is_own in (True, False))
    if not own:
        raise NotFoundError(f"The document {doc_id!r} does not have the party {name}.")
    if not others:
        raise BadInputError(f"No other document has the party {name}, so it is apart already.")
    _refuse_merged(db, own - others)
    new = PARTIES.create(db, PARTIES.another_id(f"{name} {document}"))
    number = add_entry(db, Entry("detach", "party", party, new, doc_id))
    earlier = detached_in(db, doc_id)
    read = {p.id: p.is_named for p in parties_in(unpack_record(data))}
    read = {p: named for p, named in read.items() if earlier.get(p, PARTIES.find(db, p)) in own}
    update_row(db, "parties", new, {"is_named": any(read.values())})
    query = "INSERT INTO detached_parties (document, correction, read_as) VALUES (?, ?, ?)"
    db.executemany(query, [(doc_id, number, read_as) for read_as in read])
    with causing(db, number):
        PARTIES.log(db, "new", new)
        PARTIES.log(db, "split", party, [new])
        _rename(db, [document])
    return number


def undo_in_parties(db: Connection, number: int, entry: Entry) -> None:
    """Part two merged parties, or put a detached one back. The entry is marked as undone."""
    documents = _documents_of(db, PARTIES.last_heir(db, entry.second))
    whole = PARTIES.last_heir(db, entry.first)
    if entry.action == "detach":
        _refuse_merged(db, [entry.second])
        db.execute("DELETE FROM detached_parties WHERE correction = ?", (number,))
    PARTIES.set_heir(db, entry.second, whole if entry.action == "detach" else None)
    _check_detachments(db)
    with causing(db, number):
        if entry.action == "detach":
            PARTIES.log(db, "merged", entry.second, [whole])
            PARTIES.log(db, "grown", whole)
        else:
            PARTIES.log(db, "new", entry.second)
            PARTIES.log(db, "split", whole, [entry.second])
        _rename(db, documents)


def _entries(db: Connection, action: str) -> list[tuple[int, int, int]]:
    """Return the number and the two parties of each such correction in force, the latest first."""
    query = """SELECT serial, first, second FROM corrections WHERE level = 'party' AND is_undone = 0
    AND action = ? AND (action = 'merge' OR document IS NOT NULL) ORDER BY serial DESC"""
    return db.execute(query, (action,)).fetchall()


def _refuse_merged(db: Connection, leaving: Iterable[int]) -> None:
    """Refuse to take from a merge all that it had on one side."""
    for number, *sides in _entries(db, "merge"):
        if not set(sides).isdisjoint(leaving):
            raise contradiction(db, number)


def _check_detachments(db: Connection) -> None:
    for number, first, second in _entries(db, "detach"):
        if PARTIES.last_heir(db, first) == PARTIES.last_heir(db, second):
            raise contradiction(db, number)


def _documents_of(db: Connection, party: int) -> list[int]:
    query = "SELECT DISTINCT document FROM namings WHERE party = ? ORDER BY 1"
    return [document for (document,) in db.execute(query, (party,))]


def _rename(db: Connection, documents: Iterable[int]) -> None:
    """Apply the corrections to some documents anew, and report the events that it changes."""
    events, changed = set[int](), []
    for document in documents:
        query = "SELECT id, record FROM documents WHERE serial = ?"
        doc_id, data = db.execute(query, (document,)).fetchone()
        record = unpack_record(data)
        write_namings(db, document, record)
        if own := rewrite_mentions(db, document, corrected(db, doc_id, record)):
            events |= own
            changed.append(document)
    recount_events(db, events)
    for event in sorted(events):
        EVENTS.log(db, "revised", event)
    revise_stories(db, changed)
