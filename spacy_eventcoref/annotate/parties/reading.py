"""Read the parties of each mention in a Doc."""

from collections.abc import Iterator, Sequence
from functools import partial

from spacy.tokens import Doc

from ...facts import Party
from ..predicate import Predicate
from . import nouns, verbs
from .aliases import gather
from .countries import is_nationality
from .entities import Entity
from .headlines import mend_headline, topic_of
from .names import find_names, given_names
from .owners import employer_of, owner_of, speaking_firm, understood_owner, unit_of
from .phrases import measured, members, short_phrase
from .reference import References
from .relatives import mend_clauses
from .roles import Labelled, roles_of
from .tidying import drop_dateline, join_hyphenated, mend_cut_off, mend_subjects
from .tree import SUBJECTS, Word, onwards, read_words

_Found = tuple[str, Word, Entity]
_PREPOSITIONS = (("following", "prep"), ("starting", "prep"), ("starting", "advcl"))
_CORE = ("ARG0", "ARG1")
_PRINCIPAL = ("ARG0", "owner", "between")


def read_parties(doc: Doc, predicates: Sequence[Predicate], digest: str) -> list[tuple[Party, ...]]:
    """Return each predicate's parties, with grammatical roles: ARG0, ARG1, owner or a preposition.

    `digest` is the hash of the text, from which the parties without a name get their ids.
    """
    if not predicates:
        return []
    words, firsts = read_words(doc)
    names = given_names(doc, words)
    join_hyphenated(words, names)
    firsts = [drop_dateline(first.whole) for first in firsts]
    headlines = find_names(firsts, names)
    mend_subjects(names)
    sentences = [onwards(first.whole) for first in firsts]
    for number, sentence in enumerate(sentences):
        mend_cut_off(sentence)
        mend_clauses(sentence)
        if number == 0 or number in headlines:
            mend_headline(sentence, number in headlines)
    references = References(sentences, names, gather(names, digest), headlines, digest)
    return [
        _parties(words[p.head.i].whole, partial(_labelled, p, words), references)
        for p in predicates
    ]


def _labelled(predicate: Predicate, words: list[Word], role: str) -> Word | None:
    span = predicate.arguments.get(role)
    return words[span.root.i].whole if span else None


def _parties(word: Word, labelled: Labelled, references: References) -> tuple[Party, ...]:
    if word.is_name or word.plain == "according" or (word.plain, word.dep) in _PREPOSITIONS:
        return ()
    found: list[_Found] = []
    owners: list[Word | None] = []
    if word.is_noun:
        owners.append(owner_of(word, references, by_origin=True))
    heads = [
        (role, member)
        for role, head in roles_of(word, labelled)
        for member in members(measured(head))
        # In "Lund, who died, and Berg", Berg did not die.
        if not head.start < word.start < member.start
        and not (_is_after_dash(member, word) or _is_stranded_owner(member))
    ]
    for role, member in heads:
        head = measured(member)
        if head is not word:
            found += _read(role, head, word, references, owners)
    has_doer = any(entity.is_named and role in _PRINCIPAL for role, _, entity in found)
    if not has_doer and not any(owners):
        core = [head for role, head in heads if role in _CORE]
        topic = topic_of(word) if word.sentence == 0 else []
        owners += topic or [understood_owner(word, core, references)]
    for owner in filter(None, owners):
        found += [("owner", owner, e) for e in references.of(owner) if e.is_named and e.is_agent]
    parties: dict[str, Party] = {}
    for role, head, entity in found:
        if entity.id not in parties:
            parties[entity.id] = _party(role, head, entity, references)
    return tuple(parties.values())


def _is_stranded_owner(argument: Word) -> bool:
    """Return whether "of Lund and Berg Co's unit" is parsed as of the firm, and not its unit."""
    is_owner = argument.is_name and argument.after is not None and argument.after.tag == "POS"
    return is_owner and argument.dep in ("dobj", "pobj")


def _is_after_dash(argument: Word, predicate: Word) -> bool:
    """Return whether a name is a paper's, as in "Gunman wounds 9 - Tolmouth Courier"."""
    link = argument.before
    return argument.start > predicate.start and link is not None and link.text in ("-", "|")


