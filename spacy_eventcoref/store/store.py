"""The public face of a store."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from sqlite3 import Connection

from ..coref.resolver import Resolver
from ..errors import BadInputError, BusyError, NoSpaceError, NotFoundError
from ..records import Event, InputDocument, ResolvedDocument
from .database import Database
from .documents import find_document, load_document, load_input, remove_documents
from .events import find_event
from .failures import NoStoreError
from .history import Change, Fate, current_event, read_changes, read_fate
from .provenance import Provenance, read_provenance
from .refinement import refine
from .search import find_events, load_event
from .settings import RecordedModel


class EventStore:
    """A store that exists. Other processes may read and write it at the same time.

    After waiting `timeout` seconds for another writer, a call raises BusyError.
    """

    def __init__(self, path: str | PathLike[str], *, timeout: float | None = None) -> None:
        self._database = Database(Path(path), timeout=timeout)
        # A pipeline lends its own, which may have a user's model or saved weights.
        self._resolver: Resolver | None = None

    def __enter__(self) -> "EventStore":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        """Return the number of documents."""
        with self._database.transaction() as db:
            return int(db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def close(self) -> None:
        self._database.close()

    def event(self, event_id: str) -> Event | None:
        """Return the event that an id stands for now, or None if its documents are gone."""
        with self._database.transaction() as db:
            current = current_event(db, self._event(db, event_id))
            return None if current is None else load_event(db, current)

    def fate(self, event_id: str) -> Fate:
        """Return what became of an id that the store once handed out."""
        with self._database.transaction() as db:
            return read_fate(db, self._event(db, event_id))

    def find(
        self,
        *,
        document: str | int | None = None,
        word: str | None = None,
        participant: str | None = None,
        date: str | None = None,
        limit: int | None = None,
    ) -> list[Event]:
        """Return the events that meet every given condition, the most widely reported first."""
        _require_count("limit", limit)
        with self._database.transaction() as db:
            return find_events(
                db,
                document=None if document is None else self._document(db, str(document)),
                word=word,
                participant=participant,
                period=None if date is None else str(date),
                limit=limit,
            )

    def changes(self, since: int = 0, *, limit: int | None = None) -> list[Change]:
        """Return the changes after the cursor `since`, the oldest first."""
        _require_count("cursor", since)
        _require_count("limit", limit)
        with self._database.transaction() as db:
            return read_changes(db, since, limit)

    def provenance(self, document: str | int | None = None) -> list[Provenance]:
        """Return which pipelines annotated the documents, or the one with this id."""
        with self._database.transaction() as db:
            serial = None if document is None else self._document(db, str(document))
            return read_provenance(db, serial)

    def delete(self, *doc_ids: str | int) -> None:
        """Remove documents with their text and mentions. One unknown id removes none."""
        try:
            with self._database.transaction(write=True) as db:
                for doc_id in doc_ids:
                    self._document(db, str(doc_id))
                remove_documents(db, list(map(str, doc_ids)))
        except NoSpaceError as error:
            raise NoSpaceError(f"Nothing was deleted. {error}") from None
        try:
            with suppress(BusyError):
                self._database.empty_log()
        except NoSpaceError:
            raise NoSpaceError(
                f"The documents were deleted from {self._database.path}, but there was no room to "
                "overwrite their old pages. Free some space, then open and close the store."
            ) from None

    def refine(self, *, last: int | None = None, progress: bool = False) -> list[Change]:
        """Re-cluster all documents, or the `last` so many, and return what changed."""
        _require_count("number of documents", last)
        with self._database.transaction() as db:
            resolver = self._resolver or RecordedModel.read(db).resolver()
            query = "SELECT serial FROM documents ORDER BY serial DESC LIMIT coalesce(?, -1)"
            serials = sorted(serial for (serial,) in db.execute(query, (last,)))
        return refine(self._database, resolver, serials, progress=progress)

    def _event(self, db: Connection, event_id: str) -> int:
        event = find_event(db, _storable(event_id))
        if event is None:
            raise NotFoundError(f"{self._database.path} never gave out the id {event_id!r}.")
        return event

    def _document(self, db: Connection, doc_id: str) -> int:
        document = find_document(db, _storable(doc_id))
        if document is None:
            raise NotFoundError(f"{self._database.path} has no document {doc_id!r}.")
        return document


def open_with_resolver(path: Path, resolver: Resolver, timeout: float | None = None) -> EventStore:
    """Return a store that refines with this resolver, which must have the store's model."""
    _read_settings(path, timeout).require_same_model(RecordedModel.of(resolver), path)
    store = EventStore(path, timeout=timeout)
    store._resolver = resolver
    return store


def recorded_resolver(path: Path, seed: int | None, timeout: float | None) -> Resolver | None:
    """Return the resolver that filled the store, or None if the store is yet to be made."""
    try:
        resolver = _read_settings(path, timeout).resolver()
    except NoStoreError:
        return None
    return resolver if seed is None else replace(resolver, seed=seed)


def _read_settings(path: Path, timeout: float | None) -> RecordedModel:
    with Database(path, timeout=timeout).transaction() as db:
        return RecordedModel.read(db)


def read_documents(path: Path) -> Iterator[tuple[InputDocument, ResolvedDocument]]:
    """Yield the documents in their order of arrival, as they were when the reading began."""
    with Database(path).transaction() as db:
        for (serial,) in db.execute("SELECT serial FROM documents ORDER BY 1"):
            resolved = load_document(db, serial)
            yield load_input(db, serial, resolved.record), resolved


def _storable(name: object) -> str:
    """Return a name with its bytes that are not UTF-8 escaped, as SQLite would refuse them."""
    return str(name).encode(errors="backslashreplace").decode()


def _require_count(what: str, value: int | None) -> None:
    if value is not None and not (isinstance(value, int) and 0 <= value < 2**63):
        raise BadInputError(f"The {what} is {value!r}. Give a whole number, 0 or more.")
