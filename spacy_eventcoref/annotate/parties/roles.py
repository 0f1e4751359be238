"""The words that fill a predicate's roles, by the parse and then by the role labeller."""

from collections.abc import Callable, Iterator

from ..words.lexicon import shipped_lexicon
from . import nouns, verbs
from .clauses import doer_of, object_of, outer_noun, subject_of, support_of, twin_of
from .complements import shipped_noun_roles
from .countries import country_of
from .phrases import measured, of_phrase
from .tree import SUBJECTS, Word

Role = tuple[str, Word]
# Gives the head of the argument to which the role labeller gave a role.
Labelled = Callable[[str], Word | None]
_PREPOSITIONS = frozenset({"from", "to", "with", "by", "against", "for", "between", "as"})
_OF_NOUNS = (_PREPOSITIONS | {"among"}) - {"by", "as"}
_HEARERS = frozenset({"to"})
_ASKING = (verbs.RECEIVING | {"apply", "expect", "have", "seek"}) - {"award", "grant", "reject"}
# The parser hangs these on the object as often as on the verb.
_LOOSE = frozenset({"from", "to", "with", "against", "between"})


def roles_of(word: Word, labelled: Labelled) -> list[Role]:
    """Return the heads of a predicate's arguments."""
    if word.is_verb and _is_mistagged_noun(word):
        return list(_of_noun(word))
    if word.is_verb:
        return list(_of_verb(word, labelled))
    if word.is_noun:
        return list(_of_noun(word))
    subject = subject_of(word)
    if subject is None or (
        word.dep == "amod" and subject.word.sort != "person" and word.plain[-2:] != "ed"
    ):
        return []
    return [("ARG1", subject.word), *_prepositional(word, _PREPOSITIONS)]


def _is_mistagged_noun(verb: Word) -> bool:
    """Tell "hurt in Dallas shooting" from "charged with shooting a man"."""
    if verb.dep in ("dobj", "pobj") and verb.child("det"):
        return True
    if verb.tag == "VBG" and verb.after and verb.after.lemma in ("death", "incident", "spree"):
        return True
    follows_noun = verb.before is not None and (verb.before.is_noun or verb.before.tag == "JJ")
    follows_noun |= verb.before is not None and verb.before.plain in ("in", "during")
    return (
        verb.plain in verbs.CALAMITIES
        and verb.tag == "VBG"
        and follows_noun
        and not verb.child("dobj")
    )


def _of_verb(verb: Word, labelled: Labelled) -> Iterator[Role]:
    subject, target = subject_of(verb), object_of(verb)
    if target and measured(target).sort in ("amount", "time") and not of_phrase(target):
        has_object = verb.lemma not in verbs.UNDERGOING
    else:
        has_object = target is not None
    if subject and subject.is_passive:
        is_given = target and verb.lemma in ("award", "give", "grant", "offer", "pay", "send")
        yield "to" if is_given else "ARG1", subject.word
        target = target if is_given else None
    elif subject:
        is_affected = verb.lemma in verbs.UNDERGOING and not has_object
        # "Merger approved"
        if verb.tag in ("VBD", "VBN") and not (target or subject.word.is_name):
            is_thing = subject.word.is_noun and subject.word.sort in ("thing", "act", "notion")
            is_affected |= is_thing and verb.lemma not in verbs.SAYING and not verb.child("ccomp")
        is_affected = is_affected and not (verb.child("xcomp") or verb.lemma == "call")
        yield "ARG1" if is_affected or verb.lemma == "suffer" else "ARG0", subject.word
        is_gap = (
            verb.dep == "relcl" and not (target or is_affected) and subject.word is not verb.head
        )
        if is_gap and labelled("ARG1") is verb.head:
            target = verb.head
    elif (
        (doer := labelled("ARG0"))
        and doer.is_name
        and doer.dep in SUBJECTS
        and doer.head is not verb
        and doer.start < verb.start
    ):
        yield "ARG0", doer
    if target and verb.lemma != "suffer":
        yield "ARG1", target
    is_passive = subject.is_passive if subject else verb.tag == "VBN"
    for source in filter(None, (verb, twin_of(verb))):
        for role, word in _prepositional(
            source, _HEARERS if verb.lemma == "say" else _PREPOSITIONS
        ):
            # Who has it "reported stolen" is no thief.
            if not (role == "by" and verb.before and verb.before.plain == "reported"):
                yield "ARG0" if role == "by" and is_passive else role, word
    if (receiver := verb.child("dative")) and receiver.tag != "IN":
        yield "ARG1" if verb.lemma in ("fine", "charge") else "to", receiver
    if verb.lemma in ("shoot", "fire", "aim"):
        for _, word in verb.objects(("at",)):
            if word.sort == "person" or country_of(word.text):
                yield "at", word
    if verb.lemma in ("call", "impose", "rely"):
        yield from verb.objects(("on",))
    if verb.lemma == "invest":
        yield from verb.objects(("in",))
    if target:
        for noun in dict.fromkeys((target, measured(target))):
            if noun.sort != "person" and noun.tag != "NNP":
                yield from _prepositional(noun, _LOOSE)
            elif verb.lemma in ("buy", "acquire", "purchase", "sell"):
                yield from noun.objects(("from", "to"))


