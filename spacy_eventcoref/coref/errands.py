"""Small jobs on a few of a collection's documents, which can be done here or by workers."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from ..records import DocumentRecord, Link, ResolvedDocument
from .witnesses import Judge

_Argument = TypeVar("_Argument")
_Result = TypeVar("_Result")
_CACHED_RECORDS = 100


class Outcome(NamedTuple):
    """What one block made of one document."""

    story: str
    links: tuple[Link, ...]
    boilerplate: tuple[str, ...] = ()


class Shelf:
    """A collection's records by number and, once it is linked, their own blocks' outcomes."""

    def __init__(
        self,
        record: Callable[[int], DocumentRecord],
        outcome: Callable[[int], Outcome] | None = None,
        judge: Judge | None = None,
    ) -> None:
        self.record = lru_cache(_CACHED_RECORDS)(record)
        self._outcome, self.judge = outcome, judge

    def document(self, number: int) -> ResolvedDocument:
        assert self._outcome is not None
        return ResolvedDocument(self.record(number), *self._outcome(number))


class Delegate(Protocol):
    """Yields `work(shelf, argument)` for each argument, in order.

    Each comes with the numbers of the documents that its shelf must have. All of it is pickled.
    """

    def __call__(
        self,
        work: Callable[[Shelf, _Argument], _Result],
        errands: Iterable[tuple[_Argument, Collection[int]]],
    ) -> Iterator[_Result]: ...


def done_here(shelf: Shelf) -> Delegate:
    def delegate(work: Callable[[Shelf, Any], Any], errands: Iterable[Any]) -> Iterator[Any]:
        return (work(shelf, argument) for argument, _ in errands)

    return delegate
