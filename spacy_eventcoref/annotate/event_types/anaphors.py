"""Give "the merger" and "the shooting" the parties of the one such event told before them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...facts import Party
from ..parties.tree import Word
from ..words.flat import word_set

Typed = tuple[str | None, tuple[Party, ...]]
_TYPES = word_set(
    """acquisition agreement appointment arrest attack buyback contract crash departure dividend
    kidnapping lawsuit loan meeting negotiation offering partnership shooting strike"""
)
_DEALS = ("deal", "transaction")
_KINDS_OF_DEAL = ("acquisition", "contract", "loan", "offering", "partnership")
# Modifiers that pick out no other event.
_IDLE = word_set("alleged deadly fatal friendly hostile merger pending planned proposed tender the")
_SECOND = word_set("another earlier latest other previous prior second separate similar unrelated")
# A text that tells of more events of one type is a list of them.
_MOST_TOLD = 12


def with_antecedents(heads: Sequence[Word], readings: Sequence[Typed]) -> Iterator[Typed]:
    """Yield each mention's type and parties, in text order."""
    told: dict[str | None, list[tuple[Party, ...]]] = defaultdict(list)
    several: set[str | None] = set()
    last_deal = None
    for word, (kind, parties) in zip(heads, readings, strict=True):
        meant = last_deal or kind if word.lemma in _DEALS else kind
        if meant not in _TYPES:
            yield kind, parties
        elif _is_anaphor(word) and len(parties) < 2:
            found = () if meant in several else _only_event(told[meant])
            is_same = {party.id for party in parties} <= {party.id for party in found}
            yield (meant, found) if found and is_same else (kind, parties)
        else:
            if kind == meant and parties:
                told[kind].append(parties)
                last_deal = kind if kind in _KINDS_OF_DEAL else last_deal
            if _is_another(word) or len(told[kind]) > _MOST_TOLD:
                several.add(kind)
            yield kind, parties


def _is_anaphor(word: Word) -> bool:
    if not word.is_noun or (word.tag != "NN" and word.plain not in ("talks", "negotiations")):
        return False
    modifiers = {child.plain for child in word.children if child.dep != "punct"}
    return "the" in modifiers and modifiers <= _IDLE


def _is_another(word: Word) -> bool:
    return any(child.plain in _SECOND or child.plain == "also" for child in word.children)


def _only_event(told: Sequence[tuple[Party, ...]]) -> tuple[Party, ...]:
    """Return the fullest of these mentions' parties, unless two mentions disagree about a role."""
    by_role: dict[str, set[str]] = {}
    for parties in told:
        named = [party for party in parties if party.is_named]
        for role in {party.role for party in named}:
            ids = {party.id for party in named if party.role == role}
            if by_role.setdefault(role, ids).isdisjoint(ids):
                return ()
    return max(told, key=lambda parties: sum(party.is_named for party in parties), default=())
