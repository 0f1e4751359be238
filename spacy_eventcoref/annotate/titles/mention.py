"""A mention with the facts that its title may use."""

from collections.abc import Sequence
from typing import NamedTuple

from ...facts import Location, Party, Quantity, Status


class Mention(NamedTuple):
    """`word` is the index of its head in the FlatDoc."""

    word: int
    type: str | None
    status: Status
    parties: Sequence[Party]
    quantities: Sequence[Quantity]
    location: Location | None
