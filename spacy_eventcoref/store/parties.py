"""The parties that each document names, and how corrections rename them.

A stored record keeps its parties as they were read. All that leaves the store is renamed.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from ..annotate.parties.identity import key_of
from ..facts import Party
from ..records import DocumentRecord, MentionRecord
from .history import PARTIES

_PRONOUNS = frozenset({"i", "we", "you", "he", "she", "it", "they", "his", "her", "its", "their"})


def parties_in(record: DocumentRecord) -> Iterator[Party]:
    return (party for m in record.mentions if m.facts for party in m.facts.parties)


def detached_in(db: Connection, doc_id: str) -> dict[str, int]:
    """Return the party that stands for each id which was detached in a document."""
    query = """SELECT read_as, second FROM detached_parties JOIN corrections ON serial = correction
    WHERE detached_parties.document = ? ORDER BY correction"""
    return dict(db.execute(query, (doc_id,)))


def corrected(db: Connection, doc_id: str, record: DocumentRecord) -> DocumentRecord:
    """Return the record of the document with an id, with its parties as the user has them."""
    if not db.execute("SELECT 1 FROM corrections WHERE level = 'party' LIMIT 1").fetchone():
        return record
    merged = db.execute(
        """SELECT id, serial FROM parties
        WHERE heir IS NOT NULL AND id IN (SELECT value FROM json_each(?))""",
        (json.dumps([party.id for party in parties_in(record)]),),
    )
    changes: dict[str, dict[str, Any]] = {}
    for read_as, party in (dict(merged) | detached_in(db, doc_id)).items():
        query = "SELECT id, name, is_named FROM parties WHERE serial = ?"
        new_id, name, is_named = db.execute(query, (PARTIES.last_heir(db, party),)).fetchone()
        named = {"name": name, "is_named": bool(is_named)} if name else {}
        changes[read_as] = {"id": new_id, **named}
    if not changes:
        return record
    return replace(record, mentions=tuple(_renamed(m, changes) for m in record.mentions))


def _renamed(mention: MentionRecord, changes: dict[str, dict[str, Any]]) -> MentionRecord:
    if not (mention.facts and any(party.id in changes for party in mention.facts.parties)):
        return mention
    parties: dict[tuple[str, str], Party] = {}
    for party in mention.facts.parties:
        new = replace(party, **changes.get(party.id, {}))
        parties.setdefault((new.role, new.id), new)
    return replace(mention, facts=replace(mention.facts, parties=tuple(parties.values())))


def write_namings(db: Connection, document: int, record: DocumentRecord) -> None:
    """Note each way in which a document names a party, from its record as it was read."""
    query = "SELECT id, text FROM documents WHERE serial = ?"
    doc_id, text = db.execute(query, (document,)).fetchone()
    unmerged, rows = detached_in(db, doc_id), dict[tuple[int, str], str]()
    for party in parties_in(record):
        if party.id not in unmerged:
            query = "INSERT INTO parties (id, is_named) VALUES (?, ?)"
            found = PARTIES.find(db, party.id)
            unmerged[party.id] = (
                found or db.execute(query, (party.id, party.is_named)).lastrowid or 0
            )
        for alias in _aliases(party, text):
            rows.setdefault((unmerged[party.id], alias), party.name)
    db.execute("DELETE FROM namings WHERE document = ?", (document,))
    db.executemany(
        "INSERT INTO namings (document, unmerged, alias, party, name) VALUES (?, ?, ?, ?, ?)",
        [(document, own, alias, PARTIES.last_heir(db, own), n) for (own, alias), n in rows.items()],
    )


def _aliases(party: Party, text: str) -> list[str]:
    """Return the normal forms of a party's name, and of its words here if those are a name too."""
    if not party.is_named:
        return [""]
    words = text[party.start : party.end].split()
    is_name = words and words[-1][0].isupper() and words[-1].lower() not in _PRONOUNS
    return [alias_of(party.name), *([alias_of(" ".join(words))] if is_name else [])]


def alias_of(name: str) -> str:
    return " ".join(key_of(name))
