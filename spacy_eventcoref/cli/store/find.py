import json
from typing import Annotated

import typer

from ...formats.json_output import event_fields
from ...store.store import EventStore
from ..options import tell
from .options import Store


def find(
    store: Store,
    document: Annotated[
        str | None, typer.Option(metavar="ID", help="Events that this document mentions.")
    ] = None,
    word: Annotated[str | None, typer.Option(help="Events mentioned with these words.")] = None,
    participant: Annotated[str | None, typer.Option(help="Events with this participant.")] = None,
    date: Annotated[
        str | None,
        typer.Option(help="Events dated or reported in 2024-05-01, 2024-05, or FIRST/LAST."),
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="At most so many. 0 gives all.")] = 1000,
) -> None:
    """List a store's events as JSON Lines, the most widely reported first."""
    with EventStore(store) as opened:
        events = opened.find(
            document=document,
            word=word,
            participant=participant,
            date=date,
            limit=limit + 1 if limit else None,
        )
    for event in events[: limit or None]:
        print(json.dumps(event_fields(event)))
    if 0 < limit < len(events):
        tell(f"These are the first {limit}. Use --limit 0 for all.")
