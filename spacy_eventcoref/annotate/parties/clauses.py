"""The subject and the object of a verb, also where they are only understood."""

from typing import NamedTuple

from . import nouns, verbs
from .tree import SUBJECTS, Word

_RELATIVES = ("who", "which", "that", "whom")
_INTRANSITIVE = verbs.MOVING | verbs.UNDERGOING
_ACTIVE = _INTRANSITIVE | verbs.SAYING | {"be", "plead", "remain", "survive"}
_LEAVE = ("approval", "authority", "option", "permission", "power", "right")
# How many clauses away an understood subject may stand.
_REACH = 8


class Subject(NamedTuple):
    word: Word
    is_passive: bool


def subject_of(verb: Word, reach: int = _REACH) -> Subject | None:
    """Return a verb's or an adjective's own subject, or that of the word that controls it."""
    own = [child for child in verb.children if child.dep in SUBJECTS]
    if not own and verb.is_verb and verb.plain.startswith(("re-", "co-")):
        # The parser loses its way in "re-imposed" and "co-managed".
        parts = [word for child in verb.children for word in (child, *child.children)]
        own = [w for w in parts if w.start < verb.start and (w.dep == "nsubj" or w.is_name)][:1]
    is_passive = verb.child("auxpass", "nsubjpass", "agent") is not None
    if own:
        # Of two, the first belongs to a headline that was run into the sentence.
        word = next((w for w in reversed(own) if w.start < verb.start), own[0])
        if intention := _intention_before(word, verb):
            doer = doer_of(intention, reach - 1) if reach else None
            return Subject(doer, is_passive) if doer else None
        # In "sued Tarn to recover the money", the parser has Tarn recover it.
        is_governed = verb.dep == "ccomp" and any(child.tag == "TO" for child in verb.children)
        if is_governed and verb.head and verb.head.lemma not in verbs.WITH_INFINITIVE_CLAUSE:
            return None
        # "leaves for Washington to negotiate"
        if word.before and word.before.plain == "for" and verb.head and word.sort == "place":
            return subject_of(verb.head, reach - 1) if reach else None
        if word.plain in _RELATIVES and verb.dep == "relcl" and verb.head:
            word = _relative_head(verb.head, word)
        elif word.start > verb.start and verb.lemma not in _ACTIVE:
            return None
        return Subject(word, is_passive or _is_clipped_passive(verb))
    head = verb.head
    if head is None or not reach:
        return None
    is_participle = verb.tag == "VBN" or (verb.tag == "VBD" and verb.dep in ("acl", "amod"))
    is_participle = is_participle and not verb.child("aux", "dobj")
    if verb.dep == "conj":
        # "Police said the shot was an accident and happened at noon"
        reported = head.child("ccomp") if verb.lemma not in verbs.SAYING else None
        if reported and head.start < reported.start < verb.start:
            head = reported
        shared = subject_of(head, reach - 1)
        if shared is None:
            return None
        is_bare = verb.tag in ("VBN", "VBD") and not verb.child("aux", "dobj")
        # "Is issuing a bond due in May and priced at par"
        if is_bare and head.tag == "VBG" and not is_passive:
            return None
        is_alike = shared.is_passive and is_bare and (is_participle or verb.lemma not in _ACTIVE)
        return Subject(shared.word, is_passive or is_alike)
    controller = _controller(verb, head, reach - 1)
    return Subject(controller, is_passive or is_participle) if controller else None


def _intention_before(subject: Word, verb: Word) -> Word | None:
    """Return the noun of "an agreement with Tarn to buy", where Tarn is parsed as the subject."""
    link = subject.before
    if link and link.plain == "with" and link.before and link.before.lemma in verbs.MUTUAL:
        return link.before if any(child.tag == "TO" for child in verb.children) else None
    return None


def _relative_head(noun: Word, pronoun: Word) -> Word:
    """Return the man of "a man of Bergen, who", where the parser takes Bergen."""
    for _ in range(3):
        if pronoun.plain != "who" or noun.sort not in ("place", "amount") or noun.head is None:
            break
        noun = noun.head.head if noun.dep == "pobj" and noun.head.head else noun.head
    return noun


