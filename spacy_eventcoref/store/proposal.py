"""Cluster stored documents anew, a block at a time, without changing the store."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from tqdm import tqdm

from ..coref.blocks import Block, plan_around_boilerplate
from ..coref.resolver import Resolver, sketch_of, version_of
from ..coref.witnesses import Address, Witness, addresses_in, witnesses_at
from ..io.packing import unpack_record
from ..records import DocumentRecord, Link, ResolvedDocument
from .database import Database
from .documents import load_boilerplate, load_document
from .events import read_addresses
from .mentions import dump_selected
from .parties import corrected

# About 1 GB for `links`.
BLOCK_MENTIONS = 60_000
# How many documents from outside a block stand for an event or a story that reaches into it.
_SETTLED_DOCUMENTS = 3
# The queries for a document's events and for an event's documents, and the same for stories.
_SHARING = (
    (
        "SELECT event FROM mentions WHERE document = ?",
        "SELECT DISTINCT document FROM mentions WHERE event = ?",
    ),
    (
        "SELECT story FROM documents WHERE serial = ?",
        "SELECT serial FROM documents WHERE story = ?",
    ),
)


class Placement(NamedTuple):
    """Where a mention should go. A positive label is a stored event, a negative one a new one."""

    label: int
    confidence: float
    selected: str | None


@dataclass
class Proposal:
    """New clusters, by the documents' serial numbers. `new_ids` has each negative label's id."""

    placements: dict[int, list[Placement]] = field(default_factory=dict)
    stories: dict[int, str] = field(default_factory=dict)
    versions: dict[int, str] = field(default_factory=dict)
    new_ids: dict[int, str] = field(default_factory=dict)
    # By label, the mentions that were given it before the last block.
    addresses: dict[int, list[Address]] = field(default_factory=dict)

    def drop_outdated(self, db: Connection, serials: Iterable[int]) -> None:
        """Forget those documents that were deleted meanwhile, or now have other mentions."""
        query = "SELECT version FROM documents WHERE serial = ?"
        for serial in filter(self.versions.__contains__, serials):
            if db.execute(query, (serial,)).fetchone() != (self.versions[serial],):
                del self.placements[serial], self.stories[serial], self.versions[serial]


def propose(
    database: Database, resolver: Resolver, serials: Sequence[int], *, progress: bool
) -> Proposal:
    """Return new clusters for some documents.

    Each block can link to the documents that are not among these, and to the blocks before it.
    """
    proposal, refined, pending = Proposal(), set(serials), set(serials)
    with database.transaction() as db:
        blocks = _plan(db, serials)
    for block, _, struck in tqdm(blocks, desc="Refining", unit="block", disable=not progress):
        with database.transaction() as db:
            records = {s: record for s in block if (record := _record(db, s)) is not None}
            settled = _settled(db, block, pending)
            proposal.drop_outdated(db, settled)
            earlier = [_load_settled(db, serial, proposal) for serial in settled]
            if struck is not None:
                struck |= load_boilerplate(db, settled)
        labels = {link.event_id: int(link.event_id) for each in earlier for link in each.links}
        recall = partial(_recall, database, proposal, refined, set(settled))
        resolved, _ = resolver.resolve_whole(
            list(records.values()), earlier=earlier, recall=recall, boilerplate=struck
        )
        pending.difference_update(block)
        for serial, document in zip(records, resolved, strict=True):
            for link in document.links:
                if link.event_id not in labels:
                    labels[link.event_id] = label = -1 - len(proposal.new_ids)
                    proposal.new_ids[label] = link.event_id
            proposal.stories[serial] = document.story
            proposal.versions[serial] = version_of(document.record)
            proposal.placements[serial] = [
                Placement(labels[link.event_id], link.confidence, dump_selected(link))
                for link in document.links
            ]
            if pending:
                for name, addresses in addresses_in(serial, document).items():
                    proposal.addresses.setdefault(labels[name], []).extend(addresses)
    return proposal


def _recall(
    database: Database,
    proposal: Proposal,
    refined: Container[int],
    shown: Container[int],
    label: str,
) -> list[Witness]:
    """Return an event's witnesses, from the documents that stay and from the blocks so far."""
    placed = proposal.addresses.get(int(label), [])
    with database.transaction() as db:
        proposal.drop_outdated(db, {address.document for address in placed})
        addresses = [a for a in read_addresses(db, int(label)) if a.document not in refined]
        addresses += (address for address in placed if address.document in proposal.versions)
        return witnesses_at(addresses, partial(load_document, db), shown)


def _plan(db: Connection, serials: Sequence[int]) -> list[Block]:
    """Return blocks of related documents. Settled documents do the work of the plan's guests."""
    sketches = {s: sketch_of(record) for s in serials if (record := _record(db, s)) is not None}
    stored = list(sketches)
    # The other documents with a footer may be among those that are left out.
    (total,) = db.execute("SELECT count(*) FROM documents").fetchone()
    known = load_boilerplate(db, stored if len(stored) < total else ())
    blocks = plan_around_boilerplate(
        list(sketches.values()),
        BLOCK_MENTIONS,
        lambda i: load_document(db, stored[i]).record,
        known,
    )
    return [Block(sorted(stored[i] for i in own), [], struck) for own, _, struck in blocks if own]


def _record(db: Connection, serial: int) -> DocumentRecord | None:
    row = db.execute("SELECT id, record FROM documents WHERE serial = ?", (serial,)).fetchone()
    return None if row is None else corrected(db, row[0], unpack_record(row[1]))


def _settled(db: Connection, block: Sequence[int], pending: set[int]) -> list[int]:
    """Return settled documents that share an event or a story with the block: the nearest."""
    found: set[int] = set()
    for own, sharing in _SHARING:
        for key in {key for serial in block for (key,) in db.execute(own, (serial,))}:
            settled = [serial for (serial,) in db.execute(sharing, (key,)) if serial not in pending]
            settled.sort(key=lambda serial: abs(serial - block[0]))
            found.update(settled[:_SETTLED_DOCUMENTS])
    return sorted(found)


def _load_settled(db: Connection, serial: int, proposal: Proposal) -> ResolvedDocument:
    """Return a settled document with labels for event ids. The resolver's ids are no numbers."""
    query = "SELECT id, story, record FROM documents WHERE serial = ?"
    doc_id, story, data = db.execute(query, (serial,)).fetchone()
    query = "SELECT event FROM mentions WHERE document = ? ORDER BY serial"
    rows = proposal.placements.get(serial) or db.execute(query, (serial,))
    links = tuple(Link(str(row[0]), "", "", 1.0) for row in rows)
    record = corrected(db, doc_id, unpack_record(data))
    return ResolvedDocument(record, proposal.stories.get(serial, story), links)
