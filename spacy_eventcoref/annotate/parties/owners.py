"""Whose a thing is: the firm in "Norvik's profit", the country in "Indonesian exports"."""

import re
from collections.abc import Iterator

from . import nouns, verbs
from .clauses import subject_of
from .entities import Entity
from .phrases import measured, members, of_phrase
from .reference import References
from .tree import SUBJECTS, Word, ancestors

_BEFORE = ("compound", "amod", "nmod")
_NESTED = (*_BEFORE, "poss")
_STATISTICS = nouns.FIGURES | nouns.GOODS
_WIDER = nouns.words("global international price prices world")
_OF_OTHERS = _WIDER | nouns.words("any industry market other rival sector similar such")
# The number of the lead's last sentence, after a headline.
_LEAD = 1
_LONGEST_LEAD = 80
# What every country has one of.
_STATE = re.compile(r"(the )?((federal )?government|central bank|cabinet|\w+ ministry)", re.I)
_AGENTS = nouns.ORGANS | nouns.MOUTHPIECES


def owner_of(noun: Word, references: References, by_origin: bool, reach: int = 3) -> Word | None:
    """Return the word for a noun's owner. With `by_origin`, a name before it counts too."""
    if not noun.children:
        return None
    for word in _candidates(noun):
        entity = references.one(word)
        if entity and _can_own(entity, word, noun, by_origin):
            return word
    if not reach or (noun.sort == "person" and noun.lemma not in nouns.SERVANTS):
        return None
    # "The value of Indonesia's exports", "talks at Norvik's plant", "its unit's profit".
    is_done_to = noun.sort == "act" and noun.lemma not in verbs.DOINGS
    prepositions = ("at",) if is_done_to else ("of", "at", "on", "for")
    inner = [measured(word) for _, word in noun.objects(prepositions)]
    for word in (*filter(None, [noun.child("poss")]), *inner):
        is_common = word not in references.names and word.sort not in ("time", "person")
        if is_common and (found := owner_of(word, references, by_origin, reach - 1)):
            return found
    return None


def _candidates(noun: Word) -> Iterator[Word]:
    if possessor := noun.child("poss"):
        yield possessor
    modifiers = [child for child in noun.children if child.dep in _BEFORE]
    for word in modifiers:
        if word.children and not word.is_name:
            modifiers += [child for child in word.children if child.dep in _NESTED]
    for word in sorted(modifiers, key=lambda word: word.start):
        is_currency = word.after is not None and word.after.plain in nouns.CURRENCIES
        if (word.tag == "NNP" or word.lemma == "company") and not is_currency:
            yield word
    prepositions: tuple[str, ...] = ("of", "at")
    if noun.lemma in nouns.PAPERS:
        prepositions = ("of", "at", "for")
    elif noun.lemma in nouns.MOUTHPIECES:
        prepositions = ("of", "at", "for", "from", "with")
    elif noun.lemma in nouns.FIGURES:
        prepositions = ("of", "at", "in", "on")
    elif noun.sort == "act" and noun.lemma not in verbs.DOINGS:
        prepositions = ("at",)
    for _, word in noun.objects(prepositions):
        if word.is_name or word.sort == "organisation":
            yield word


def _can_own(entity: Entity, word: Word, noun: Word, by_origin: bool) -> bool:
    if not entity.is_named or not entity.is_agent:
        return False
    is_possessor = word.dep == "poss"
    # "its Borovian mines" are not Borovia's.
    if entity.is_country and not is_possessor and noun.child("poss"):
        return False
    if noun.sort == "person":
        is_servant = noun.lemma in nouns.SERVANTS or word.plain == "its"
        return (
            entity.kind != "person"
            and is_servant
            and (entity.kind is not None or is_possessor or noun.lemma in nouns.MOUTHPIECES)
        )
    if is_possessor:
        return True
    # "Bought five Boeing planes"
    if not by_origin and word.dep in _BEFORE and noun.lemma not in nouns.ORGANS:
        return False
    if entity.is_country:
        is_private = noun.lemma in nouns.FIRMS and noun.lemma != "bank"
        is_scene = noun.lemma in verbs.CALAMITIES or noun.lemma in nouns.PURCHASES
        return by_origin and not (is_private or is_scene)
    if entity.kind is None:
        return noun.lemma in nouns.AFFAIRS or noun.lemma in nouns.MOUTHPIECES
    return entity.kind == "organisation"