def _is_clipped_passive(verb: Word) -> bool:
    """Tell a headline's "Man shot in Memphis" from "The man shot at police"."""
    if verb.tag not in ("VBD", "VBN") or verb.lemma not in verbs.HARMING:
        return False
    later = {child.dep for child in verb.children if child.start > verb.start}
    if (
        verb.child("aux", "dative", "xcomp")
        or "ccomp" in later
        or object_of(verb)
        or verb.objects(("at", "into", "back"))
    ):
        return verb.lemma in ("kill", "injure", "wound", "arrest") and not (
            verb.child("aux") or object_of(verb)
        )
    is_before_name = verb.after is not None and verb.after.is_name
    # "Police: Boy shot and killed"
    is_labelled = bool(verb.head and verb.head.after and verb.head.after.text == ":")
    return (verb.dep != "relcl" or is_labelled) and not is_before_name


def _controller(verb: Word, head: Word, reach: int) -> Word | None:
    is_infinitive = any(child.tag == "TO" for child in verb.children)
    if verb.dep in ("acl", "relcl", "amod"):
        if not is_infinitive:
            # "was at a hospital being treated"
            link = head.head.plain if head.dep == "pobj" and head.head else None
            is_going_on = verb.tag == "VBG" or verb.child("auxpass") is not None
            is_scene = link in ("at", "in", "to") and head.sort != "person" and is_going_on
            return None if verb.dep == "relcl" or is_scene else head
        if head.head is None and not head.is_verb:
            return head
        giving = head.head if head.dep == "dobj" and head.lemma in _LEAVE else None
        if giving and giving.lemma in ("give", "grant") and not giving.child("auxpass"):
            # An option is used by the one who gets it.
            receiver = giving.child("dative")
            return receiver if receiver and receiver.tag != "IN" else None
        if head.lemma in verbs.INTENTIONS:
            return doer_of(head, reach)
        if intention := _intention_before(head, verb):
            return doer_of(intention, reach)
        if head.sort not in ("person", "organisation"):
            return _subject_word(head.head, reach) if head.dep == "dobj" and head.head else None
        return head if head.dep == "attr" and head.child("amod") else None
    if verb.dep == "pcomp":
        if head.head is None or head.plain in ("to", "against", "about", "on", "with", "as"):
            is_own = head.head and head.head.lemma in ("agree", "commit", "plan", "charge", "work")
            if not is_own or head.head is None:
                return None
        head = head.head
        if head.is_noun:
            return doer_of(head, reach) if head.lemma in verbs.INTENTIONS else None
    elif verb.dep not in ("xcomp", "advcl", "acomp", "oprd", "attr", "advmod", "prep"):
        return None
    target = head.child("dobj")
    # "Received an offer from Tarn to buy it"
    if target and is_infinitive and head.lemma in verbs.RECEIVING and target.lemma in nouns.OFFERS:
        return next((source for _, source in head.objects(("from",))), doer_of(target, reach))
    is_loose = verb.dep == "advcl" and not is_infinitive
    is_told = target and verb.dep == "xcomp" and target.sort == "person" and head.lemma != "promise"
    # "Police said so, marking a change": it is the whole clause that marks it.
    if is_loose and verb.tag == "VBG" and verb.lemma in ("bring", "mark", "prompt", "reflect"):
        return None
    # In "was cleaning a gun when it went off, hitting him", it is the gun that hits.
    if is_loose and verb.tag == "VBG" and verb.lemma not in verbs.SAYING:
        clauses = (
            child for child in head.children if child.dep == "advcl" and child.child("nsubj")
        )
        if any(head.start < clause.start < verb.start for clause in clauses):
            return None
    if target and not is_loose and (is_told or head.lemma in verbs.DIRECTING or verb.dep == "oprd"):
        is_own = verb.head and verb.head.plain in ("by", "after", "before", "without", "while")
        if not is_own:
            return target
    # "Police arrested him after stealing a car"
    if target and head.lemma in verbs.PUNISHING and verb.head and verb.head.plain == "after":
        return None
    above = subject_of(head, reach)
    if above is None:
        return None
    # In "was sold to pay debts", it is not the thing sold that pays.
    if above.is_passive and is_infinitive and verb.dep == "advcl":
        return above.word if head.lemma in verbs.DIRECTING else None
    return above.word


