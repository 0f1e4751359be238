"""The recent documents that a new one can link to, and the search for its nearest."""

import math
import zlib
from collections import ChainMap, Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import EventCorefError
from ...kernels._bags import run_products
from ...records import DocumentRecord, ResolvedDocument, text_hash
from ..term_weights import term_vector
from ..views import view_of

WINDOW = 5000
# Terms are hashed, so that no vocabulary grows with the stream. Event stores hold these vectors.
_BUCKETS = 2**20
_ENTRY = np.dtype([("term", "<u4"), ("weight", "<f4")])
_DOCUMENT = np.dtype(
    [("serial", "i8"), ("story", "u8"), ("day", "f8"), ("length", "i8"), ("checksum", "u4")]
)


@dataclass(frozen=True)
class Limits:
    """Without a number of `documents`, a store also offers those before the window."""

    documents: int | None = None
    days: int | None = None

    def __post_init__(self) -> None:
        if self.window < 0:
            raise EventCorefError(f"The memory size is {self.documents}. Give 0 or more documents.")
        if self.days is not None and self.days < 0:
            raise EventCorefError(f"The memory's days are {self.days}. Give 0 or more.")

    @property
    def window(self) -> int:
        """The number of latest documents that are searched by their words."""
        return WINDOW if self.documents is None else self.documents


class Entry(NamedTuple):
    """What the search knows of a document. Serial numbers rise in the order of arrival."""

    serial: int
    story: str
    day: str | None
    terms: bytes
    # The digests of the sentences that were struck out of it, with spaces between them.
    boilerplate: str = ""


def day_of(record: DocumentRecord) -> str | None:
    return next(iter(record.bags.get("date", ())), None)


def hashed_terms(record: DocumentRecord) -> bytes:
    vector = term_vector(record.terms)
    entries = [(zlib.crc32(term.encode()) % _BUCKETS, weight) for term, weight in vector.items()]
    return np.array(entries, dtype=_ENTRY).tobytes()


def _ordinal(day: str | None) -> float:
    return date.fromisoformat(day).toordinal() if day else math.nan


def _story_key(story: str) -> np.uint64:
    return np.uint64(int(text_hash(story), 16))


def _describe(entry: Entry) -> tuple[int, np.uint64, float, int, int]:
    story, length = _story_key(entry.story), len(entry.terms) // _ENTRY.itemsize
    return entry.serial, story, _ordinal(entry.day), length, zlib.crc32(entry.terms)


def entry_of(serial: int, document: ResolvedDocument) -> Entry:
    """Return what the search needs of a document, whose boilerplate it leaves out."""
    seen, struck, _ = view_of(document.record, document.boilerplate)
    return Entry(serial, document.story, day_of(seen), hashed_terms(seen), " ".join(struck))