def _read(
    role: str, head: Word, predicate: Word, references: References, owners: list[Word | None]
) -> Iterator[_Found]:
    """Yield the parties that an argument gives, and add its owner to `owners`."""
    entities = references.of(head)
    if role == "owner" and entities and not entities[0].is_named:
        owners.append(owner_of(entities[0].noun or head, references, by_origin=True))
    if role not in _CORE or not entities:
        yield from ((role, head, e) for e in entities if _takes_part(role, head, e, predicate))
        return
    entity = entities[0]
    if head.lemma in nouns.HOLDINGS and role == "ARG1":
        for preposition, whole in head.objects(("in", "of")):
            for firm in references.of(whole):
                if firm.is_agent and firm.kind != "person" and not firm.is_country:
                    yield preposition, whole, firm
    is_subject = head.dep in SUBJECTS or role == "ARG0" or predicate.lemma in nouns.RESULTS
    if entity.is_named:
        is_held = head.lemma in nouns.ORGANS or (head.child("poss") and entity.kind == "person")
        owner = head.child("poss") if is_held else None
        if owner and (holder := references.one(owner)) and holder.kind != "organisation":
            owner = owner if holder.is_country else None
        if role == "ARG0" and entity.kind == "person":
            owner = owner or employer_of(head, references)
    else:
        noun = entity.noun if entity.noun and entity.noun.sentence == head.sentence else head
        owner = owner_of(noun, references, by_origin=is_subject)
        is_organ = noun.lemma in nouns.ORGANS or noun.plain in nouns.ORGANS
        is_voice = noun.lemma in nouns.MOUTHPIECES and predicate.lemma in verbs.SAYING
        if role == "ARG0" and (is_organ or is_voice):
            is_bare = is_organ and not noun.child("compound", "amod")
            owner = owner or (speaking_firm(head, references) if is_bare else None)
            if owner and (principal := references.one(owner)) and not principal.is_country:
                is_unit = noun.lemma in nouns.UNITS and noun.tag == "NN" and noun.sentence == 0
                unit = references.one(unit_of(principal, references)) if is_unit else None
                yield (role, head, unit) if unit else (role, owner, principal)
                owners += [owner] if unit else []
                return
    owners.append(owner)
    yield from ((role, head, e) for e in entities if _takes_part(role, head, e, predicate))


def _takes_part(role: str, head: Word, entity: Entity, predicate: Word) -> bool:
    """Return whether an argument is a party, and no scene, means or circumstance."""
    is_moving = predicate.lemma in verbs.MOVING
    if entity.is_country:
        return role == "ARG0" or not (is_moving or is_nationality(head.text))
    if entity.kind == "place":
        # A town is where people are killed, whatever the parse says.
        is_scene = predicate.lemma in ("injure", "kill", "wound") and predicate.dep == "relcl"
        return (role == "ARG0" and not is_scene) or (role == "ARG1" and not is_moving)
    if role in _CORE:
        if entity.kind != "thing" or head.sort not in ("act", "notion"):
            return True
        # Events and ideas are no parties, but a quake that kills is one.
        is_cause = role == "ARG0" and head.lemma in verbs.CALAMITIES
        is_measure = role == "ARG1" and predicate.lemma in verbs.VARYING
        return is_cause or is_measure or head.lemma in nouns.RESULTS
    if role in ("from", "to") and predicate.lemma in ("downgrade", "upgrade"):
        return False
    if role in ("from", "to") and is_moving:
        return entity.kind == "person"
    return entity.is_named if role == "owner" else entity.is_agent


def _party(role: str, head: Word, entity: Entity, references: References) -> Party:
    if named := references.naming_word(head):
        start, end = references.names[named].start, references.names[named].end
    else:
        phrase = short_phrase(head)
        start, end = phrase[0].start, phrase[-1].end
    name = f"{entity.name} ({entity.acronym})" if entity.acronym else entity.name
    return Party(role, name, entity.id, entity.kind, entity.is_named, start=start, end=end)