def employer_of(person: Word, references: References) -> Word | None:
    """Return the firm of "Norvik chairman Ann Lund"."""
    title = person.before
    if title is None or title.head is not person or title.lemma not in nouns.TITLES:
        return None
    words = (word for word in (*title.children, *person.children) if word.start < title.start)
    return next((w for w in words if w.is_name and (e := references.one(w)) and e.is_firm), None)


def unit_of(parent: Entity, references: References) -> Word | None:
    """Return the lead's name for a headline's "Norvik unit", if it gives Norvik one unit alone."""
    found = []
    for word in (word for words in references.sentences[1:2] for word in words):
        is_unit = word.lemma in nouns.UNITS
        name = references.naming_word(word) if is_unit or word.is_name else None
        owner = word.child("poss") or (of_phrase(word) if is_unit else None)
        unit = references.one(name)
        if unit and unit.is_firm and unit is not parent and references.one(owner) is parent:
            found.append(name)
    return found[0] if len(found) == 1 else None


def understood_owner(predicate: Word, core: list[Word], references: References) -> Word | None:
    """Return whose affair an event is, where neither it nor its arguments say so."""
    things = [word for word in (predicate, *core) if word.is_noun]
    # An offer that is answered is the other side's.
    verb = predicate.head if predicate.dep == "dobj" else None
    if predicate.lemma in nouns.OFFERS and verb and verb.lemma in verbs.RECEIVING | verbs.OPPOSING:
        return None
    is_affair = predicate.lemma in verbs.STAFFING or any(w.lemma in nouns.AFFAIRS for w in things)
    if is_affair and (
        firm := speaking_firm(predicate, references) or _principal(things, references)
    ):
        return firm
    if predicate.sentence > _LEAD:
        return None
    if any(_STATE.fullmatch(e.name) for word in core for e in references.of(word)):
        return _country_in_lead(references, (*_NESTED, *SUBJECTS))
    if any(word.is_name or word.sort in ("person", "time") for word in things):
        return None
    if any(child.is_name for word in core if word.dep in SUBJECTS for child in word.children):
        return None
    measures = [word for word in things if word.lemma in _STATISTICS]
    if any(child.plain in _WIDER for word in things for child in (word, *word.children)):
        return None
    # What a firm announces in a lead is its own news, unless it is the state of the market.
    firm = speaking_firm(predicate, references)
    if firm and firm.dep == "nsubj" and firm.head and firm.head.lemma == "say":
        entity = references.one(firm)
        is_company = entity and entity.name.split()[-1].lower().rstrip(".") in nouns.LEGAL_FORMS
        return firm if is_company and not measures else None
    is_subject = any(word.dep in SUBJECTS for word in measures)
    return _country_in_lead(references, _NESTED) if is_subject and not firm else None


def _principal(things: list[Word], references: References) -> Word | None:
    """Return the one firm that a text is about, for "the dividend" or "profits rose" in it."""
    affair = next((word for word in things if word.lemma in nouns.AFFAIRS), None)
    firm = references.one(references.principal) if affair else None
    if affair is None or firm is None or not (firm.is_firm or affair.lemma in nouns.ACCOUNTS):
        return None
    if any(word.sort in ("person", "organisation") for word in things):
        return None
    if any(child.dep == "poss" or child.plain in _OF_OTHERS for child in affair.children):
        return None
    named = (references.one(w) for w in references.sentences[affair.sentence] if w.is_name)
    has_rival = any(other and other is not firm and other.is_agent for other in named)
    return None if has_rival else references.principal


def _country_in_lead(references: References, deps: tuple[str, ...]) -> Word | None:
    """Return the country whose affairs the first sentence is about, if the lead names no other."""
    lead = [word for words in references.sentences[: _LEAD + 1] for word in words[:_LONGEST_LEAD]]
    found = [(w, e) for w in lead if w.is_name and (e := references.one(w)) and e.is_country]
    if not found or len({entity for _, entity in found}) > 1:
        return None
    return next((word for word, _ in found if word.before is None and word.dep in deps), None)


def speaking_firm(word: Word, references: References) -> Word | None:
    """Return the firm whose affair a word is: the nearest subject above it that can act."""
    for verb in ancestors(word):
        subject = subject_of(verb) if verb.is_verb else None
        if subject is None or subject.word is word:
            continue
        entity = references.one(subject.word)
        if entity and not entity.is_named and subject.word.lemma in _AGENTS:
            if owner := owner_of(subject.word, references, by_origin=False):
                return owner
        elif entity and entity.is_agent:
            is_own = entity.is_firm and verb.lemma not in verbs.OPPOSING
            return subject.word if is_own and len(members(subject.word)) == 1 else None
    return None
