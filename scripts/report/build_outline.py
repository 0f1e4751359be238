"""Compile the report's map from TopoJSON of the world's countries and of the United States."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import typer

from spacy_eventcoref.io.tables import write_table
from spacy_eventcoref.report.outline import FORMAT

# In degrees: the grid of the paths, and how far a line may stray from its source.
UNIT = 0.05
TOLERANCE = 0.07


def _simplified(points: np.ndarray) -> np.ndarray:
    """Return a line's ends and the points that Douglas and Peucker's method keeps between them."""
    chord, offsets = points[-1] - points[0], points - points[0]
    along = np.clip(offsets @ chord / (chord @ chord or 1), 0, 1)
    distances = np.hypot(*(offsets - np.outer(along, chord)).T)
    far = distances.argmax()
    if distances[far] <= TOLERANCE:
        return points[[0, -1]]
    return np.concatenate([_simplified(points[: far + 1])[:-1], _simplified(points[far:])])


def _arcs(topology: dict[str, Any]) -> list[np.ndarray]:
    """Return each arc as simplified longitudes and latitudes."""
    scale, shift = (topology["transform"][name] for name in ("scale", "translate"))
    return [_simplified(np.cumsum(arc, axis=0) * scale + shift) for arc in topology["arcs"]]


def _rings(topology: dict[str, Any], name: str) -> Iterator[list[int]]:
    """Yield each ring of an object's polygons as numbers of arcs. A reversed one has ~number."""
    for shape in topology["objects"][name]["geometries"]:
        for polygon in [shape["arcs"]] if shape["type"] == "Polygon" else shape["arcs"]:
            yield from polygon


def _shared_arcs(topology: dict[str, Any], name: str) -> list[np.ndarray]:
    uses = Counter(max(number, ~number) for ring in _rings(topology, name) for number in ring)
    return [arc for number, arc in enumerate(_arcs(topology)) if uses[number] > 1]


def _coasts(world: dict[str, Any]) -> Iterator[np.ndarray]:
    arcs = _arcs(world)
    for ring in _rings(world, "land"):
        points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in ring])
        # A coast that crosses the 180th meridian must not jump across the map.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        if abs(points[0, 0] - points[-1, 0]) > 180:
            points = np.concatenate([points, [[points[-1, 0], -90], [points[0, 0], -90]]])
        yield points


def _path(lines: Iterable[np.ndarray], *, closed: bool = False) -> str:
    """Return an SVG path on the grid, without the lines that it is too coarse for."""
    parts = []
    for line in lines:
        points = np.rint(line * (1, -1) / UNIT).astype(int)
        steps = [f"{x} {y}" for x, y in np.diff(points, axis=0) if x or y]
        if len(steps) > 2 * closed:
            parts.append(f"M{points[0, 0]} {points[0, 1]}l{' '.join(steps)}{'z' * closed}")
    return "".join(parts).replace(" -", "-")


def main(countries: Path, states: Path, output: Path) -> None:
    world, nation = (json.loads(path.read_bytes()) for path in (countries, states))
    paths = {
        "land": _path(_coasts(world), closed=True),
        "borders": _path(_shared_arcs(world, "countries")),
        "states": _path(_shared_arcs(nation, "states")),
    }
    write_table(output, FORMAT, {"unit": UNIT, **paths})


if __name__ == "__main__":
    typer.run(main)
