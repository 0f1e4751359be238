"""Places by name, from the table that `scripts/tables/build_geonames.py` compiles."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from ...facts import Location
from ...io.tables import DATA, read_table
from ..evidence.names import places_of

FORMAT = 1
# An area is a continent, a sea, an island or any other place that governs nothing.
TOWN, COUNTY, REGION, COUNTRY, AREA = "town", "county", "region", "country", "area"
US = "United States"
_SHORT_FORMS = {"saint": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}
_PLAIN_LETTERS = str.maketrans("łøđ\u0131-", "lodi ")
_NOT_IN_KEYS = re.compile(r"[^a-z0-9 ]")


class Place(NamedTuple):
    name: str
    kind: str
    region: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    geonames_id: int | None = None
    population: int = 0

    def location(self, start: int, end: int) -> Location:
        point = self.latitude, self.longitude, self.geonames_id
        return Location(self.name, self.region, self.country, *point, start=start, end=end)


def key_of(name: str) -> str:
    """Return a name without case, accents and punctuation: "Saint-Étienne" is "st etienne"."""
    plain = unicodedata.normalize("NFKD", " ".join(name.lower().split())).translate(_PLAIN_LETTERS)
    return " ".join(_SHORT_FORMS.get(word, word) for word in _NOT_IN_KEYS.sub("", plain).split())


def pack_row(name: str, place: Place) -> str:
    """Return the table's row for one of a place's names."""
    return "\t".join([key_of(name), *("" if field is None else str(field) for field in place)])


def _unpack_row(row: str) -> Place:
    _, name, kind, region, country, latitude, longitude, geonames_id, population = row.split("\t")
    return Place(
        name,
        kind,
        region or None,
        country or None,
        float(latitude) if latitude else None,
        float(longitude) if longitude else None,
        int(geonames_id) if geonames_id else None,
        int(population),
    )


@cache
def _rows() -> list[str]:
    # A row stays one string until it is asked for, which keeps loading fast.
    rows: list[str] = read_table(DATA / "geonames.msgpack.gz", FORMAT)["rows"]
    return rows


@lru_cache(maxsize=10_000)
def places_named(name: str) -> tuple[Place, ...]:
    """Return the places of this name, the most populous first."""
    key, rows = key_of(name), _rows()
    found = rows[bisect_left(rows, key + "\t") : bisect_left(rows, key + "\n")]
    return tuple(sorted(map(_unpack_row, found), key=lambda place: -place.population))


@lru_cache(maxsize=10_000)
def nation_of(word: str) -> str | None:
    """Return the country of "nigerian", and None for "nigeria" and any other word."""
    origins = places_of(word)
    if not origins or any(place.kind == COUNTRY for place in places_named(word)):
        return None
    return next(
        (place.country for place in places_named(origins[0]) if place.kind == COUNTRY), None
    )
