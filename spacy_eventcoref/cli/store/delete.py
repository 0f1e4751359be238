from typing import Annotated

import typer

from ...errors import NoSpaceError
from ...store.store import EventStore
from .options import Store, Timeout


def delete(
    ids: Annotated[list[str], typer.Argument(help="Document ids.")],
    store: Store,
    timeout: Timeout = None,
) -> None:
    """Remove documents from a store, with their text and mentions."""
    try:
        opened = EventStore(store, timeout=timeout)
    except NoSpaceError as error:
        raise NoSpaceError(f"Nothing was deleted. {error}") from None
    with opened:
        opened.delete(*ids)
