"""The map's coasts and borders, which `scripts/report/build_outline.py` compiles."""

from typing import Any

from ..io.tables import DATA, read_table

FORMAT = 1


def outline() -> dict[str, Any]:
    """Return SVG paths of `land`, `borders` and US `states`, in `unit` degrees east and south."""
    return read_table(DATA / "outline.msgpack.gz", FORMAT)
