"""What a text says of an event: who, when, where, how much, and whether it happened.

Every value names its source: `start` and `end` count characters in the text of `document`. Models
see no ids, so `document` is None until a value is part of an Event.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

Status = Literal["happened", "planned", "possible", "negated"]
PartyKind = Literal["person", "organisation", "place", "thing"]
# "stated" is the mention's own. The others are inferred: from a coordinated or governing event,
# from the article's lead or dateline, and from the verb's tense alone.
Basis = Literal["stated", "inherited", "lead", "tense"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Sourced:
    """The words that a value was read from."""

    document: str | None = None
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Party(Sourced):
    """Someone or something in an event, under one name for all its aliases.

    A name has the same `id` in every document, and a description such as "a man" in its own alone.
    """

    role: str
    name: str
    id: str
    kind: PartyKind | None = None
    is_named: bool = True

    def __str__(self) -> str:
        return f"{self.role}: {self.name}"


@dataclass(frozen=True, slots=True)
class Interval(Sourced):
    """The days between which an event lies, in ISO 8601. An open or unknown end is None.

    `time` is the same as a reader would give it ("2024-05-01", "2024-05", "2013", or in a document
    without a date "--03-05" or "Monday"), and None where no such period is known.
    """

    first: str | None
    last: str | None
    time: str | None
    basis: Basis


@dataclass(frozen=True, slots=True)
class Location(Sourced):
    """A place. One that GeoNames lacks has its name, and the region that the text puts it in.

    A country is its own `country`, and a state or province its own `region`.
    """

    name: str
    region: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    geonames_id: int | None = None
    basis: Basis = "stated"

    def contains(self, other: "Location") -> bool:
        """Return whether `other` is this place, or lies in this country, state or province."""
        if self.name == self.country:
            return other.country == self.country
        is_alike = (other.region, other.country) == (self.region, self.country)
        # A town can share its region's name. It has an id, as of the regions only US states do.
        if self.name == self.region and (not self.geonames_id or self.country == "United States"):
            return is_alike
        if self.country is None and other.region == self.name:
            return True
        return is_alike and (other.name, other.geonames_id) == (self.name, self.geonames_id)


@dataclass(frozen=True, slots=True)
class Quantity(Sourced):
    """A figure. `qualifier` is "at least", "at most", "about" or None."""

    kind: str
    value: int | float
    unit: str | None = None
    qualifier: str | None = None

    def __str__(self) -> str:
        figure = filter(None, (self.qualifier, f"{self.value:.15g}", self.unit))
        return f"{self.kind}: {' '.join(figure)}"


@dataclass(frozen=True, slots=True)
class Facts(Sourced):
    """All that one mention says. Its source is the mention, and `reported` its document's date."""

    type: str | None = None
    status: Status | None = None
    title: str | None = None
    parties: tuple[Party, ...] = ()
    interval: Interval | None = None
    location: Location | None = None
    quantities: tuple[Quantity, ...] = ()
    reported: str | None = None

    def moved(self, move: Callable[[int, int], tuple[int, int]], document: str | None) -> "Facts":
        """Return the same facts with every source at other offsets, in the named document."""

        def place(value: _Value, **changes: Any) -> _Value:
            start, end = move(value.start, value.end)
            if not changes and (document, start, end) == (value.document, value.start, value.end):
                return value
            return replace(value, document=document, start=start, end=end, **changes)

        return place(
            self,
            parties=tuple(map(place, self.parties)),
            interval=self.interval and place(self.interval),
            location=self.location and place(self.location),
            quantities=tuple(map(place, self.quantities)),
        )

    def in_document(self, document: str) -> "Facts":
        """Return the same facts with their document's id in every source."""
        return self.moved(lambda start, end: (start, end), document)


_Value = TypeVar("_Value", bound=Sourced)