def _prepositional(word: Word, prepositions: frozenset[str]) -> Iterator[Role]:
    for preposition, found in word.objects(prepositions):
        before = found.head.before if found.head else None
        if not (
            before and before.plain in ("according", "due", "such", "compared", "prior", "next")
        ):
            yield "between" if preposition == "among" else preposition, found


def _of_noun(noun: Word) -> Iterator[Role]:
    inner, possessor = of_phrase(noun), noun.child("poss")
    if noun.after and noun.after.text == "," and noun.child("conj"):
        # "murder, assault and possession of a gun"
        inner = None
    agents = [word for _, word in noun.objects(("by",))] or _distant_agents(noun, inner)
    yield from (("ARG0", word) for word in agents)
    learnt = shipped_noun_roles().get(noun.lemma, {})
    if inner:
        is_doer = learnt.get("of") == "ARG0" and noun.lemma not in verbs.CALAMITIES
        if noun.lemma in verbs.DOINGS:
            is_doer = inner.sort not in ("thing", "act") or inner.tag == "NNP"
        yield "ARG0" if is_doer and not (agents or possessor) else "ARG1", inner
    for link, word in noun.objects(learnt.keys() - {"of"}):
        # A name after "in" is the scene.
        if link not in ("at", "in") or word.tag != "NNP":
            yield learnt[link], word
    if noun.lemma in verbs.AIMING:
        yield from (("ARG1", word) for _, word in noun.objects(("on",)))
    if possessor and possessor.sort == "place" and not country_of(possessor.text):
        # "Laredo's twelfth homicide" tells where.
        possessor = None if noun.lemma in verbs.BEFALLING | verbs.CALAMITIES else possessor
    if possessor:
        if not inner and (agents or noun.lemma in verbs.BEFALLING):
            yield "ARG1", possessor
        else:
            yield "ARG0" if _is_deed(noun) else "owner", possessor
    is_after_name = noun.before and noun.before.is_name and noun.before.dep == "compound"
    if noun.before and is_after_name and noun.lemma in nouns.PURCHASES:
        if not (agents and inner) and noun.before.sort != "place":
            yield "ARG0" if inner else "ARG1", noun.before
    elif noun.lemma in verbs.CHANGES:
        yield from (("ARG1", word) for _, word in noun.objects(("in",)) if word.tag != "NNP")
        if (first := noun.before) and first.dep == "compound" and first.tag in ("NN", "NNS"):
            yield "ARG1", first
    outer = outer_noun(noun)
    yield from _prepositional(noun, _OF_NOUNS)
    if noun.lemma in verbs.MUTUAL or noun.plain in ("talks", "negotiations"):
        # "A venture in shipping with Tarn"
        for _, topic in noun.objects(("in", "on", "for", "over")):
            yield from (found for found in topic.objects(("with",)) if found[1].is_name)
    if noun.lemma in verbs.TRANSFERS:
        # Buyer and seller both speak of an order "from" the other, but only the seller wins it.
        verb = support_of(noun)
        is_open = noun.lemma == "order" and not (verb and verb.lemma in verbs.RECEIVING)
        yield from (("with" if is_open else link, word) for link, word in _after_goods(noun))
    if noun.lemma in nouns.PURCHASES and noun.dep == "compound" and outer.lemma in nouns.OFFERS:
        # "A takeover bid for Tarn from Norvik"
        for link, word in outer.objects(("for", "from")):
            if word.is_name:
                yield "ARG1" if link == "for" else "ARG0", word
    if outer is not noun and noun.dep != "conj":
        yield from outer.objects(("with", "between"))
    verb = support_of(outer)
    if verb and (verb.lemma in verbs.SUPPORTING or verb.lemma in verbs.RECEIVING):
        yield from _prepositional(verb, _LOOSE)
    if not (agents or possessor):
        yield from _from_support(noun, verb)


