"""Errors and warnings that say where in the input they arose."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from ..errors import EventCorefError

Warn = Callable[[str], None]


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put the place before the message of any error in the block."""
    try:
        yield
    except EventCorefError as error:
        raise EventCorefError(f"{place}: {error}") from None


def once_about(source: object, warn: Warn) -> Warn:
    """Return a `warn` that names the source, and gives each message only once."""
    return lru_cache(maxsize=100)(lambda message: warn(f"{source}: {message}"))


def quote(text: str) -> str:
    """Return the text for a message: short, and with control characters spelled out."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
