"""The one filter for events and stories."""

from dataclasses import dataclass, fields
from typing import get_args

from ..annotate.parties.identity import key_of
from ..errors import BadInputError
from ..facts import Status
from ..records import Event, Story
from .periods import bounds_of, lies_within


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Conditions that an event or a story must all meet. One that is None is not checked.

    `type` and `status` may list several, with commas. `party` is an id or words of a name, and
    `place` the name of a town, region or country. `date` is a day, month, year or FIRST/LAST in
    which it happened or was reported.
    """

    type: str | None = None
    status: str | None = None
    party: str | None = None
    place: str | None = None
    date: str | None = None
    min_documents: int | None = None

    def __post_init__(self) -> None:
        for name in ("type", "status", "party", "place"):
            value = getattr(self, name)
            if value is not None and not any(map(str.isalnum, value)):
                raise BadInputError(f"The {name} {value!r} has no letter or digit to search for.")
        if self.status and (unknown := listed(self.status).difference(get_args(Status))):
            known = ", ".join(get_args(Status))
            raise BadInputError(f"There is no status {min(unknown)!r}. Choose among {known}.")
        if self.date is not None:
            bounds_of(self.date)

    def __bool__(self) -> bool:
        """Return whether there is any condition."""
        return any(getattr(self, each.name) is not None for each in fields(self))

    def matches(self, item: Event | Story) -> bool:
        """Return whether an event or a story meets every condition."""
        return (
            len(item.documents) >= (self.min_documents or 0)
            and (self.type is None or (item.type or "").casefold() in listed(self.type))
            and (self.status is None or item.status in listed(self.status))
            and (self.party is None or _has_party(item, self.party))
            and (self.place is None or _is_at(item, self.place))
            and (self.date is None or _is_in(item, self.date))
        )


def listed(values: str) -> set[str]:
    """Return the values between commas, in lower case."""
    return {" ".join(value.casefold().split()) for value in values.split(",")} - {""}


def _has_party(item: Event | Story, wanted: str) -> bool:
    names = [party.name for party in item.parties] or list(getattr(item, "participants", ()))
    words = set(key_of(wanted))
    return any(party.id == wanted for party in item.parties) or any(
        words.issubset(key_of(name)) for name in names
    )


def _is_at(item: Event | Story, wanted: str) -> bool:
    """Return whether each part of "Memphis, Tennessee" names the place or what it lies in."""
    place = item.location
    names = (place.name, place.region, place.country) if place else (item.place or "").split(",")
    known = {key_of(name) for name in names if name}
    return key_of(wanted) in known or all(key_of(part) in known for part in listed(wanted))


def _is_in(item: Event | Story, period: str) -> bool:
    times = (item.time or "", *(day[:10] for day in item.reported))
    return any(lies_within(time, *bounds_of(period)) for time in times)
