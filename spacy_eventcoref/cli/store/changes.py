import json
from dataclasses import asdict
from typing import Annotated

import typer

from ...store.store import EventStore
from .options import Store

_PAGE = 10_000


def changes(
    store: Store,
    since: Annotated[
        int, typer.Option(min=0, metavar="CURSOR", help="The last cursor that you have read.")
    ] = 0,
    of: Annotated[str, typer.Option(help="events, stories, parties or all.")] = "events",
) -> None:
    """List the changes to a store's events, stories or parties as JSON Lines, the oldest first."""
    with EventStore(store) as opened:
        while page := opened.changes(since, limit=_PAGE, of=of):
            for change in page:
                print(json.dumps(asdict(change)))
            since = page[-1].cursor
