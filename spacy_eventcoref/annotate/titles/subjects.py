"""A verb's subject and object where they stand elsewhere, if the parse leaves little doubt."""

from itertools import takewhile

from ...facts import Status
from ..parties.verbs import MOVING, WITH_INFINITIVE_CLAUSE
from ..status.kinds import UNDERTAKINGS
from . import cues
from .pieces import Doubtful
from .source import Source


def subject_of(source: Source, verb: int, status: Status, is_passive: bool) -> int:
    doc = source.doc
    own = list(doc.dependents(verb, *cues.SUBJECTS))
    if len(own) > 1 or source.has(verb, "csubj", "csubjpass"):
        raise Doubtful
    head, dep = doc.heads[verb], doc[verb].dep
    if own:
        if doc[own[0]].lower in cues.RELATIVES and dep == "relcl":
            return _antecedent(source, verb)
        # "leaves for Washington to negotiate"
        if doc[source.first(verb)].lower == "for" and doc[head].lemma in MOVING:
            raise Doubtful
        if source.follows_stranded(source.first(own[0])):
            raise Doubtful
        # In "sued Tarn to recover the money", the parser has Tarn recover it.
        is_governed = dep == "ccomp" and doc.has_child(verb, ("to",))
        if is_governed and doc[head].lemma not in WITH_INFINITIVE_CLAUSE:
            raise Doubtful
        if own[0] > verb and doc[verb].lemma not in cues.REPORTING:
            raise Doubtful
        return own[0]
    if (there := source.child(verb, "expl")) is not None:
        return there
    if head == verb:
        raise Doubtful
    is_infinitive = any(doc[i].tag == "TO" for i in doc.children[verb])
    if dep == "conj" and source.is_verb(head):
        start = min(verb, source.first(verb))
        # The subject that the parser missed, or the verb's own noun: "and linked modules".
        is_modifier = doc[verb].tag == "VBN" and doc[head].tag == "VB" and source.has(verb, "dobj")
        # "before it opens and negotiate" goes on from an earlier infinitive.
        is_unlike = doc[verb].tag == "VB" and (
            doc[head].tag in ("VBZ", "VBD") or doc[head].lower == "'m"
        )
        # "would not say whether he had fled or was in custody"
        has_clause = any(head < i < verb for i in doc.dependents(head, "ccomp"))
        if has_clause and doc[verb].lemma not in cues.REPORTING:
            raise Doubtful
        if doc[start - 1].is_noun or is_modifier or (is_unlike and not source.has(verb, "aux")):
            raise Doubtful
        return subject_of(source, head, status, source.has(head, "auxpass"))
    is_participle = dep == "acl" and not is_infinitive and doc[verb].tag in ("VBN", "VBG")
    if is_participle and _is_bearer(source, head, verb):
        return head
    if dep == "xcomp" and is_infinitive and not source.has(head, "dobj", "neg"):
        is_settled = doc[head].lemma in cues.COMMITTING and status == "planned"
        if is_settled or (doc[head].lemma in cues.ACHIEVING and status == "happened"):
            return subject_of(source, head, status, False)
    if dep == "acl" and doc[head].lemma in cues.AGREEMENTS and status == "planned":
        signing = doc.heads[head]
        if doc[head].dep == "dobj" and doc[signing].lemma in cues.SIGNING:
            return subject_of(source, signing, status, False)
    if doc[verb].tag == "VBG" and status == "happened" and doc[verb].lemma not in cues.RESULTING:
        return _doer_meanwhile(source, verb)
    raise Doubtful


def _is_bearer(source: Source, noun: int, participle: int) -> bool:
    """Tell "shares held by Norvik" from "is 40% owned" and "was at a hospital being treated"."""
    doc = source.doc
    if source.is_time(noun) or doc[noun].lower in ("%", "pct", "percent", "cent"):
        return False
    is_scene = doc[noun].dep == "pobj" and doc[doc.heads[noun]].lower in ("at", "in", "to")
    is_placed = is_scene and source.has(noun, "det") and doc[noun].lemma not in UNDERTAKINGS
    if is_placed or (is_scene and doc[participle].tag == "VBG"):
        return False
    if doc.has_child(noun, ("no",)) and doc[participle].tag == "VBG":
        # "has no difficulty keeping to it"
        return False
    is_aside = doc[noun + 1].text == "," and doc[noun].dep in ("dobj", *cues.SUBJECTS)
    is_aside &= doc[participle].lemma not in ("identify", "know", "name")
    return source.first(participle) == noun + 1 + is_aside


