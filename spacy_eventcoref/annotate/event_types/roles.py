"""Put grammatical roles into words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...facts import Party

# What each grammatical role is called where a type has no word of its own for it.
GRAMMATICAL = {
    "ARG0": "actor",
    "ARG1": "affected",
    "owner": "owner",
    "against": "opponent",
    "as": "description",
    "at": "target",
    "between": "party",
    "by": "participant",
    "for": "participant",
    "from": "source",
    "in": "target",
    "of": "target",
    "on": "target",
    "to": "recipient",
    "with": "counterpart",
}


def in_words(parties: Iterable[Party], roles: Mapping[str, str]) -> tuple[Party, ...]:
    """Return the parties with a word for each role, the doer first."""
    doer = roles.get("ARG0")
    ordered = sorted(parties, key=lambda p: (p.role != "ARG0", roles.get(p.role, "") != doer))
    return tuple(
        replace(party, role=roles.get(party.role) or GRAMMATICAL.get(party.role, "participant"))
        for party in ordered
    )
