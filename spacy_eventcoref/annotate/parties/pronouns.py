"""What a pronoun stands for, where grammar or the lack of any rival makes that plain."""

from typing import TYPE_CHECKING

from . import nouns, verbs
from .agreement import fits, is_empty, is_quoted, speaks_of_others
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
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "poss", "conj", "dative", "attr", "ROOT")
# How many words back an antecedent may stand.
_REACH = 70


def antecedents(pronoun: Word, references: "References") -> list[Entity]:
    """Return the entities that a pronoun stands for, or none when in doubt."""
    form = PRONOUNS[pronoun.plain]
    is_object = pronoun.dep not in (*SUBJECTS, "poss") and "sel" not in pronoun.plain
    if form == "neuter" and (is_object or is_empty(pronoun)):
        return []
    barred: list[Entity] = []
    for verb in ancestors(pronoun):
        subject = (
            subject_of(verb) if verb.is_verb and (verb.dep, verb.tag) != ("acl", "VBN") else None
        )
        if subject is None:
            continue
        # Looking ahead from pronoun to pronoun would have no end.
        if subject.word.start >= pronoun.start and subject.word.plain in PRONOUNS:
            continue
        found = [e for word in members(subject.word) for e in _speaking(word, form, references)]
        if not found:
            continue
        # In "Lund shot him", and in "Lund said Berg shot him", we cannot take him for the subject.
        if is_object:
            barred += found
            break
        if fits(found, form) and subject.word.start < pronoun.start:
            if speaks_of_others(found[0], pronoun) or _quotes(verb, pronoun, form):
                barred += found
            elif _has_rival(subject.word, pronoun, form, references):
                return []
            else:
                return _learn(found, form)
        elif _quotes(verb, pronoun, form):
            barred += found
        elif form == "neuter" and found[0].kind == "thing" and not found[0].is_plural:
            is_rival = subject.word.start < pronoun.start and verb.lemma not in verbs.SAYING
            if is_rival:
                return found if pronoun.dep == "poss" and _is_alone(pronoun, references) else []
    # "Witnesses said they ran" may still be about the witnesses.
    if form == "plural" and barred and not is_object:
        return []
    return _from_before(pronoun, form, barred, references)


def _quotes(verb: Word, pronoun: Word, form: str) -> bool:
    """Return whether a pronoun is in a verb's direct quotation, where its subject would say "I"."""
    return form != "neuter" and verb.lemma in verbs.SAYING and is_quoted(pronoun)


def _has_rival(subject: Word, pronoun: Word, form: str, references: "References") -> bool:
    """Return whether another person comes between a subject and "he", and is no part of it."""
    if form == "neuter":
        return _has_passive_rival(subject, pronoun, references)
    if form == "plural":
        return False
    word = pronoun.before
    for _ in range(_REACH):
        if word is None or word is subject:
            break
        is_person = (word.is_name or word.sort == "person") and word.dep in _ARGUMENTS
        if is_person and subject not in ancestors(word) and (other := references.of(word)):
            is_heard = word.head is not None and word.head.lemma in verbs.SAYING
            if not is_heard and other != references.of(subject) and fits(other, form):
                return True
        word = word.before
    return False


def _has_passive_rival(subject: Word, pronoun: Word, references: "References") -> bool:
    """Return whether "it" is as in "Norvik bid for Tarn when it was sold"."""
    if pronoun.dep != "nsubjpass" or pronoun.head is None or pronoun.head.dep != "advcl":
        return False
    between = (w for w in _words_before(pronoun, references) if w.start > subject.start)
    return any(word.is_noun and word.dep in ("dobj", "pobj") for word in between)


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


def _says(word: Word) -> bool:
    return word.dep == "nsubj" and word.head is not None and word.head.lemma in verbs.SAYING


def _from_before(
    pronoun: Word, form: str, barred: list[Entity], references: "References"
) -> list[Entity]:
    """Return the only one that fits, or for a subject the only subject that does."""
    fitting: list[tuple[Word, list[Entity]]] = []
    is_spoken = is_quoted(pronoun)
    for word in _words_before(pronoun, references):
        if word.dep not in _ARGUMENTS or not (word.is_noun or word.plain in PRONOUNS):
            continue
        is_actor = word.sort in ("person", "organisation") or word.tag in ("NNP", "PRP", "PRP$")
        if not is_actor:
            if form == ("plural" if word.tag == "NNS" else "neuter") and word.dep in SUBJECTS:
                fitting.append((word, []))
            continue
        # "a Glock" is nobody.
        if form in ("male", "female") and word.is_name and word.child("det"):
            continue
        heads = members(word) if form == "plural" else [word]
        found = [entity for head in heads for entity in _speaking(head, form, references)]
        if not found and PRONOUNS.get(word.plain) == form:
            fitting.append((word, []))
        if found and fits(found, form) and found[0] not in barred:
            is_full_name = form != "neuter" and " " in found[0].name
            if found[0].kind is None and not (
                word.dep in SUBJECTS and (is_full_name or form == "neuter")
            ):
                # It may be a person, and is then a rival.
                fitting += [(word, [])] if is_full_name else []
            elif not (speaks_of_others(found[0], pronoun) or (is_spoken and _says(word))):
                fitting.append((word, found))
    is_speaking = bool(pronoun.head and pronoun.head.lemma in verbs.SAYING)
    if is_speaking:
        # Whom a quotation speaks of is not its speaker.
        fitting = [pair for pair in fitting if is_spoken or not is_quoted(pair[0])]
        fitting = [(word, found) for word, found in fitting if _says(word)] or fitting
    subjects = [(word, found) for word, found in fitting if word.dep in SUBJECTS]
    if form in ("neuter", "plural") or (pronoun.dep in SUBJECTS and is_speaking):
        fitting = subjects
    elif any(word.sentence == pronoun.sentence for word, _ in fitting):
        fitting = [(word, found) for word, found in fitting if word.sentence == pronoun.sentence]
    choices = {tuple(entity.id for entity in found) for _, found in fitting}
    found = fitting[0][1] if len(choices) == 1 else []
    is_described = found and not found[0].is_named and form in ("male", "female")
    return _learn(found, form) if is_described else found
