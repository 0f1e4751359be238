"""Records that keep what was computed from them, as a stream compares one document many times."""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import cached_property
from typing import Any, TypeVar

from ..records import DocumentRecord

T = TypeVar("T")
# A record whose events or boilerplate change again and again starts afresh after so many results.
_MOST_RESULTS = 12


class KeptRecord(DocumentRecord):
    """A record with its results. One that is made from it by `replace` starts with none."""

    @classmethod
    def of(cls, record: DocumentRecord) -> "KeptRecord":
        return cls(*(getattr(record, each.name) for each in fields(record)))

    @cached_property
    def results(self) -> dict[Hashable, Any]:
        return {}


def kept(record: DocumentRecord, key: Hashable, compute: Callable[[], T]) -> T:
    """Return what `compute` does, which a KeptRecord calls once for each key.

    The key must hold all that the result depends on beside the record. Nobody may change a result.
    """
    if not isinstance(record, KeptRecord):
        return compute()
    results = record.results
    if key not in results:
        if len(results) >= _MOST_RESULTS:
            results.clear()
        results[key] = compute()
    result: T = results[key]
    return result
