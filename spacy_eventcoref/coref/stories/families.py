"""Which types of event start a story, and which follow from another."""


def _types(text: str) -> frozenset[str | None]:
    return frozenset(text.split(", "))


CASUALTIES = _types("death, injury")
HARM = CASUALTIES | _types("damage")
# These do harm at one time and place.
MISHAPS = _types(
    "attack, crash, earthquake, eruption, explosion, fire, flood, landslide, "
    "shooting, storm, tsunami"
)
CRIMES = _types("death, kidnapping, theft")
# What an article may report days or months after the happening that it is about.
SEQUELS = HARM | _types(
    "accusation, aftershock, arrest, charge, evacuation, hearing, investigation, plea, rescue, "
    "sentence, statement, trial, verdict"
)
DEALS = _types(
    "acquisition, buyback, contract, dividend, investment, loan, offering, partnership, stock split"
)
# Steps towards a deal, which is the happening.
STEPS = _types("agreement, approval, cancellation, negotiation, postponement, rejection, vote")
# Another day's report with another figure is of another one of these.
RECURRING = _types(
    "change, dividend, earnings, forecast, indicator, offering, output change, price change, "
    "rate change, shortage, trade"
)
