"""Reading whole events, and finding them by word, participant and date."""

import re
from sqlite3 import Connection

from ..coref.events import make_event
from ..coref.periods import bounds_of, lies_within
from ..errors import BadInputError
from ..records import Event, Mention
from .events import SUMMARY, read_details, read_said

# What the index takes for a word.
_WORD = re.compile(r"[^\W_]+")


def load_event(db: Connection, event: int) -> Event:
    query = f"SELECT {SUMMARY} FROM events WHERE serial = ?"
    event_id, name, generic, *details = db.execute(query, (event,)).fetchone()
    rows = db.execute(
        """SELECT id, start, end, mentions.text, label, confidence, said
        FROM mentions JOIN documents ON documents.serial = document
        WHERE event = ? ORDER BY document, mentions.serial""",
        (event,),
    )
    mentions = []
    for doc_id, start, end, text, label, confidence, said in rows:
        facts = read_said(said)
        facts = facts and facts.in_document(doc_id)
        mentions.append(Mention(doc_id, start, end, text, label, confidence, facts))
    return make_event(event_id, name, generic, mentions, read_details(*details))


def find_events(
    db: Connection,
    *,
    document: int | None = None,
    word: str | None = None,
    participant: str | None = None,
    period: str | None = None,
    limit: int | None = None,
) -> list[Event]:
    """Return the events that meet every given condition, the most widely reported first."""
    conditions = ["n_documents > 0"]
    values: list[object] = []
    if document is not None:
        conditions.append("serial IN (SELECT event FROM mentions WHERE document = ?)")
        values.append(document)
    for column, words in (("words", word), ("participants", participant)):
        if words is not None:
            conditions.append(
                """serial IN (SELECT event FROM mentions WHERE serial IN
                (SELECT rowid FROM search WHERE search MATCH ?))"""
            )
            values.append(_match(column, words))
    if period is not None:
        conditions.append(
            """serial IN (SELECT serial FROM events
            WHERE time BETWEEN ? AND ? AND lies_within(time, ?, ?) UNION
            SELECT event FROM mentions WHERE document IN
            (SELECT serial FROM documents WHERE day BETWEEN ? AND ?))"""
        )
        db.create_function("lies_within", 3, lies_within, deterministic=True)
        first, last = bounds_of(period)
        # The index narrows the times down by their year. "~" sorts after all that follows a day.
        values += first[:4], f"{last}~", first, last, first, last
    rows = db.execute(
        f"""SELECT serial FROM events WHERE {" AND ".join(conditions)}
        ORDER BY n_documents DESC, n_mentions DESC, serial LIMIT coalesce(?, -1)""",
        (*values, limit),
    )
    return [load_event(db, event) for (event,) in rows.fetchall()]


def _match(column: str, text: str) -> str:
    """Return the index's query for all the words, each quoted so that none is an operator."""
    words = _WORD.findall(text)
    if not words:
        raise BadInputError(f"{text!r} has no letter or digit to search for.")
    return " AND ".join(f'{column} : "{word}"' for word in words)
