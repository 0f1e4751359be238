import json
from contextlib import closing
from typing import Annotated

import typer

from ...formats.json_output import event_fields, story_fields
from ...records import Story
from ...store.store import read_matches
from ..options import MinDocuments, OfParty, OfStatus, Period, Place, Type, tell
from .options import Store


def find(
    store: Store,
    stories: Annotated[bool, typer.Option("--stories", help="List stories, not events.")] = False,
    document: Annotated[
        str | None, typer.Option(metavar="ID", help="Only those of this document.")
    ] = None,
    word: Annotated[
        str | None, typer.Option(help="Only those mentioned with these words, or their synonyms.")
    ] = None,
    participant: Annotated[
        str | None, typer.Option(help="Only those with this participant, by any of its names.")
    ] = None,
    kind: Type = None,
    status: OfStatus = None,
    party: OfParty = None,
    place: Place = None,
    date: Period = None,
    min_documents: MinDocuments = None,
    limit: Annotated[int, typer.Option(min=0, help="At most so many. 0 gives all.")] = 1000,
    offset: Annotated[int, typer.Option(min=0, help="Skip so many first.")] = 0,
) -> None:
    """List a store's events or stories as JSON Lines, the most widely reported first."""
    conditions = {
        **{"document": document, "word": word, "participant": participant, "type": kind},
        **{"status": status, "party": party, "place": place, "date": date},
        "min_documents": min_documents,
    }
    most = limit + 1 if limit else None
    with closing(read_matches(store, conditions, offset, most, stories=stories)) as matches:
        for number, each in enumerate(matches):
            if limit and number == limit:
                tell(f"There are more. Use --offset {offset + limit} for them, or --limit 0.")
            else:
                print(
                    json.dumps(
                        story_fields(each) if isinstance(each, Story) else event_fields(each)
                    )
                )
