from typing import Annotated

import typer

from ...store.store import EventStore
from .options import Store


def delete(ids: Annotated[list[str], typer.Argument(help="Document ids.")], store: Store) -> None:
    """Remove documents from a store, with their text and mentions."""
    with EventStore(store) as opened:
        opened.delete(*ids)
