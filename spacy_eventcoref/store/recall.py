"""Find the documents before a window that a new one may belong with, by its parties and dates.

Each step has a limit, so the cost does not grow with the store.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from sqlite3 import Connection

from ..coref.online.window import Entry
from ..records import DocumentRecord
from .history import PARTIES
from .parties import parties_in

# So many of a document's first parties and periods each lead to so many of their latest documents.
_PARTIES, _PERIODS, _POSTINGS = 16, 6, 200
_RECALLED = 50


def recall_entries(db: Connection, record: DocumentRecord, before: int) -> list[Entry]:
    """Return the documents before a serial number that share most that is rare, oldest first."""
    votes: dict[int, float] = defaultdict(float)
    for documents in _postings(db, record, before):
        for document in documents:
            votes[document] += 1 / len(documents)
    best = nlargest(_RECALLED, votes, key=lambda document: (votes[document], document))
    query = "SELECT serial, story, day, terms, boilerplate FROM documents WHERE serial = ?"
    return [Entry(*db.execute(query, (serial,)).fetchone()) for serial in sorted(best)]


def _postings(db: Connection, record: DocumentRecord, before: int) -> Iterator[Sequence[int]]:
    """Yield the documents of each party, of each period, and of that period and any party."""
    ids = list(dict.fromkeys(party.id for party in parties_in(record) if party.is_named))
    found = (PARTIES.find(db, name) for name in ids[:_PARTIES])
    parties = [PARTIES.last_heir(db, party) for party in found if party is not None]
    for party in parties:
        rows = db.execute(
            """SELECT DISTINCT document FROM namings WHERE party = ? AND document < ?
            ORDER BY document DESC LIMIT ?""",
            (party, before, _POSTINGS),
        )
        yield [document for (document,) in rows]
    intervals = (m.facts.interval for m in record.mentions if m.facts and m.facts.interval)
    for period in list(dict.fromkeys(i.time for i in intervals if i.time))[:_PERIODS]:
        dated = db.execute(
            """SELECT document, EXISTS (
                SELECT 1 FROM namings WHERE namings.document = dated.document
                AND +party IN (SELECT value FROM json_each(?))
            ) FROM (
                SELECT DISTINCT document FROM mentions WHERE period = ? AND document < ?
                ORDER BY document DESC LIMIT ?
            ) AS dated""",
            (json.dumps(parties), period, before, _POSTINGS),
        ).fetchall()
        yield [document for document, _ in dated]
        yield [document for document, has_party in dated if has_party]
