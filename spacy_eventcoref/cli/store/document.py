import json
from typing import Annotated

import typer

from ...formats.json_output import input_fields
from ...store.store import EventStore
from .options import Store


def document(ids: Annotated[list[str], typer.Argument(help="Document ids.")], store: Store) -> None:
    """Give a store's documents back as JSON Lines, with their dates, titles and metadata."""
    with EventStore(store) as opened:
        documents = list(map(opened.document, ids))
    for each in documents:
        print(json.dumps(input_fields(each)))
