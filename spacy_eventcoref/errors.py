"""The exceptions for what a user can put right."""

from collections.abc import Iterator
from contextlib import contextmanager


class EventCorefError(ValueError):
    """The base of them all. The message says what is wrong and how to fix it."""


class NotFoundError(EventCorefError, LookupError):
    """There is no such store, or it has no such document, mention, id or correction."""


class BadInputError(EventCorefError):
    """A document, a query or a correction cannot be taken. Trying again will not help."""


class BusyError(EventCorefError):
    """Another writer held the store for longer than the timeout. Nothing was changed."""


class DamagedError(EventCorefError):
    """A store or a file of weights is damaged."""


class NoSpaceError(EventCorefError):
    """The store could not be written, as the disk is full or a limit on its size is reached."""


@contextmanager
def reading_input() -> Iterator[None]:
    """Raise an error of no narrower class within the block as BadInputError."""
    try:
        yield
    except EventCorefError as error:
        if type(error) is EventCorefError:
            raise BadInputError(*error.args) from None
        raise


def check_format(found: object, supported: int, what: str) -> None:
    """Refuse stored data that this release cannot read."""
    if not isinstance(found, int):
        raise DamagedError(f"{what} has no format version, so it is damaged or not ours.")
    if found > supported:
        raise EventCorefError(
            f"{what} has format {found}, and this release reads up to format {supported}. "
            "Upgrade spacy-eventcoref."
        )