def _first_places(values: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Return where each value first stands, in order. It is several times as fast as np.unique."""
    codes = np.sort(values.astype(np.int64) << 31 | np.arange(len(values)))
    return np.sort(codes[np.diff(codes >> 31, prepend=-1) != 0] & (2**31 - 1))


class Similarities(NamedTuple):
    """One document's cosine with each of the window's. The newest comes first."""

    documents: NDArray[np.void]
    cosines: NDArray[np.float64]

    def nearest(self, most: int) -> list[int]:
        """Return the serial numbers of the most similar, and of copies only the newest."""
        distinct = _first_places(self.documents["checksum"])
        if len(distinct) > most:
            cosines = self.cosines[distinct]
            distinct = distinct[cosines >= np.partition(cosines, -most)[-most]]
        best = distinct[np.argsort(-self.cosines[distinct], kind="stable")[:most]]
        return self.documents["serial"][best[self.cosines[best] > 0]].tolist()

    def latest(self, most: int) -> list[int]:
        """Return the serial numbers of the newest."""
        return self.documents["serial"][:most].tolist()

    def of_story(self, story: str) -> "Similarities":
        """Return those of the documents of the story with this id."""
        own = self.documents["story"] == _story_key(story)
        return Similarities(self.documents[own], self.cosines[own])

    def corrected(self, cosines: Mapping[int, float]) -> "Similarities":
        """Return the same with other cosines for some serial numbers."""
        values = self.cosines.copy()
        for serial, cosine in cosines.items():
            values[self.documents["serial"] == serial] = cosine
        return Similarities(self.documents, values)

    def best_story(self, threshold: float) -> "Similarities":
        """Return the story with the best mean cosine, or none if that is under the threshold."""
        story = np.unique(self.documents["story"], return_inverse=True)[1]
        means = np.bincount(story, self.cosines) / np.bincount(story)
        own = story == (means.argmax() if len(means) and means.max() >= threshold else -1)
        # At a threshold of 0 a story's documents need not share a word.
        return Similarities(self.documents[own], self.cosines[own] + 1e-9)


class Window:
    """The term vectors of the latest documents, and what was struck out of those."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._documents = np.zeros(0, _DOCUMENT)
        # The documents' terms, with room for more, so that an arrival does not copy them all.
        self._entries, self._used = np.zeros(0, _ENTRY), slice(0, 0)
        self._struck: dict[int, str] = {}
        # Each digest, with the number of the window's documents that it was struck out of.
        self.boilerplate: Counter[str] = Counter()

    @property
    def start(self) -> int | None:
        """The serial number of the oldest document, once there is no room for older ones."""
        is_full = 0 < self.limits.window <= len(self._documents)
        return int(self._documents["serial"][0]) if is_full else None

    def extend(self, entries: Sequence[Entry]) -> None:
        rows = list(map(_describe, entries))
        documents = np.concatenate([self._documents, np.array(rows, _DOCUMENT)])
        self._append(np.frombuffer(b"".join(entry.terms for entry in entries), _ENTRY))
        excess = max(0, len(documents) - self.limits.window)
        for entry in entries:
            if entry.boilerplate:
                self._struck[entry.serial] = entry.boilerplate
                self.boilerplate.update(entry.boilerplate.split())
        self._forget_boilerplate(documents["serial"][:excess].tolist())
        self._documents = documents
        self._drop_oldest(excess)

    def _append(self, terms: NDArray[np.void]) -> None:
        if self._used.stop + len(terms) > len(self._entries):
            self._move(self._entries[self._used], len(terms))
        start, end = self._used.start, self._used.stop
        self._entries[end : end + len(terms)] = terms
        self._used = slice(start, end + len(terms))

    def _move(self, terms: NDArray[np.void], room: int = 0) -> None:
        """Keep only these terms, with room for so many more and a quarter."""
        self._entries = np.zeros(len(terms) * 5 // 4 + room, _ENTRY)
        self._used = slice(0, len(terms))
        self._entries[self._used] = terms

    def _drop_oldest(self, count: int) -> None:
        start = self._used.start + self._documents["length"][:count].sum()
        self._used, self._documents = slice(start, self._used.stop), self._documents[count:]

    def remove(self, serials: Collection[int]) -> None:
        self._forget_boilerplate(serials)
        kept = ~np.isin(self._documents["serial"], list(serials))
        if len(kept) and not kept[0] and kept[1:].all():
            # Every arrival in a full window drops the oldest, which needs no copy.
            self._drop_oldest(1)
        elif not kept.all():
            self._move(self._entries[self._used][np.repeat(kept, self._documents["length"])])
            self._documents = self._documents[kept]

    def _forget_boilerplate(self, serials: Iterable[int]) -> None:
        for serial in serials:
            for digest in self._struck.pop(serial, "").split():
                self.boilerplate[digest] -= 1
                if not self.boilerplate[digest]:
                    del self.boilerplate[digest]

    def compare(self, record: DocumentRecord) -> Similarities:
        own, documents = np.frombuffer(hashed_terms(record), _ENTRY), self._documents
        entries = self._entries[self._used]
        cosines = run_products(
            own["term"].copy(),
            own["weight"],
            entries["term"],
            entries["weight"],
            documents["length"],
        )
        days = math.inf if self.limits.days is None else self.limits.days
        # With a date missing the gap is NaN, which is not greater than anything.
        kept = np.flatnonzero(~(np.abs(documents["day"] - _ordinal(day_of(record))) > days))[::-1]
        return Similarities(documents.take(kept), cosines[kept])


class Reach:
    """A window, and some documents from before it."""

    def __init__(self, window: Window, older: Sequence[Entry]) -> None:
        before = Window(Limits(len(older), window.limits.days))
        before.extend(older)
        self._parts = window, before
        self.boilerplate = ChainMap(window.boilerplate, before.boilerplate)

    def compare(self, record: DocumentRecord) -> Similarities:
        found = (part.compare(record) for part in self._parts)
        return Similarities(*map(np.concatenate, zip(*found, strict=True)))
