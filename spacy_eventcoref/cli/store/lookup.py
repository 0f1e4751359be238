import json
from dataclasses import asdict
from typing import Annotated

import typer

from ...formats.json_output import event_fields
from ...store.store import EventStore
from .options import Store


def lookup(ids: Annotated[list[str], typer.Argument(help="Event ids.")], store: Store) -> None:
    """Say what became of event ids, and give the events that they stand for now."""
    with EventStore(store) as opened:
        found = [(opened.fate(event_id), opened.event(event_id)) for event_id in ids]
    for fate, event in found:
        print(json.dumps({**asdict(fate), "event": event and event_fields(event)}))
