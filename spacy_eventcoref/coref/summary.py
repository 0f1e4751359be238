"""What an event's mentions say together: its name, its kind, and who, when and where."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from ..facts import Facts
from ..records import ROLES, Details, MentionRecord
from .merging import Report, merge_facts

# All that a summary reads of a mention, beside its text and its facts.
SUMMARY_FEATURES = ("FR", "HVS", "HL")
SUMMARY_BAGS = ("who", "when", "where")
# Variants are compared each with each, so only among the commonest.
_MOST_VARIANTS = 30


def summarise(placed: Sequence[tuple[Hashable, MentionRecord]]) -> tuple[str, str, Details]:
    """Return the event's name, its generic event's name, and its details.

    Each mention comes with anything that tells its document from the others.
    """
    mentions = [mention for _, mention in placed]
    wordings = Counter(" ".join(mention.text.lower().split()) for mention in mentions)
    name = wordings.most_common(1)[0][0]
    reports = [Report(document, mention.facts) for document, mention in placed if mention.facts]
    details = details_of(merge_facts(reports)) if reports else _details_from_bags(mentions)
    return name, _generic_event(mentions) or name, details


def details_of(facts: Facts) -> Details:
    """Return an event's facts in plain words."""
    place = (facts.location.name, facts.location.region) if facts.location else ()
    return Details(
        participants=tuple(dict.fromkeys(party.name for party in facts.parties)),
        time=facts.interval.time if facts.interval else None,
        place=", ".join(dict.fromkeys(filter(None, place))) or None,
        title=facts.title,
        type=facts.type,
        status=facts.status,
    )


def _generic_event(mentions: Sequence[MentionRecord]) -> str | None:
    """Return the commonest frame or, outside FrameNet, group of synonyms or lemma."""
    for name in SUMMARY_FEATURES:
        values = Counter(m.features[name] for m in mentions if name in m.features)
        if values:
            return values.most_common(1)[0][0]
    return None


def _details_from_bags(mentions: Sequence[MentionRecord]) -> Details:
    """Return the details of mentions without facts: those of format 1, or without a parse."""

    def said(bag: str) -> list[str]:
        return [value for mention in mentions for value in mention.bags.get(bag, ())]

    fillers = [entry.partition(" ") for entry in said("who")]
    roles = [wanted for wanted in ROLES if any(role == wanted for role, _, _ in fillers)]
    by_role = (
        _best_name([text for role, _, text in fillers if role == wanted]) for wanted in roles
    )
    participants = tuple(dict.fromkeys(filter(None, by_role)))
    return Details(participants, _best_time(said("when")), _best_name(said("where")))


def _keys(name: str) -> set[str]:
    """Return a name's words and its initials, by which its variants are recognised."""
    words = re.findall(r"\w+", name.lower())
    initials = {"".join(word[0] for word in words)} if len(words) > 1 else set()
    return {*words, *initials} - {"the", "a", "an"}


def _best_name(names: Sequence[str]) -> str | None:
    """Return the name with the most votes.

    Variants such as "HP" and "Hewlett-Packard" vote together, and names count double.
    """
    if len(set(names)) < 2:
        return names[0] if names else None
    counts = Counter(names).most_common(_MOST_VARIANTS)
    keys = {name: _keys(name) for name, _ in counts}

    def merit(entry: tuple[str, int]) -> tuple[int, int, int]:
        name, count = entry
        votes = sum(n for other, n in counts if other == name or keys[other] & keys[name])
        is_name = name[0].isupper() and not name.lower().startswith(("the ", "a "))
        return votes * (1 + is_name), count, len(name)

    return max(counts, key=merit)[0]


def _best_time(times: Sequence[str]) -> str | None:
    """Return the time with the most votes.

    A day has the votes of its month and its year, too.
    """
    if not times:
        return None
    counts = Counter(times).most_common(_MOST_VARIANTS)
    votes = {time: sum(n for other, n in counts if time.startswith(other)) for time, _ in counts}
    return max(votes, key=lambda time: (votes[time], time[0].isdigit()))
