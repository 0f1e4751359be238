"""Give the time of what an article is news about to its other mentions of that."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..words.flat import FARTHEST, FlatDoc
from ..words.head import look_up
from ..words.lexicon import shipped_lexicon
from . import words
from .expressions import Expression
from .inheritance import is_occurring
from .periods import Period, Tense
from .stated import Dating
from .tense import tense_of

# Of the sentences with a mention: the headline and the lead, and those that may date a mishap.
_OPENING = 2
_DATING = 7
_LONGEST_HEADLINE = 25
_MISHAP = "mishap"
_KINDS = {lemma: kind for kind in words.MISHAPS for lemma in kind}


class _Mention(NamedTuple):
    """Like events share a `family`. `rank` counts the sentences with a mention."""

    token: int
    family: str
    rank: int


def lead_times(
    doc: FlatDoc,
    heads: Sequence[int],
    expressions: Sequence[Expression],
    known: Mapping[int, Dating],
) -> dict[int, Dating]:
    """Return datings for the undated mentions of the lead's events."""
    if not known:
        return {}
    mentions = _mentions(doc, heads)
    if not (leads := _leads(doc, mentions, known)):
        return {}
    elsewhere = _sentences_of_other_times(doc, expressions, known)
    kinds = _kinds_of_mishap(doc, mentions, leads[_MISHAP][0]) if _MISHAP in leads else set()
    found = {}
    # A family's mentions are the lead's until the text dates another event of that family.
    strayed: set[str] = set()
    for mention in mentions:
        if mention.family not in leads:
            continue
        lead, dating = leads[mention.family]
        if own := known.get(mention.token):
            if own.period == dating.period:
                strayed.discard(mention.family)
            elif mention.token > lead.token:
                strayed.add(mention.family)
        elif mention.family not in strayed:
            sentence = doc.sentence_number(mention.token)
            if sentence in elsewhere and (mention.rank >= _OPENING or mention.family != _MISHAP):
                continue
            kind = _KINDS.get(doc.words[mention.token].lemma)
            if (kind is None or kind in kinds) and _is_same_event(doc, mention, lead):
                found[mention.token] = dating._replace(basis="lead")
    return found


def _mentions(doc: FlatDoc, heads: Sequence[int]) -> list[_Mention]:
    ranks: dict[int, int] = {}
    mentions = []
    for i in heads:
        rank = ranks.setdefault(doc.sentence_number(i), len(ranks))
        word = doc.words[i]
        family = _MISHAP if _is_of_mishap(doc, i) else _family(word.lemma, word.pos)
        mentions.append(_Mention(i, family, rank))
    return mentions


@lru_cache(maxsize=10_000)
def _family(lemma: str, pos: str) -> str:
    """Return one name for "buy", "purchase" and "purchased"."""
    verb = look_up(lemma, pos, shipped_lexicon()).verb
    entry = look_up(verb, "VERB", shipped_lexicon()).entry
    return (entry and entry.first_sense_cluster) or verb


def _is_of_mishap(doc: FlatDoc, i: int) -> bool:
    """Return whether a word names a mishap or the harm that it did at once."""
    word = doc.words[i]
    if word.lemma == "die":
        # A toll is the mishap's, while one victim may die days later.
        subject = doc.child(i, words.SUBJECTS)
        return subject is not None and doc.child(subject, ("nummod",)) is not None
    if word.lemma == "fire" and word.is_verb:
        return False
    return word.lemma in words.MISHAP or word.lemma in words.HARMING


def _leads(
    doc: FlatDoc, mentions: Sequence[_Mention], known: Mapping[int, Dating]
) -> dict[str, tuple[_Mention, Dating]]:
    """Return the first dated mention of each family that the article opens with."""
    opening = {mention.family for mention in mentions if mention.rank < _OPENING}
    leads: dict[str, tuple[_Mention, Dating]] = {}
    for mention in mentions:
        dating = known.get(mention.token)
        if mention.rank >= _DATING or not (dating and dating.period.name):
            continue
        if mention.family == _MISHAP or _dates_a_mishap(doc, mention.token, dating.period):
            # Further down, "was shot in April" is background more often than not.
            is_sure = mention.rank < _OPENING or dating.period.is_short
            is_sure = is_sure or doc.has_child(mention.token, ("the",))
            if _MISHAP in opening and is_sure and not _is_set_apart(doc, mention.token):
                leads.setdefault(_MISHAP, (mention, dating))
        elif mention.rank < _OPENING and not _is_set_apart(doc, mention.token):
            leads.setdefault(mention.family, (mention, dating))
    return leads