def _doer_meanwhile(source: Source, verb: int) -> int:
    """Return the subject of "fled after crashing" and "fled, dropping a gun"."""
    doc = source.doc
    head = doc.heads[verb]
    if doc[verb].dep == "pcomp" and doc[head].lower in cues.SEQUENCING:
        head = doc.heads[head]
    elif doc[verb].dep != "advcl":
        raise Doubtful
    is_passive = source.has(head, "auxpass")
    is_during = doc[verb - 1].lower in ("while", "after")
    # In "saw him running" and "an order covering 20 ships", the object may be meant.
    is_next = doc[verb].dep == "advcl" and doc[source.first(verb) - 1].text != ","
    is_next &= not source.has(verb, "mark", "advmod")
    is_unclear = source.has(head, "dobj") and (is_next or doc[head].lemma in cues.HARMING)
    is_unclear |= is_next and source.has(head, "ccomp")
    # In "was cleaning a gun when it went off, hitting him", it is the gun that hits.
    clauses = doc.dependents(head, "advcl", "conj")
    is_unclear |= any(head < i < verb and source.has(i, *cues.SUBJECTS) for i in clauses)
    is_unclear |= source.has(head, "ccomp") and doc[head].lemma == "be"
    if not source.is_verb(head) or is_unclear or (is_passive and not is_during):
        raise Doubtful
    is_reporting = doc[head].lemma in cues.REPORTING and source.has(head, "ccomp")
    if is_reporting and doc[verb].lemma not in cues.REPORTING:
        raise Doubtful
    return subject_of(source, head, "happened", is_passive)


def _antecedent(source: Source, verb: int) -> int:
    """Return the noun of a relative clause, unless another noun might be meant."""
    doc = source.doc
    noun = doc.heads[verb]
    if source.is_time(noun) or source.is_verb(noun) or doc[noun].lower in cues.SWEEPING:
        raise Doubtful
    listed = (noun, *takewhile(lambda i: doc[i].is_noun, doc.ancestors(noun)))
    if any(doc.has_child(i, ("any", "no", "every")) for i in listed):
        raise Doubtful
    above = doc.heads[doc.heads[noun]]
    is_inner = doc[noun].dep == "pobj" and not source.is_verb(above)
    if is_inner and doc[doc.heads[noun]].lower in ("of", "in", "at", "from", "on"):
        raise Doubtful
    return noun


def gap_of(source: Source, verb: int, is_passive: bool) -> int | None:
    """Return the object of "bought" in "the ship that it bought"."""
    doc = source.doc
    before = [i for i in doc.dependents(verb, "dobj", "attr", "acomp", "oprd") if i < verb]
    subject = source.child(verb, *cues.SUBJECTS)
    if doc[verb].dep == "relcl" and subject is not None:
        if doc[subject].lower in cues.RELATIVES:
            return None
        is_bare = source.first(verb) == source.first(subject) and not source.has(verb, "dobj")
        is_open = is_bare and doc[doc.heads[verb]].lemma not in cues.NO_OBJECTS
        if is_open or any(doc[i].lower in cues.RELATIVES for i in before):
            takes_none = is_passive or doc[verb].lemma in cues.INTRANSITIVE
            if takes_none or source.has(verb, "ccomp", "xcomp", "prt"):
                raise Doubtful
            return _antecedent(source, verb)
    others = (i for i in doc.children[verb] if i < verb and i != subject)
    if before or any(doc[i].lower in ("who", "whom") for i in others):
        raise Doubtful
    return None


def has_later_conjunct(source: Source, noun: int, verb: int) -> bool:
    """Tell whether a list goes on after the verb, as in "Holt, who drove, and Berg"."""
    return any(noun < verb < conjunct for conjunct in source.doc.dependents(noun, "conj"))


def is_plural(source: Source, subject: int, verb: int) -> bool:
    doc = source.doc
    word = doc[subject]
    if has_later_conjunct(source, subject, verb):
        return word.tag in ("NNS", "NNPS")
    named = source.named.get(subject)
    words = named.words if named else range(subject, subject + 1)
    if any(c not in words and doc[c].lower == "and" for i in words for c in doc.children[i]):
        return True
    if any(c not in words and source.has(c, "cc") for c in doc.dependents(subject, "conj")):
        return True
    if named and named.parties[0].is_named:
        return len(named.parties) > 1 or named.name.lower().endswith("police")
    whole = source.child(subject + 1, "pobj") if doc[subject + 1].lower == "of" else None
    if whole is not None and word.lower in cues.PORTIONS:
        return doc[whole].tag in ("NNS", "NNPS") or doc[whole].lower in cues.PLURALS | {"them"}
    if word.pos == "NUM":
        return word.lower not in ("one", "1")
    return word.tag in ("NNS", "NNPS") or word.lower in cues.PLURALS
