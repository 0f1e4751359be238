"""Whole events and stories, as users get them."""

import json
import re
from collections.abc import Callable
from functools import lru_cache, partial
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..coref.events import make_event
from ..coref.stories.building import make_story
from ..records import Argument, Event, Mention, Offsets, Story
from .documents import load_member
from .events import SUMMARY, read_details, read_said
from .history import STORIES

_SENTENCE_END = re.compile(r"""(?:(?<=\w{3}[.!?])|(?<=[.!?]["')\u201d]))\s+(?![a-z])|\n\s*\n""")
_SENTENCE_REACH = 500


class _Source(NamedTuple):
    """What a mention shows of its document."""

    id: str
    text: str
    title: str | None
    meta: dict[str, Any]


def event_loader(db: Connection) -> Callable[[int], Event]:
    """Return a function that loads events, and reads the documents that they share only once."""
    return partial(_load_event, db, lru_cache(maxsize=1000)(partial(_load_source, db)))


def _load_source(db: Connection, document: int) -> _Source:
    query = "SELECT id, text, title, meta FROM documents WHERE serial = ?"
    doc_id, text, title, meta = db.execute(query, (document,)).fetchone()
    return _Source(doc_id, text, title, json.loads(meta or "{}"))


def _load_event(db: Connection, source: Callable[[int], _Source], event: int) -> Event:
    query = f"SELECT {SUMMARY} FROM events WHERE serial = ?"
    event_id, name, generic, *details = db.execute(query, (event,)).fetchone()
    rows = db.execute(
        """SELECT document, start, end, text, label, confidence, said, context FROM mentions
        WHERE event = ? ORDER BY document, serial""",
        (event,),
    )
    mentions = []
    for serial, start, end, text, label, confidence, said, context in rows:
        document, facts = source(serial), read_said(said)
        sentence, arguments = json.loads(context)
        first, last = sentence or _guess_sentence(document.text, start, end)
        mention = Mention(
            *(document.id, start, end, text, label, confidence),
            facts=facts and facts.in_document(document.id),
            sentence=document.text[first:last],
            sentence_start=first,
            arguments={r: Argument(a, b, document.text[a:b]) for r, (a, b) in arguments.items()},
            document_title=document.title,
            meta=document.meta,
        )
        mentions.append(mention)
    return make_event(event_id, name, generic, mentions, read_details(*details))


def _guess_sentence(text: str, start: int, end: int) -> Offsets:
    """Return a mention's sentence by its punctuation, where no parser's bounds were stored."""
    first, last = max(0, start - _SENTENCE_REACH), min(len(text), end + _SENTENCE_REACH)
    ends = [gap.end() for gap in _SENTENCE_END.finditer(text, first, start)]
    after = _SENTENCE_END.search(text, end, last)
    return max([first, *ends]), after.start() if after else last


def load_story(db: Connection, story: int) -> Story:
    query = "SELECT serial FROM documents WHERE story = ? ORDER BY serial"
    rows = db.execute(query, (STORIES.id_of(db, story),)).fetchall()
    return make_story([load_member(db, serial) for (serial,) in rows])
