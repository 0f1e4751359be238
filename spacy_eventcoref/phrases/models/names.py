"""Readable names of categories."""

from collections.abc import Sequence

_PHRASES_IN_A_NAME = 3
# The shipped categories' names, model-written from their examples. They go by the examples and not
# by the numbers, so that they hold for a saved copy of that model and for no other.
_WRITTEN = {
    "the door / a car / a gun": "object that ends a clause",
    "the world / the country / the United States": "place or thing after a preposition",
    "game / shooting / fire": "event noun",
    "on Saturday / on Friday / on Tuesday": "phrase of time or place",
    "injured reserve / health conditions / underlying health conditions": "bare noun phrase",
    "I / We / You": "I, we or a plural that opens a sentence",
    "tomorrow / yesterday / with you": "short phrase that ends a sentence",
    "My father / The film / The song": "subject that opens a sentence",
    "to / to school / to death": "phrase of goal or agent",
    "go / work / help": "infinitive without object",
    "the Saints / no one / one": "subject inside a sentence",
    "called / killed / shot": "passive verb",
    "get / see / make": "infinitive with object",
    "the end / the number / the University": "the ... before of",
    "He / It / She": "pronoun that opens a sentence",
    "time / today / games": "bare noun",
    "death / end / history": "event noun before of",
    "Tom / police / Bush": "short name as subject",
    "made / told / found": "past verb with object",
    "in which / of COVID-19 / of": "prepositional phrase that completes a word",
    "going / used / went": "verb before to",
    "a lot / a result / a member": "a ... before of",
    "school / China / America": "country or other name after a preposition",
    "nominated / dead / good": "state after be",
    "No one / m / These": "heading or other opening",
    "know / want / like": "verb of thinking or wanting",
    "me / him / them": "pronoun as object",
    "Deep Throat / Carl Bernstein / Reggie Bush": "full name",
    "the season / New York / night": "place or time before a comma",
    "people / Canada / those": "people or things in a list",
    "Saturday / March / June": "day or month",
    "you / you guys / you all": "person addressed",
    "doing / using / making": "verb in -ing",
    "do it / go out / set up": "verb of several words",
    "it / Mary / anyone": "it or someone in a clause",
    "said / died / says": "reporting verb",
    "Tom 's / China 's / I men 's": "possessor or quoted title",
    "NCAA Division / ( COVID-19 / ( knee": "aside in brackets",
    "he / she / Payton": "he, she or a surname in a clause",
    "this / her / all": "this, all or a language",
    "who / which / please": "relative pronoun",
    "that / what / whatever": "that or what",
    "do / became / did": "linking or light verb",
    "- / great / health": "modifier of a noun",
    "they / we / gon": "they or we in a clause",
    "His / Thanks / Thank": "command or other first word",
    "his / their / your": "possessive pronoun",
    "hit / confirmed / following": "verb of impact or change",
    ". / PM / YOU": "word of a headline, or a scrap",
    "according / saying / 's": "participle that adds a clause",
}


def name_category(phrases: Sequence[str]) -> str:
    """Return a category's written name, or else its most typical phrases."""
    examples = " / ".join(phrases[:_PHRASES_IN_A_NAME])
    return _WRITTEN.get(examples, examples or "unused")