def _kinds_of_mishap(
    doc: FlatDoc, mentions: Sequence[_Mention], lead: _Mention
) -> set[frozenset[str]]:
    """Return the dated mishap's kind, or else the one that is named nearest to it."""
    lemmas = {m: doc.words[m.token].lemma for m in mentions if m.family == _MISHAP}
    named = [m for m, lemma in lemmas.items() if lemma in _KINDS and m.rank <= lead.rank + 3]
    named.sort(key=lambda m: (m.rank != lead.rank, m.rank > lead.rank, abs(m.token - lead.token)))
    return {_KINDS[lemmas[m]] for m in named[:1]}


def _dates_a_mishap(doc: FlatDoc, i: int, period: Period) -> bool:
    """Return whether a verb is as in "It happened on Monday" or "Police were called on Monday"."""
    subject = doc.child(i, words.SUBJECTS)
    if subject is None or not period.is_short or tense_of(doc, i) is not Tense.PAST:
        return False
    if is_occurring(doc, i):
        return doc.words[subject].lower in ("it", "this")
    if doc.words[i].lemma == "report":
        return doc.words[subject].lemma in words.MISHAP and doc.child(i, ("xcomp",)) is None
    # "Police called for calm" is no call-out.
    is_sent = doc.words[i].lemma != "call" or doc.words[subject].dep == "nsubjpass"
    is_help = doc.words[subject].lemma in words.RESPONDERS
    return doc.words[i].lemma in words.RESPONDING and is_sent and is_help


def _sentences_of_other_times(
    doc: FlatDoc, expressions: Sequence[Expression], known: Mapping[int, Dating]
) -> set[int]:
    """Return the sentences with a time, unless that is only the time of saying."""
    sayings = {d.start for i, d in known.items() if doc.words[i].lemma in words.REPORTING}
    dated = {
        doc.sentence_number(doc.word_at(e.start)) for e in expressions if e.start not in sayings
    }
    # "In that attack" goes on from such a sentence.
    opened = (number + 1 for number in dated if number >= _OPENING)
    return dated | {number for number in opened if _points_back(doc, number)}


def _points_back(doc: FlatDoc, sentence: int) -> bool:
    start = doc.sentence_starts[sentence]
    return any(doc[i].lower == "that" and doc[i].dep == "det" for i in doc.sentence(start))


def _is_same_event(doc: FlatDoc, mention: _Mention, lead: _Mention) -> bool:
    i = mention.token
    word = doc.words[i]
    if _is_set_apart(doc, i) or word.dep in ("compound", "amod"):
        return False
    if mention.rank == 0 < lead.rank and _is_in_headline(doc, i):
        return True
    if word.is_verb:
        if tense_of(doc, i) is not tense_of(doc, lead.token) or word.lemma in words.REPORTING:
            return False
        if mention.family == _MISHAP:
            if mention.token > lead.token and _has_other_cause(doc, i):
                return False
            return not doc.has_child(i, ("have", "has", "not", "n't", "if"))
        parties = _parties(doc, i)
        return len(parties) > 1 and parties == _parties(doc, lead.token)
    if mention.family == _MISHAP and mention.rank < _OPENING:
        return word.tag != "NNS"
    is_same_number = (word.tag == "NNS") == (doc.words[lead.token].tag == "NNS")
    # "The Turkish statement" is set against some other.
    is_plain = mention.family == _MISHAP or doc.child(i, ("amod",)) is None
    return is_same_number and is_plain and doc.has_child(i, ("the", "this"))


def _parties(doc: FlatDoc, verb: int) -> set[str]:
    found = (doc.child(verb, deps) for deps in (words.SUBJECTS, ("dobj",)))
    return {doc.words[i].lemma for i in found if i is not None}


def _has_other_cause(doc: FlatDoc, verb: int) -> bool:
    """Return whether harm comes from "a quake" or "the war", and not from what was just told of."""
    near = doc.children[verb][:FARTHEST]
    causes = (doc.child(c, ("pobj",)) or c for c in near if doc.words[c].dep != "dobj")
    for cause in causes:
        word = doc.words[cause]
        is_new = doc.has_child(cause, ("a", "an")) or _is_set_apart(doc, cause)
        if word.lemma in words.LASTING or (word.lemma in words.MISHAP and word.is_noun and is_new):
            return True
    return False


def _is_set_apart(doc: FlatDoc, i: int) -> bool:
    return doc.has_child(i, words.OTHER_EVENT) or doc.has_child(i, words.OTHER_TIME)


def _is_in_headline(doc: FlatDoc, i: int) -> bool:
    beside = [*doc.before(i, _LONGEST_HEADLINE), *doc.after(i, _LONGEST_HEADLINE)]
    is_prose = any(doc.words[j].lower in words.NOT_IN_HEADLINES for j in beside)
    is_narrated = doc.words[i].tag == "VBD" and doc.child(i, ("dobj",)) is not None
    return len(beside) < _LONGEST_HEADLINE and not (is_prose or is_narrated)
