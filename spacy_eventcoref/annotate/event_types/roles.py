"""Put grammatical roles into words."""

from collections.abc import Mapping, Sequence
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
# Roles that some kinds of party cannot have, and what they have instead.
_INSTEAD = {
    ("addressee", "thing"): "topic",
    ("attacker", "thing"): "cause",
    ("killer", "thing"): "cause",
    ("company", "person"): "owner",
    ("company", "place"): "owner",
    ("company", "thing"): "owner",
    ("employer", "thing"): "actor",
    ("nominee", "organisation"): "affected",
    ("suspect", "thing"): "affected",
    ("victim", "place"): "affected",
    ("victim", "thing"): "affected",
    **{(role, "thing"): "actor" for role in ("buyer", "seller", "issuer", "payer", "lender")},
}
# Someone in one of these roles was put there by a slip of the parser.
_OF_THINGS = ("output", "payout", "rate", "security", "weapon")
_AGENTS = ("organisation", "person")


def in_words(
    parties: Sequence[Party], roles: Mapping[str, str], *, is_noun: bool = False
) -> tuple[Party, ...]:
    """Return the parties with a word for each role, the doer first."""
    doer = roles.get("ARG0")
    has_doer = any(party.role in ("ARG0", "between") for party in parties)
    if is_noun and doer == "party" and not has_doer:
        # "The Norvik talks" are talks in which Norvik takes part.
        roles = {**roles, "owner": doer}
    elif has_doer and roles.get("owner") == doer:
        # When Japanese banks issue bonds, Japan does not.
        roles = {**roles, "owner": "owner"}
    if has_doer and roles.get("from") == doer == "requester":
        # A demand from Tarn is Tarn's, but who demands something from Tarn asks it of Tarn.
        roles = {**roles, "from": "addressee"}
    ordered = sorted(parties, key=lambda p: (p.role != "ARG0", roles.get(p.role, "") != doer))
    worded = (replace(party, role=_word_for(party, roles)) for party in ordered)
    return tuple(p for p in worded if p.role not in _OF_THINGS or p.kind not in _AGENTS)


def _word_for(party: Party, roles: Mapping[str, str]) -> str:
    word = roles.get(party.role) or GRAMMATICAL.get(party.role, "participant")
    return _INSTEAD.get((word, party.kind or ""), word)
