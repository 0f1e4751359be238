"""Whether a pronoun can stand for an entity, or for any."""

from . import nouns, verbs
from .entities import Entity
from .tree import Word, ancestors

_AUTHORITIES = nouns.SPOKESPEOPLE | {"police", "authority", "investigator", "witness", "source"}
_WILLING = nouns.words(
    "able aware confident interested pleased prepared ready unable unwilling willing"
)
_LONGEST_QUOTATION = 70


def fits(found: list[Entity], form: str) -> bool:
    """Return whether entities agree with a pronoun in number, kind and gender."""
    entity = found[0]
    if form == "plural":
        return len(found) > 1 or (entity.is_plural and entity.is_agent)
    if len(found) > 1 or entity.is_plural:
        return False
    if form == "neuter":
        return entity.is_agent and entity.kind != "person"
    is_person = entity.kind == "person" or (entity.kind is None and entity.is_named)
    return is_person and entity.gender in (None, form)


def is_empty(it: Word) -> bool:
    """Return whether this is the "it" of "it is likely that" or "it happened"."""
    verb = it.head
    if verb is None or it.dep == "poss":
        return False
    if verb.lemma in ("happen", "occur", "seem", "appear", "rain", "look", "mean", "take", "come"):
        return verb.lemma != "take" or any(c.sort == "time" for c in verb.children)
    if verb.lemma in ("be", "become", "remain"):
        adjective = verb.child("acomp")
        if adjective is None:
            return not verb.objects(("in",))
        has_clause = any(word.child("ccomp", "xcomp", "advcl") for word in (verb, adjective))
        return adjective.plain not in _WILLING and (has_clause or verb.dep != "ccomp")
    return it.dep == "nsubjpass" and verb.child("ccomp") is not None


def is_quoted(word: Word) -> bool:
    """Return whether a quotation has opened before a word in its sentence."""
    for _ in range(_LONGEST_QUOTATION):
        if word.before is None:
            break
        word, following = word.before, word
        if word.text in ('"', "\u201c", "\u201d"):
            return word.end == following.start and following.text[0].isalnum()
    return False


def speaks_of_others(entity: Entity, pronoun: Word) -> bool:
    """Return whether this is like "police said they fled" or "Lund confirmed her death"."""
    noun = pronoun.head if pronoun.dep == "poss" else None
    if (
        noun
        and noun.lemma in ("death", "funeral")
        and noun.head
        and noun.head.lemma in verbs.SAYING
    ):
        return pronoun.plain in ("his", "her")
    if entity.kind != "person" or not entity.labels & _AUTHORITIES:
        return False
    verb = pronoun.head
    if pronoun.dep == "poss":
        return any(word.dep == "ccomp" for word in ancestors(pronoun))
    return not (verb and pronoun.dep == "nsubj" and verb.lemma in verbs.POLICING)
