"""What a governing word does to the status of its complement."""

from typing import NamedTuple

from ...facts import Status


class Effect(NamedTuple):
    """The complement's status when the governor happened, is planned, and is negated."""

    if_happened: Status
    if_planned: Status
    if_negated: Status

    def given(self, governor: Status) -> Status:
        """Return the complement's status under a governor with this status."""
        if governor == "happened":
            return self.if_happened
        if governor == "planned":
            return self.if_planned
        return self.if_negated if governor == "negated" else "possible"


# Named after what is left of the complement: "managed to sell" entails the sale.
ENTAILS = Effect("happened", "planned", "negated")
PLANS = Effect("planned", "planned", "negated")
FORESEES = Effect("possible", "possible", "negated")
LEAVES_OPEN = Effect("possible", "possible", "possible")
REFUSES = Effect("negated", "negated", "possible")
PREVENTS = Effect("negated", "possible", "happened")
# Only what has begun can be ended, and not ending it leaves it going.
PRESUPPOSES = Effect("happened", "happened", "happened")


def word_set(text: str) -> frozenset[str]:
    """Return the words of a text. An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def effect_table(*rows: tuple[Effect, str]) -> dict[str, Effect]:
    return {word: effect for effect, text in rows for word in word_set(text)}
