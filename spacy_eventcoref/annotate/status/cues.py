"""Function words and modifiers that bear on a status."""

from ...facts import Status
from .effects import word_set

FUTURE_MODALS = word_set("will shall would")
OPEN_MODALS = word_set("may might could can should must ought")
MODALS = FUTURE_MODALS | OPEN_MODALS
AUXILIARIES = MODALS | word_set(
    "am is are was were be been being 's 're 'm has have had having 've do does did to"
)
FINITE_AUXILIARIES = AUXILIARIES - word_set("to be been being having")

NEGATIONS = word_set("not never neither nor barely hardly scarcely")
# "Not only rose" negates nothing.
FOCUS_WORDS = word_set("only just merely")
NEGATIVE_PRONOUNS = word_set("nobody none nothing neither noone")
NEGATIVE_DETERMINERS = word_set("no neither")
HEDGES = word_set(
    """allegedly apparently conceivably hopefully likely maybe perhaps possibly potentially
    presumably probably purportedly reportedly supposedly"""
)
UNCONFIRMED = word_set("unconfirmed unsubstantiated unverified")
FALSE = word_set("baseless false groundless unfounded untrue wrong")
CONDITIONS = word_set("if unless whether provided assuming lest")
TIME_LINKS = word_set("after as before once till until when while")
QUESTION_WORDS = word_set("how what when where which who whom why")
DEFINITE = word_set("the this that these those")
NOVELTIES = word_set("a an another fresh further more new")
RANKS = word_set("first second third fourth fifth last latest only")
FUTURE_TIMES = word_set("tomorrow next upcoming forthcoming")
DATES = word_set(
    """april august december february friday january july june march may monday november october
    saturday september sunday thursday tuesday wednesday"""
)
PAST_TIMES = word_set("ago earlier last latest past previous recent yesterday")

# Prepositions that say by themselves what became of their object.
PREPOSITIONS: dict[str, Status] = {
    **dict.fromkeys(word_set("without instead_of rather_than short_of"), "negated"),
    **dict.fromkeys(word_set("ahead_of"), "planned"),
    **dict.fromkeys(word_set("barring pending case_of event_of verge_of brink_of"), "possible"),
}
BACKGROUND_PREPOSITIONS = word_set("after amid because despite due during following since than")
COMPLEMENT_PREPOSITIONS = word_set("about against for of on over to toward towards")

NOUN_MODIFIERS: dict[str, Status] = {
    **dict.fromkeys(
        word_set(
            """coming forthcoming impending intended pending planned promised proposed scheduled
            upcoming"""
        ),
        "planned",
    ),
    **dict.fromkeys(
        word_set(
            """alleged anticipated any apparent eventual expected feared forecast future
            hypothetical imminent likely looming possible potential predicted probable projected
            prospective purported rumored rumoured suspected threatened"""
        ),
        "possible",
    ),
    **dict.fromkeys(
        word_set(
            """abandoned aborted abortive attempted averted canceled cancelled failed foiled
            scrapped thwarted unsuccessful"""
        ),
        "negated",
    ),
}
# After a noun, these are a headline's whole predicate: "Strike likely".
HEADLINE_PREDICATES: dict[str, Status] = {
    **dict.fromkeys(word_set("delayed planned postponed scheduled set slated"), "planned"),
    **dict.fromkeys(
        word_set("expected feared forecast likely looms possible seen sought urged"), "possible"
    ),
    **dict.fromkeys(word_set("averted unlikely"), "negated"),
}
