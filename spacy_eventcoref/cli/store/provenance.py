import json
from dataclasses import asdict
from typing import Annotated

import typer

from ...store.store import EventStore
from .options import Store


def provenance(
    store: Store,
    document: Annotated[str | None, typer.Option(metavar="ID", help="Only this document.")] = None,
) -> None:
    """List the pipelines and weights that annotated a store's documents, as JSON Lines."""
    with EventStore(store) as opened:
        for each in opened.provenance(document):
            print(json.dumps(asdict(each)))
