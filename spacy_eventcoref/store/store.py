"""The public face of a store."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from ..coref.filters import Filter
from ..coref.resolver import Resolver
from ..errors import BadInputError, BusyError, NoSpaceError, NotFoundError
from ..records import Event, InputDocument, ResolvedDocument, Story
from .corrections import Correction, read_corrections, read_entry
from .database import Database
from .documents import find_document, load_member, remove_documents
from .failures import NoStoreError
from .group_corrections import detach_member, merge_groups, undo_in_groups
from .history import EVENTS, LEDGERS, PARTIES, STORIES, Change, Fate, Ledger, read_changes
from .loading import event_loader, load_story
from .mentions import find_mention
from .party_corrections import detach_party, merge_parties, undo_in_parties
from .provenance import Provenance, read_provenance
from .refinement import refine
from .rows import update_row
from .search import Query, find_events, find_stories
from .settings import RecordedModel

_Item = TypeVar("_Item", Event, Story)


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
            current = EVENTS.current(db, self._look_up(db, event_id, EVENTS)[1])
            return None if current is None else event_loader(db)(current)

    def story(self, story_id: str) -> Story | None:
        """Return the story that an id stands for now, or None if its documents are gone."""
        with self._database.transaction() as db:
            current = STORIES.current(db, self._look_up(db, story_id, STORIES)[1])
            return None if current is None else load_story(db, current)

    def document(self, document_id: str | int) -> InputDocument:
        """Return a document's id, text, date, title and meta."""
        with self._database.transaction() as db:
            return load_member(db, self._document(db, str(document_id)))[0]

    def fate(self, event_id: str) -> Fate:
        """Return what became of the id of an event, a story or a party."""
        with self._database.transaction() as db:
            ledger, serial = self._look_up(db, event_id)
            return ledger.fate(db, serial)

    def find(
        self,
        *,
        document: str | int | None = None,
        word: str | None = None,
        participant: str | None = None,
        type: str | None = None,
        status: str | None = None,
        party: str | None = None,
        place: str | None = None,
        date: str | None = None,
        min_documents: int | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Event]:
        """Return the events that meet every condition, the most widely reported first.

        `offset` skips so many of them, and `limit` is the size of the page.
        """
        conditions = {
            **{"document": document, "word": word, "participant": participant, "type": type},
            **{"status": status, "party": party, "place": place, "date": date},
            "min_documents": min_documents,
        }
        return list(self._search(find_events, conditions, offset, limit))

    def stories(
        self, *, limit: int | None = None, offset: int = 0, **conditions: Any
    ) -> list[Story]:
        """Return the stories that meet every condition of `find`, the largest first."""
        return list(self._search(find_stories, conditions, offset, limit))

    def changes(
        self, since: int = 0, *, limit: int | None = None, of: str = "events"
    ) -> list[Change]:
        """Return the changes after the cursor `since`, the oldest first.

        They are `of` "events", "stories", "parties" or "all".
        """
        _require_count("cursor", since)
        _require_count("limit", limit)
        levels = [level for level, ledger in LEDGERS.items() if of in (ledger.table, "all")]
        if not levels:
            raise BadInputError(
                f"There are no changes of {of!r}. Give events, stories, parties or all."
            )
        with self._database.transaction() as db:
            return read_changes(db, since, limit, levels)

    def merge(self, event_id: str, other_id: str) -> Correction:
        """Join two events, two stories or two parties under the first id, for good."""
        with self._database.transaction(write=True) as db:
            (ledger, first), (other, second) = (self._alive(db, i) for i in (event_id, other_id))
            if ledger != other:
                raise BadInputError(
                    f"Cannot merge the {other.level} {other_id} into the {ledger.level} "
                    f"{event_id}. Give two ids of one kind."
                )
            if first == second:
                raise BadInputError(f"{event_id} and {other_id} are one {ledger.level} already.")
            if ledger is PARTIES:
                return _correction(db, merge_parties(db, first, second))
            return _correction(db, merge_groups(db, ledger.level, first, second))

    def detach(self, document_id: str | int, start: int, end: int | None = None) -> Correction:
        """Take the mention at these offsets out of its event, for good."""
        _require_count("start", start)
        _require_count("end", end)
        with self._database.transaction(write=True) as db:
            document = self._document(db, doc_id := str(document_id))
            mention, *offsets = find_mention(db, document, start, end)
            return _correction(db, detach_member(db, "event", mention, doc_id, tuple(offsets)))

    def detach_document(self, document_id: str | int) -> Correction:
        """Take a document out of its story, for good."""
        with self._database.transaction(write=True) as db:
            document = self._document(db, doc_id := str(document_id))
            return _correction(db, detach_member(db, "story", document, doc_id))

    def detach_party(self, document_id: str | int, party_id: str) -> Correction:
        """Make a party in this document another than the one in the other documents, for good."""
        with self._database.transaction(write=True) as db:
            document = self._document(db, str(document_id))
            return _correction(
                db, detach_party(db, self._alive(db, party_id, PARTIES)[1], document)
            )

    def corrections(self) -> list[Correction]:
        """Return all the corrections, the oldest first."""
        with self._database.transaction() as db:
            return read_corrections(db)

    def undo(self, number: int) -> Correction:
        """Take back the correction with this number."""
        _require_count("number", number)
        with self._database.transaction(write=True) as db:
            if (entry := read_entry(db, number)) is None:
                raise NotFoundError(f"{self._database.path} has no correction {number}.")
            if _correction(db, number).status == "undone":
                raise BadInputError(f"Correction {number} is undone already.")
            update_row(db, "corrections", number, {"is_undone": True})
            (undo_in_parties if entry.level == "party" else undo_in_groups)(db, number, entry)
            return _correction(db, number)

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
        """Re-cluster all documents, or the `last` so many, and return the changes to events."""
        _require_count("number of documents", last)
        with self._database.transaction() as db:
            resolver = self._resolver or RecordedModel.read(db).resolver()
            query = "SELECT serial FROM documents ORDER BY serial DESC LIMIT coalesce(?, -1)"
            serials = sorted(serial for (serial,) in db.execute(query, (last,)))
        return refine(self._database, resolver, serials, progress=progress)

    def _search(
        self,
        search: Callable[[Connection, Query, int, int | None], Iterator[_Item]],
        conditions: Mapping[str, Any],
        offset: int,
        limit: int | None,
    ) -> Iterator[_Item]:
        """Yield the results one by one, all from one state of the store."""
        given = {name: value for name, value in conditions.items() if value is not None}
        least = given.pop("min_documents", None)
        for name, count in (("limit", limit), ("offset", offset), ("min_documents", least)):
            _require_count(name, count)
        texts = {
            name: _storable(
                ",".join(map(str, value)) if isinstance(value, list | tuple | set) else value
            )
            for name, value in given.items()
        }
        doc_id, word, who = (texts.pop(key, None) for key in ("document", "word", "participant"))
        only = Filter(min_documents=least, **texts)
        with self._database.transaction() as db:
            document = None if doc_id is None else self._document(db, doc_id)
            yield from search(db, Query(only, document, word, who), offset, limit)

    def _look_up(self, db: Connection, name: str, only: Ledger | None = None) -> tuple[Ledger, int]:
        """Return the table and the serial number of an id."""
        for ledger in LEDGERS.values():
            if (serial := ledger.find(db, _storable(name))) is not None:
                if only and only is not ledger:
                    raise NotFoundError(
                        f"{name} is among the {ledger.table}, not the {only.table}."
                    )
                return ledger, serial
        raise NotFoundError(f"{self._database.path} never gave out the id {name!r}.")

    def _alive(self, db: Connection, name: str, only: Ledger | None = None) -> tuple[Ledger, int]:
        """Return the same for what an id stands for now."""
        ledger, serial = self._look_up(db, name, only)
        if (current := ledger.current(db, serial)) is None:
            raise NotFoundError(f"The {ledger.level} {name} is gone with its documents.")
        return ledger, current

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
            yield load_member(db, serial)


def read_matches(
    path: Path, conditions: Mapping[str, Any], offset: int, limit: int | None, *, stories: bool
) -> Generator[Event | Story, None, None]:
    """Yield what `EventStore.find` or `stories` returns, without holding it all."""
    with EventStore(path) as store:
        if stories:
            yield from store._search(find_stories, conditions, offset, limit)
        else:
            yield from store._search(find_events, conditions, offset, limit)


def _correction(db: Connection, number: int) -> Correction:
    return read_corrections(db, number)[0]


def _storable(name: object) -> str:
    """Return a name with its bytes that are not UTF-8 escaped, as SQLite would refuse them."""
    return str(name).encode(errors="backslashreplace").decode()


def _require_count(what: str, value: int | None) -> None:
    if value is not None and not (isinstance(value, int) and 0 <= value < 2**63):
        raise BadInputError(f"The {what} is {value!r}. Give a whole number, 0 or more.")
