"""The commands that make, list and undo corrections. Each prints them as JSON Lines."""

import json
import re
from dataclasses import asdict
from typing import Annotated

import typer

from ...errors import BadInputError
from ...store.corrections import Correction
from ...store.store import EventStore
from .options import Store, Timeout

_MENTION = re.compile(r"(.+):([0-9]{1,15})(?:-([0-9]{1,15}))?", re.DOTALL)


def merge(
    kept: Annotated[str, typer.Argument(metavar="ID", help="The id that stays.")],
    other: Annotated[str, typer.Argument(metavar="ID", help="The id that will lead to it.")],
    store: Store,
    timeout: Timeout = None,
) -> None:
    """Join two events, two stories or two parties, for good."""
    with EventStore(store, timeout=timeout) as opened:
        _show(opened.merge(kept, other))


def detach(
    place: Annotated[
        str,
        typer.Argument(
            metavar="DOCUMENT:START",
            help="A mention, also as DOCUMENT:START-END. With --story or --party, a document's id.",
        ),
    ],
    store: Store,
    story: Annotated[
        bool, typer.Option("--story", help="Take the document out of its story.")
    ] = False,
    party: Annotated[
        str | None, typer.Option(metavar="ID", help="Make this party another in the document.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Take a mention out of its event, or a document out of its story or a party, for good."""
    if story and party is not None:
        raise BadInputError("Give either --story or --party.")
    with EventStore(store, timeout=timeout) as opened:
        if story:
            _show(opened.detach_document(place))
        elif party is not None:
            _show(opened.detach_party(place, party))
        elif found := _MENTION.fullmatch(place):
            _show(opened.detach(found[1], int(found[2]), int(found[3]) if found[3] else None))
        else:
            raise BadInputError(
                f"{place!r} is no mention. Write a document's id and an offset, as in wire-2:14, "
                "or give --story or --party."
            )


def corrections(store: Store) -> None:
    """List a store's corrections, the oldest first."""
    with EventStore(store) as opened:
        for correction in opened.corrections():
            _show(correction)


def undo(
    number: Annotated[int, typer.Argument(help="As `corrections` lists it.")],
    store: Store,
    timeout: Timeout = None,
) -> None:
    """Take a correction back."""
    with EventStore(store, timeout=timeout) as opened:
        _show(opened.undo(number))


def _show(correction: Correction) -> None:
    print(json.dumps(asdict(correction)))