def _subject_word(verb: Word, reach: int) -> Word | None:
    subject = subject_of(verb, reach)
    return subject.word if subject and not subject.is_passive else None


def object_of(verb: Word) -> Word | None:
    """Return a verb's object, which "shot and killed a man" shares."""
    found = verb.child("dobj")
    if found is None:
        twin = twin_of(verb)
        return twin.child("dobj") if twin else None
    if found.plain in _RELATIVES and verb.dep == "relcl":
        return verb.head
    return found


def twin_of(verb: Word) -> Word | None:
    """Return the verb that follows this one at once, after "and"."""
    twin = verb.child("conj")
    is_next = twin and verb.after and verb.after.tag == "CC" and verb.after.after is twin
    return twin if is_next and verb.lemma not in _ACTIVE | {"agree"} else None


def outer_noun(noun: Word) -> Word:
    """Return the noun that stands for this one in its clause: "round" in "a round of talks"."""
    for _ in range(4):
        head = noun.head
        if head is None:
            break
        if (
            (noun.dep in ("compound", "nmod") and head.lemma in _WRAPPERS)
            or (noun.dep == "conj" and head.is_noun)
            or (head.plain in nouns.CURRENCIES and noun.start > head.start and head.lemma != "win")
        ):
            noun = head
        elif noun.dep == "pobj" and head.head and _wraps(head.head, head.plain):
            noun = head.head
        else:
            break
    return noun


_WRAPPERS = verbs.INTENTIONS | nouns.PORTIONS | nouns.PAPERS | {"package", "transaction"}


def _wraps(noun: Word, preposition: str) -> bool:
    if not noun.is_noun:
        return False
    if preposition == "of":
        return noun.lemma in nouns.PORTIONS or noun.lemma in ("letter", "memorandum", "completion")
    return preposition in ("for", "on", "in") and noun.lemma in verbs.INTENTIONS


def support_of(noun: Word) -> Word | None:
    """Return the verb whose object a noun is, with or without a preposition."""
    head = noun.head
    if head and noun.dep == "dobj" and head.is_verb:
        # To set off a protest is not to protest.
        return None if head.lemma == "set" and head.after and head.after.plain == "off" else head
    if head and noun.dep == "pobj" and (verb := head.head) and verb.is_verb:
        pair = f"{verb.lemma} {head.plain}"
        if pair == "provide with" or (pair in verbs.PHRASAL and not verb.child("dobj")):
            return verb
    return None


def doer_of(noun: Word, reach: int = _REACH) -> Word | None:
    """Return who does what a noun names: its possessor, or the subject of "made" or "signed"."""
    for word in dict.fromkeys((noun, outer_noun(noun))):
        if found := word.child("poss") or next((by for _, by in word.objects(("by",))), None):
            return found
    if noun.lemma in nouns.OFFERS and (sources := noun.objects(("from",))):
        return sources[0][1]
    verb = support_of(outer_noun(noun))
    subject = subject_of(verb, reach - 1) if verb and reach else None
    if verb is None or subject is None:
        return None
    if verb.lemma in verbs.RECEIVING:
        is_own = noun.lemma in verbs.MUTUAL or noun.lemma in ("approval", "option", "right")
        return subject.word if is_own and verb.lemma != "reject" else None
    is_own = verb.lemma in verbs.SUPPORTING or verb.lemma in verbs.ANNOUNCING
    is_own = (
        is_own or outer_noun(noun).dep == "pobj" or (verb.lemma, noun.lemma) == ("approve", "plan")
    )
    return subject.word if is_own and not subject.is_passive else None
