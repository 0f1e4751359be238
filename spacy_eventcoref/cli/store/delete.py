from typing import Annotated

import typer

from ...store.store import EventStore
from .options import Store, Timeout


def delete(
    ids: Annotated[list[str], typer.Argument(help="Document ids.")],
    store: Store,
    timeout: Timeout = None,
) -> None:
    """Remove documents from a store, with their text and mentions."""
    with EventStore(store, timeout=timeout) as opened:
        opened.delete(*ids)