def _distant_agents(noun: Word, inner: Word | None) -> list[Word]:
    """Return the doer of "the sale of ships by Tarn" and of "a deal signed by Tarn"."""
    clauses = [child for child in noun.children if child.dep in ("acl", "relcl")]
    clauses += [noun.head] if noun.head and noun.dep == "nsubjpass" else []
    for verb in clauses:
        if verb.lemma in verbs.PERFORMING and verb.tag in ("VBN", "VBD") and not verb.child("dobj"):
            return [word for _, word in verb.objects(("by",)) if not noun.child("poss")]
    if inner and noun.lemma in verbs.TRANSFERS and not _is_deed(inner):
        return [word for _, word in inner.objects(("by",)) if not noun.child("poss")]
    return []


def _after_goods(noun: Word) -> Iterator[Role]:
    """Yield Tarn of "an order for ships from Tarn", which the parser hangs on the ships."""
    links = ("from", "with") if noun.lemma in ("contract", "order") else ("from", "to")
    for _, goods in noun.objects(("for", "of")):
        if goods.sort != "person":
            for each in dict.fromkeys((goods, measured(goods))):
                yield from (found for found in each.objects(links) if found[1].is_name)


def _speaker(noun: Word) -> Word | None:
    """Return who "said in a statement" or "told a news conference"."""
    is_for_press = any(child.plain in ("news", "press") for child in noun.children)
    if noun.lemma not in verbs.UTTERANCES or (
        noun.lemma in ("conference", "release") and not is_for_press
    ):
        return None
    verb = noun.head
    if verb and noun.dep == "pobj" and verb.plain in ("at", "in"):
        verb = verb.head
    elif verb and verb.lemma != "tell":
        return None
    subject = subject_of(verb) if verb and verb.lemma in ("announce", "say", "tell") else None
    if subject is None or subject.is_passive:
        return None
    return None if subject.word.is_noun and subject.word.sort == "act" else subject.word


def _is_deed(noun: Word) -> bool:
    entry = shipped_lexicon().find(noun.lemma, "n")
    is_act = noun.sort == "act" or noun.lemma.startswith("divest")
    return noun.lemma not in nouns.RESULTS and (is_act or bool(entry and entry.verb))


def _is_received(noun: Word, verb: Word) -> bool:
    if noun.lemma in nouns.OFFERS:
        return verb.lemma in verbs.RECEIVING
    return noun.lemma in nouns.GRANTS and verb.lemma in _ASKING


def _from_support(noun: Word, verb: Word | None) -> Iterator[Role]:
    subject = subject_of(verb) if verb else None
    if verb and subject and verb.lemma in verbs.SUFFERING:
        if (
            verb.lemma != "sustain"
            or noun.lemma in verbs.BEFALLING
            or noun.lemma in ("damage", "loss")
        ):
            yield "ARG1", subject.word
    elif verb and subject and _is_received(noun, verb):
        yield "to", subject.word
    elif verb and subject and verb.lemma in verbs.BARGAINING and not subject.is_passive:
        is_talks = noun.plain in ("talks", "negotiations") and verb.lemma not in ("demand", "want")
        if is_talks or noun.lemma in verbs.MUTUAL:
            yield "ARG0", subject.word
    elif speaker := _speaker(noun):
        yield "ARG0", speaker
    elif doer := doer_of(noun):
        if noun.lemma in verbs.BEFALLING:
            if verb and verb.lemma in ("have", "be"):
                yield "ARG1", doer
            elif verb and verb.lemma in ("make", "commit", "carry"):
                yield "ARG0", doer
        elif noun.lemma in nouns.RESULTS or (verb and verb.lemma in verbs.ANNOUNCING):
            is_deal = noun.lemma in nouns.PURCHASES or noun.plain == "sale"
            is_order = noun.lemma == "order" and any(_after_goods(noun))
            if is_order or (is_deal and noun.objects(("of", "from"))):
                yield "ARG0", doer
            elif noun.lemma not in verbs.CALAMITIES:
                yield "owner", doer
        else:
            yield "ARG0", doer
    elif verb and subject and verb.lemma in verbs.RECEIVING:
        is_giver = verb.lemma in ("award", "grant") and not subject.is_passive
        yield "ARG0" if is_giver else "to", subject.word
