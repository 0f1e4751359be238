"""How types and words bear on each other. Plain data: nothing here needs a Doc."""


def _listed(text: str, separator: str | None = None) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(separator))


_UP = _listed(
    """accelerate accept acceptance advance appoint appointment appreciate appreciation approval
    approve arrival arrive begin boost climb double endorse expand expansion gain grow growth hike
    hire hiring improve improvement increase jump leap open opening profit raise ratify rebound
    reopen resume resumption revalue rise soar start strengthen succeed success surge surplus
    tighten triple up upgrade victory widen win"""
)
_DOWN = _listed(
    """cease close closing closure cut decline decrease deficit depart departure depreciate
    depreciation deteriorate deterioration devaluation devalue dip dismiss dismissal down downgrade
    drop ease end fail failure fall halt halve layoff leave loosen lose loss lower narrow oust
    plummet plunge quit reduce reduction refusal refuse reject rejection resign resignation sack
    shrink shut shutdown slash slide slip slow slowdown slump stop suspend suspension trim tumble
    veto weaken worsen"""
)
# "Fire" has a direction only where it is said of an employee.
_OF_TYPES = {"appointment": 1, "departure": -1}
# Two parties may meet or fight every day, but do these to each other once.
DONE_ONCE = _listed("acquisition appointment departure partnership")

_HARM = "death, injury, damage, rescue, evacuation"
# The types of event that are typically a part or an effect of each type.
PARTS: dict[str, frozenset[str]] = {
    whole: _listed(parts, ",")
    for whole, parts in {
        "acquisition": "agreement, approval, rejection, negotiation, payment, vote",
        "attack": f"{_HARM}, explosion, shooting, fire, kidnapping",
        "bankruptcy": "closure, layoff, default, restructuring",
        "conflict": f"{_HARM}, attack, explosion, shooting, ceasefire",
        "crash": f"{_HARM}, explosion, fire",
        "earthquake": f"{_HARM}, aftershock, tsunami, landslide, fire",
        "election": "vote, nomination",
        "eruption": f"{_HARM}, earthquake, landslide, tsunami",
        "explosion": f"{_HARM}, fire",
        "fire": f"{_HARM}, explosion",
        "flood": f"{_HARM}, landslide",
        "landslide": _HARM,
        "meeting": "statement, negotiation, agreement, vote",
        "negotiation": "meeting, agreement",
        "outbreak": "death",
        "protest": "arrest, injury, death, damage",
        "shooting": "death, injury",
        "storm": f"{_HARM}, flood, landslide",
        "theft": "shooting, attack, injury, death",
        "trial": "hearing, plea, verdict, sentence",
        "tsunami": f"{_HARM}, flood",
    }.items()
}
# The types that a vaguer word can stand for: "the increase", "the deal", "the attack".
KINDS: dict[str, frozenset[str]] = {
    broad: _listed(kinds, ",")
    for broad, kinds in {
        "accusation": "charge",
        "acquisition": "trade, buyback, offering, investment",
        "agreement": "acquisition, contract, loan, partnership, ceasefire, restructuring",
        "attack": "shooting, explosion",
        "change": "price change, rate change, output change, indicator, earnings, dividend, trade",
        "conflict": "attack",
        "death": "shooting, attack",
        "earthquake": "aftershock",
        "injury": "shooting, attack",
        "meeting": "negotiation",
        "payment": "dividend, buyback",
        "statement": "forecast, accusation, request, proposal",
        "vote": "election, approval, rejection",
    }.items()
}


def direction_of(lemma: str, event_type: str | None = None) -> int:
    """Return 1 for words such as "rise" and "open", -1 for their opposites, and else 0."""
    return (lemma in _UP) - (lemma in _DOWN) or _OF_TYPES.get(event_type or "", 0)


def is_part_of(part: str | None, whole: str | None) -> bool:
    """Return whether events of one type are typically a part or an effect of the other's."""
    return part in PARTS.get(whole or "", ())


def is_kind_of(narrow: str | None, broad: str | None) -> bool:
    """Return whether an event of one type is often called by a word of the other, vaguer one."""
    return narrow in KINDS.get(broad or "", ())
