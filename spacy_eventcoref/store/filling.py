"""Fill a new store with documents that were resolved together."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from ..coref.online.memory import Arrival
from ..coref.resolver import Resolver
from ..errors import EventCorefError
from ..io.writing import check_writable
from ..records import ResolvedDocument
from .database import Database
from .documents import put_document, renew_extras
from .failures import NoStoreError
from .history import EVENTS, last_cursor
from .rows import write_meta
from .settings import RecordedModel
from .versions import load_version


def check_fillable(path: Path) -> None:
    """Refuse a path that `fill` would refuse, before the work and not after it."""
    try:
        with Database(path).transaction(write=True) as db:
            _require_unused(db, path)
    except NoStoreError:
        check_writable(path.expanduser())


def fill(
    path: Path, resolver: Resolver, documents: Iterable[tuple[Arrival, ResolvedDocument]]
) -> None:
    """Store all documents or none, under the ids that they have, as if they came in this order."""
    settings = RecordedModel.of(resolver).to_json()
    database = Database(path, {"settings": settings})
    with database.transaction(write=True) as db:
        _require_unused(db, path)
        write_meta(db, "settings", settings)
        for arrival, resolved in documents:
            # Copies of a text without an id are one document to a store.
            if load_version(db, arrival):
                renew_extras(db, arrival)
            else:
                put_document(db, arrival, _as_arriving(db, resolved))
    database.empty_log()
    database.close()


def _as_arriving(db: Connection, resolved: ResolvedDocument) -> ResolvedDocument:
    """Return a document whose links say which events it is the first to report."""
    links = (replace(x, is_new=EVENTS.find(db, x.event_id) is None) for x in resolved.links)
    return replace(resolved, links=tuple(links))


def _require_unused(db: Connection, path: Path) -> None:
    if last_cursor(db) or db.execute("SELECT 1 FROM documents").fetchone():
        raise EventCorefError(
            f"{path} is in use, and a collection would not link to its events. Name a new store, "
            f"or add to this one with `eventcoref stream --store {path}`."
        )
