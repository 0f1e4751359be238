"""What a pronoun stands for, where grammar or the lack of any rival makes that plain."""

from typing import TYPE_CHECKING

from . import nouns, verbs
from .clauses import subject_of
from .entities import Entity
from .phrases import members
from .tree import SUBJECTS, Word, ancestors

if TYPE_CHECKING:
    from .reference import References

PRONOUNS = {
    **dict.fromkeys(("he", "him", "his", "himself"), "male"),
    **dict.fromkeys(("she", "her", "herself"), "female"),
    **dict.fromkeys(("it", "its", "itself"), "neuter"),
    **dict.fromkeys(("they", "them", "their", "themselves"), "plural"),
}
_AUTHORITIES = nouns.SPOKESPEOPLE | {"police", "authority", "investigator", "witness", "source"}
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "poss", "conj", "dative", "attr", "ROOT")
# How many words back an antecedent may stand.
_REACH = 70


def antecedents(pronoun: Word, references: "References") -> list[Entity]:
    """Return the entities that a pronoun stands for, or none when in doubt."""
    form = PRONOUNS[pronoun.plain]
    is_object = pronoun.dep not in (*SUBJECTS, "poss") and "sel" not in pronoun.plain
    if form == "neuter" and (is_object or _is_empty(pronoun)):
        return []
    barred: list[Entity] = []
    for verb in ancestors(pronoun):
        subject = subject_of(verb) if verb.is_verb else None
        if subject is None or subject.word is pronoun:
            continue
        found = [e for word in members(subject.word) for e in _speaking(word, form, references)]
        if not found:
            continue
        # In "Lund shot him", and in "Lund said Berg shot him", we cannot take him for the subject.
        if is_object:
            barred += found
            break
        if _fits(found, form) and subject.word.start < pronoun.start:
            if not _speaks_of_others(found[0], pronoun):
                return _learn(found, form)
            barred += found
        elif form == "neuter" and found[0].kind == "thing" and not found[0].is_plural:
            is_rival = subject.word.start < pronoun.start and verb.lemma not in verbs.SAYING
            if is_rival:
                return found if pronoun.dep == "poss" and _is_alone(pronoun, references) else []
    return _from_before(pronoun, form, barred, references)


def _learn(found: list[Entity], form: str) -> list[Entity]:
    """Note what a pronoun says of a name that was of no known kind."""
    if form != "plural" and found[0].kind is None:
        found[0].kind = "organisation" if form == "neuter" else "person"
        found[0].is_firm = form == "neuter"
    if form in ("male", "female"):
        found[0].labels.add(form)
    return found


def _is_alone(pronoun: Word, references: "References") -> bool:
    return not any(word in references.names for word in _words_before(pronoun, references))


def _speaking(word: Word, form: str, references: "References") -> list[Entity]:
    """Return a subject's entities. For "it", "a Norvik spokesman" is Norvik."""
    if form == "neuter" and word.lemma in nouns.MOUTHPIECES:
        for child in word.children:
            if child.dep in ("compound", "poss") and (employer := references.of(child)):
                return employer
    return references.of(word)


def _is_empty(it: Word) -> bool:
    """Return whether this is the "it" of "it is likely that" or "it happened"."""
    verb = it.head
    if verb is None or it.dep == "poss":
        return False
    if verb.lemma in ("happen", "occur", "seem", "appear", "rain", "look", "mean", "take", "come"):
        return verb.lemma != "take" or verb.child("xcomp", "advcl") is not None
    if verb.lemma in ("be", "become", "remain"):
        return not verb.objects(("in",)) and not _is_willing(verb.child("acomp"))
    return it.dep == "nsubjpass" and verb.child("ccomp") is not None


def _is_willing(adjective: Word | None) -> bool:
    listed = ("able", "unable", "willing", "unwilling", "ready", "prepared", "interested", "aware")
    return adjective is not None and adjective.plain in listed


def _fits(found: list[Entity], form: str) -> bool:
    entity = found[0]
    if form == "plural":
        return len(found) > 1 or (entity.is_plural and entity.is_agent)
    if len(found) > 1 or entity.is_plural:
        return False
    if form == "neuter":
        return entity.is_agent and entity.kind != "person"
    is_person = entity.kind == "person" or (entity.kind is None and entity.is_named)
    return is_person and entity.gender in (None, form)


def _speaks_of_others(entity: Entity, pronoun: Word) -> bool:
    """Return whether this is like "police said they fled", where they are not the police."""
    if entity.kind != "person" or not entity.labels & _AUTHORITIES:
        return False
    verb = pronoun.head
    if pronoun.dep == "poss":
        return not any(w.lemma not in verbs.SAYING for w in ancestors(pronoun) if w.is_verb) or any(
            w.dep == "ccomp" for w in ancestors(pronoun)
        )
    return not (verb and pronoun.dep == "nsubj" and verb.lemma in verbs.POLICING)


def _words_before(pronoun: Word, references: "References") -> list[Word]:
    """Return the words before a pronoun in its sentence and the one before, the nearest first."""
    found: list[Word] = []
    word = pronoun.before
    while word and len(found) < _REACH:
        found.append(word)
        word = word.before
    if pronoun.sentence and len(found) < _REACH:
        found += reversed(references.sentences[pronoun.sentence - 1][len(found) - _REACH :])
    return found


def _from_before(
    pronoun: Word, form: str, barred: list[Entity], references: "References"
) -> list[Entity]:
    """Return the only one that fits, or for a subject the only subject that does."""
    fitting: list[tuple[Word, list[Entity]]] = []
    for word in _words_before(pronoun, references):
        if word.dep not in _ARGUMENTS or not (word.is_noun or word.plain in PRONOUNS):
            continue
        is_actor = word.sort in ("person", "organisation") or word.tag in ("NNP", "PRP", "PRP$")
        if not is_actor:
            if form in ("neuter", "plural") and word.dep in SUBJECTS:
                fitting.append((word, []))
            continue
        heads = members(word) if form == "plural" else [word]
        found = [entity for head in heads for entity in _speaking(head, form, references)]
        if not found and PRONOUNS.get(word.plain) == form:
            fitting.append((word, []))
        if found and _fits(found, form) and found[0] not in barred:
            is_sure = found[0].kind is not None or word.dep in SUBJECTS
            if is_sure and not _speaks_of_others(found[0], pronoun):
                fitting.append((word, found))
    is_speaking = bool(pronoun.head and pronoun.head.lemma in verbs.SAYING)
    if is_speaking:
        speakers = [(w, f) for w, f in fitting if w.head and w.head.lemma in verbs.SAYING]
        fitting = [(w, f) for w, f in speakers if w.dep == "nsubj"] or fitting
    subjects = [(word, found) for word, found in fitting if word.dep in SUBJECTS]
    if form in ("neuter", "plural") or (pronoun.dep in SUBJECTS and is_speaking):
        fitting = subjects
    elif any(word.sentence == pronoun.sentence for word, _ in fitting):
        fitting = [(word, found) for word, found in fitting if word.sentence == pronoun.sentence]
    choices = {tuple(entity.id for entity in found) for _, found in fitting}
    return fitting[0][1] if len(choices) == 1 else []
