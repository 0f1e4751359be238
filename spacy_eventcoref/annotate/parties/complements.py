"""Which role QANom shows a noun to give to the object of each of its prepositions."""

from collections.abc import Mapping
from functools import cache

from ...io.tables import DATA, read_table

FORMAT = 1
# The others are roles of their own: "from", "to", "with".
PREPOSITIONS = ("about", "at", "in", "into", "of", "on", "over")


@cache
def shipped_noun_roles() -> Mapping[str, Mapping[str, str]]:
    """Return the role of each preposition by the noun's lemma: "ban", "on", ARG1."""
    return read_table(DATA / "nouns.msgpack.gz", FORMAT)["roles"]
