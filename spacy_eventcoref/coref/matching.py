"""Feature types that come from the mentions' facts, with their values matched across a story."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ..annotate.parties.identity import key_of
from ..facts import Facts, Interval, Location, Party
from ..feature_types import parts_of
from ..records import DocumentRecord, MentionRecord

Story = Sequence[DocumentRecord]
# One for each mention of a story. None is a missing feature.
Values = list[str | None]
_Value = TypeVar("_Value", bound=Hashable)
_STATEMENT = "statement"
_NO_FACTS = Facts()
_UNDERGOING_ROLES = """
    accused addressee affected appointee asset defendant destination evacuee funds goods leaver
    measure nominee output payout position product proposal rate rated rescued security site staff
    structure suspect target victim
"""
_UNDERGOING = frozenset(_UNDERGOING_ROLES.split())


def matched_mentions(story: Story, types: Iterable[str]) -> list[MentionRecord]:
    """Return the story's mentions, with the matched features that these types are made of."""
    mentions = _mentions(story)
    columns = {
        name: READERS[name](story)
        for name in parts_of(types)
        # A user's own feature may have the same name.
        if name in READERS and not any(name in mention.features for mention in mentions)
    }
    if not columns:
        return mentions
    return [
        replace(m, features={**m.features, **{n: v for n, c in columns.items() if (v := c[i])}})
        for i, m in enumerate(mentions)
    ]


def _mentions(story: Story) -> list[MentionRecord]:
    return [mention for document in story for mention in document.mentions]


def _facts(story: Story) -> list[Facts]:
    return [mention.facts or _NO_FACTS for mention in _mentions(story)]


def _narrow(
    values: Sequence[_Value | None], holds: Callable[[_Value, _Value], bool]
) -> list[_Value | None]:
    """Replace each value by the commonest of the narrowest values that it holds.

    A transitive closure would join Austin to Dallas by way of Texas.
    """
    ranked = [value for value, _ in Counter(values).most_common() if value is not None]
    inside = {a: [b for b in ranked if holds(a, b)] for a in ranked}
    narrowest = {a for a in ranked if all(holds(b, a) for b in inside[a])}
    chosen = {a: next((b for b in inside[a] if b in narrowest), a) for a in ranked}
    return [None if value is None else chosen[value] for value in values]


def _party_key(party: Party) -> tuple[bool, frozenset[str]]:
    """Return whether it has a name, and that name's words or else its description's last."""
    words = key_of(party.name)
    return party.is_named, frozenset(words if party.is_named else [words[-1].removesuffix("s")])


def _parties(story: Story, *, undergoing: bool) -> Values:
    keys = [
        next((_party_key(p) for p in facts.parties if (p.role in _UNDERGOING) == undergoing), None)
        for facts in _facts(story)
    ]
    matched = _narrow(keys, lambda short, full: short[0] == full[0] and short[1] <= full[1])
    return [" ".join(sorted(key[1])) if key else None for key in matched]


def _places(story: Story) -> Values:
    places = [
        Location(at.name, at.region, at.country, geonames_id=at.geonames_id) if at else None
        for at in (facts.location for facts in _facts(story))
    ]
    return [
        ", ".join(filter(None, dict.fromkeys([at.name, at.region, at.country]))) if at else None
        for at in _narrow(places, Location.contains)
    ]


def _holds_time(outer: Interval, inner: Interval) -> bool:
    if outer.first and outer.last and inner.first and inner.last:
        return outer.first <= inner.first and inner.last <= outer.last
    # Without a year, "--05" holds "--05-29".
    return f"{inner.time}-".startswith(f"{outer.time}-")


def _times(story: Story) -> Values:
    times = [
        Interval(at.first, at.last, at.time, "stated") if at and at.time else None
        for at in (facts.interval for facts in _facts(story))
    ]
    return [at.time if at else None for at in _narrow(times, _holds_time)]


def _is_statement(mention: MentionRecord) -> bool:
    return (mention.facts or _NO_FACTS).type == _STATEMENT


def _kind(mention: MentionRecord) -> str | None:
    """Return the event's type, or else its verb. A story has many unrelated statements."""
    kind = None if _is_statement(mention) else (mention.facts or _NO_FACTS).type
    return kind or mention.features.get("HV")


def _kinds(story: Story) -> Values:
    mentions = _mentions(story)
    if all(mention.facts for mention in mentions):
        return list(map(_kind, mentions))
    # A document of format 1 has no types, and must still agree with a newer one.
    return [mention.features.get("HVS") for mention in mentions]


def _speakers(story: Story) -> Values:
    doers = zip(_mentions(story), _parties(story, undergoing=False), strict=True)
    return [doer if _is_statement(mention) else None for mention, doer in doers]


def _said(mentions: Sequence[MentionRecord], place: int) -> str | None:
    """Return the kind of the next event of a statement's sentence, or else of its first."""
    statement = mentions[place]
    if not (_is_statement(statement) and statement.sentence):
        return None
    others = (m for m in (*mentions[place:], *mentions[:place]) if m.sentence == statement.sentence)
    return next((_kind(mention) for mention in others if not _is_statement(mention)), None)


READERS: dict[str, Callable[[Story], Values]] = {
    "ET": _kinds,
    "MP0": partial(_parties, undergoing=False),
    "MP1": partial(_parties, undergoing=True),
    "NLOC": _places,
    "NTMP": _times,
    "SPK": _speakers,
    "SAID": lambda story: [_said(d.mentions, i) for d in story for i in range(len(d.mentions))],
}
