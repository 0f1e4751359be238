import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ...formats.json_output import event_fields, story_fields
from ...store.store import EventStore
from .options import Store


def lookup(
    ids: Annotated[list[str], typer.Argument(help="Ids of events, stories or parties.")],
    store: Store,
) -> None:
    """Say what became of ids, and give the events and stories that they stand for now."""
    with EventStore(store) as opened:
        lines = [asdict(opened.fate(name)) | _now(opened, name) for name in ids]
    for line in lines:
        print(json.dumps(line))


def _now(store: EventStore, name: str) -> dict[str, Any]:
    # An id begins with the first letter of its kind.
    if name.startswith("e"):
        return {"event": (event := store.event(name)) and event_fields(event)}
    if name.startswith("s"):
        return {"story": (story := store.story(name)) and story_fields(story)}
    return {}
