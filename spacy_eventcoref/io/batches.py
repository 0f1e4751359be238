"""Cut a stream of items into batches of about one size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def in_batches(items: Iterable[T], size_of: Callable[[T], int], full: int) -> Iterator[list[T]]:
    """Yield the items in order, ending each batch with the one that makes it `full`.

    spaCy's `minibatch_by_words` would let a long text overtake the others.
    """
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        # An empty item still takes room.
        size += 1 + size_of(item)
        if size >= full:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
