"""Cluster stored documents anew, a block at a time, without changing the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from tqdm import tqdm

from ..coref.resolver import Resolver
from ..io.packing import unpack_record
from ..records import DocumentRecord, Link, ResolvedDocument
from .database import Database
from .documents import dump_selected

# About 1 GB for `links`.
BLOCK_MENTIONS = 60_000
# How many documents from outside a block stand for an event that reaches into it.
_WITNESSES = 3


class Placement(NamedTuple):
    """A positive label is a stored event, and a negative one is a new cluster."""

    label: int
    confidence: float
    selected: str | None


@dataclass
class Proposal:
    """By the documents' serial numbers. `new_ids` has an id for each negative label."""

    placements: dict[int, list[Placement]] = field(default_factory=dict)
    stories: dict[int, str] = field(default_factory=dict)
    new_ids: dict[int, str] = field(default_factory=dict)


def propose(
    database: Database, resolver: Resolver, serials: Sequence[int], *, progress: bool
) -> Proposal:
    """Each block can link to the documents that are not among these, and to the earlier blocks."""
    proposal, pending = Proposal(), set(serials)
    with database.transaction() as db:
        blocks = list(_blocks(db, serials))
    for block in tqdm(blocks, desc="Refining", unit="block", disable=not progress):
        with database.transaction() as db:
            records = {s: record for s in block if (record := _record(db, s)) is not None}
            earlier = [_witness(db, s, proposal) for s in _witnesses(db, block, pending)]
        labels = {link.event_id: int(link.event_id) for each in earlier for link in each.links}
        resolved, _ = resolver.resolve(list(records.values()), earlier=earlier)
        for serial, document in zip(records, resolved, strict=True):
            for link in document.links:
                if link.event_id not in labels:
                    labels[link.event_id] = label = -1 - len(proposal.new_ids)
                    proposal.new_ids[label] = link.event_id
            proposal.stories[serial] = document.story
            proposal.placements[serial] = [
                Placement(labels[link.event_id], link.confidence, dump_selected(link))
                for link in document.links
            ]
        pending.difference_update(block)
    return proposal


def _blocks(db: Connection, serials: Sequence[int]) -> Iterator[list[int]]:
    block: list[int] = []
    size = 0
    for serial in serials:
        block.append(serial)
        query = "SELECT count(*) FROM mentions WHERE document = ?"
        # A document without mentions still takes room.
        size += 1 + db.execute(query, (serial,)).fetchone()[0]
        if size >= BLOCK_MENTIONS or serial == serials[-1]:
            yield block
            block, size = [], 0


def _record(db: Connection, serial: int) -> DocumentRecord | None:
    row = db.execute("SELECT record FROM documents WHERE serial = ?", (serial,)).fetchone()
    return None if row is None else unpack_record(row[0])


def _witnesses(db: Connection, block: Sequence[int], pending: set[int]) -> list[int]:
    """Settled documents that share an event with the block: the nearest in the stream."""
    own = "SELECT event FROM mentions WHERE document = ?"
    sharing = "SELECT DISTINCT document FROM mentions WHERE event = ?"
    found: set[int] = set()
    for event in {event for serial in block for (event,) in db.execute(own, (serial,))}:
        settled = [serial for (serial,) in db.execute(sharing, (event,)) if serial not in pending]
        found.update(sorted(settled, key=lambda serial: abs(serial - block[0]))[:_WITNESSES])
    return sorted(found)


def _witness(db: Connection, serial: int, proposal: Proposal) -> ResolvedDocument:
    """Its labels stand in for event ids. No id that the resolver makes is a number."""
    query = "SELECT story, record FROM documents WHERE serial = ?"
    story, record = db.execute(query, (serial,)).fetchone()
    query = "SELECT event FROM mentions WHERE document = ? ORDER BY serial"
    rows = proposal.placements.get(serial) or db.execute(query, (serial,))
    links = tuple(Link(str(row[0]), "", "", 1.0) for row in rows)
    return ResolvedDocument(unpack_record(record), proposal.stories.get(serial, story), links)
