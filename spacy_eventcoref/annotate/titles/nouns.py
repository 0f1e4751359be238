"""The titles of nouns, from the fullest to the safest."""

from collections.abc import Iterator
from functools import partial

from ..status.kinds import STATISTICS
from . import cues
from .clauses import Clauses
from .excerpts import excerpt
from .mention import Mention
from .pieces import Doubtful, Piece, Pieces, joined
from .source import Source, name_of
from .spelling import possessive
from .verbs import Draft, governing_drafts

_BY_STATUS = {"happened": "", "planned": "planned", "possible": "possible", "negated": "no"}
_FIGURES = ("price", "amount", "price_per_share")
_OWNING = ("poss", "det", "predet", "nummod", "quantmod")


def noun_drafts(source: Source, mention: Mention) -> Iterator[Draft]:
    doc, noun = source.doc, mention.word
    head = doc.heads[noun]
    if doc[noun].dep in ("compound", "nmod", "amod") and head > noun:
        yield partial(_compound, mention)
        return
    is_idiom = doc[noun].dep == "dobj" and f"{doc[head].lemma} {doc[noun].lower}" in cues.IDIOMS
    is_idiom |= doc[noun].dep == "pobj" and f"{doc[head].lower} {doc[noun].lower}" in cues.IDIOMS
    if is_idiom or (mention.status == "negated" and not _has_status(source, noun)):
        yield from governing_drafts(source, mention)
    if doc[noun].lemma in STATISTICS and mention.status != "happened":
        # Of "output is forecast to rise", it is the rise that is in doubt.
        yield partial(excerpt, mention)
    # "Possible traffic" would be a guess at what the clause leaves open.
    is_plain = mention.status == "happened" or mention.type or _has_status(source, noun)
    if not (is_idiom or is_plain or doc[noun].lemma in cues.PLANNABLE):
        yield partial(excerpt, mention)
    if not is_idiom:
        yield partial(_phrase, mention)
    if doc[noun].dep == "pobj" and doc[head].lower == "of" and not mention.type:
        yield partial(_owning_phrase, mention)


def _owning_phrase(mention: Mention, clauses: Clauses) -> Pieces:
    """Return "letters of credit" for "credit"."""
    doc = clauses.doc
    preposition = doc.heads[mention.word]
    if not doc[doc.heads[preposition]].is_noun or mention.status != "happened":
        raise Doubtful
    clauses.path.update((preposition, mention.word))
    return clauses.noun_phrase(doc.heads[preposition], with_conjuncts=False)


def _has_status(source: Source, noun: int) -> bool:
    words = source.doc.words[source.first(noun) : noun]
    return any(word.lower in cues.STATUS_WORDS for word in words)


def _heads_list(source: Source, noun: int) -> bool:
    """Tell whether a list goes on after a noun, as in "murder, assault and theft of a gun"."""
    return source.doc[noun + 1].text == "," and source.has(noun, "conj")


def _phrase(mention: Mention, clauses: Clauses) -> Pieces:
    source, doc, noun = clauses.source, clauses.doc, mention.word
    is_marked = _has_status(source, noun)
    if mention.status == "negated" and (not is_marked or doc.has_child(noun, ("any",))):
        raise Doubtful
    end = clauses.word_end(noun)
    opening = clauses.opening(noun, end)
    rest = clauses.modifiers(noun, range(noun, end + 1))
    if _heads_list(source, noun):
        rest = []
    first, _, others = opening.partition(" ")
    if first.lower() in cues.IDLE_OPENERS and others and not doc.has_child(noun, ("as",)):
        opening = others
    owner = ""
    for mark in ("'s ", "\u2019s ", "s' "):
        if source.has(noun, "poss") and mark in opening:
            cut = opening.rindex(mark) + len(mark)
            owner, opening = opening[:cut].strip(), opening[cut:]
            break
    is_free = not any(
        doc[i].dep in _OWNING and doc[i].lower not in cues.IDLE_OPENERS
        for i in doc.children[noun]
        if doc[i].lower not in cues.ARTICLES
    )
    if is_free and not owner:
        owner, rest = _with_parties(mention, clauses, opening, rest)
    is_marked |= mention.status == "planned" and doc[noun].lemma not in cues.PLANNABLE
    is_free &= opening.partition(" ")[0] not in cues.COMPARING | {"such"}
    if not is_marked and (is_free or owner):
        opening = f"{_BY_STATUS[mention.status]} {opening}".strip()
    elif not is_marked and mention.status != "happened":
        rest = [*rest, Piece(f"({mention.status})")]
    pieces = [Piece(owner), Piece(opening), *rest]
    if not rest:
        pieces += _figure(mention, source, pieces)
    return pieces + _place(mention, source, pieces)


def _with_parties(
    mention: Mention, clauses: Clauses, opening: str, rest: Pieces
) -> tuple[str, Pieces]:
    """Return the owner and the complements, with the parties that the phrase leaves unsaid."""
    source, noun = clauses.source, mention.word
    lemma = clauses.doc[noun].lemma
    start, end = clauses.doc.starts[source.first(noun)], clauses.doc.end(source.last(noun))
    said = f"{opening} {joined(rest)}"
    outside = [
        party
        for party in mention.parties
        if party.is_named and not start <= party.start < end and name_of(party) not in said
    ]
    doers = [name_of(party) for party in outside if party.role in ("ARG0", "owner")]
    affected = [name_of(party) for party in outside if party.role == "ARG1"]
    if lemma in cues.JOINT_DEEDS and len(doers) == 2 and not rest:
        return "", [Piece(f"{cues.JOINT_DEEDS[lemma]} {' and '.join(doers)}", noun + 1)]
    if lemma in cues.FATES and len(affected) == 1 and not rest:
        rest = [Piece(f"of {affected[0]}", noun + 1)]
    is_own = lemma in cues.DEEDS and len(doers) == 1 and opening.islower()
    return possessive(doers[0]) if is_own else "", rest


def _figure(mention: Mention, source: Source, pieces: Pieces) -> Pieces:
    """Return "of 25 cents" for a sum of money that stands elsewhere in the sentence."""
    figures = [quantity for quantity in mention.quantities if quantity.kind in _FIGURES]
    is_sum = source.doc[mention.word].lemma in cues.SUMS
    if len(figures) != 1 or not is_sum or any(map(str.isdigit, joined(pieces))):
        return []
    figure = figures[0]
    words = source.words_of(figure.start, figure.end)
    if source.first(mention.word) <= words[0] <= mention.word:
        return []
    parts = ["of", figure.qualifier, source.quote(words)]
    parts.append("a share" if figure.kind == "price_per_share" else None)
    return [Piece(" ".join(filter(None, parts)), mention.word + 1)]


def _place(mention: Mention, source: Source, pieces: Pieces) -> Pieces:
    place = mention.location
    if place is None or place.basis != "stated":
        return []
    words = source.words_of(place.start, place.end)
    preposition, name = source.doc[words.start - 1].lower, source.quote(words)
    if preposition not in ("in", "near") or name.partition(",")[0] in joined(pieces):
        return []
    return [Piece(f"{preposition} {name}", len(source.doc))]


def _compound(mention: Mention, clauses: Clauses) -> Pieces:
    """Return "merger agreement" for "merger", which says no more than the text does."""
    doc = clauses.doc
    head = doc.heads[mention.word]
    for _ in range(3):
        if doc[head].dep == "compound" and doc.heads[head] > head:
            head = doc.heads[head]
    if doc[head].pos not in ("NOUN", "PROPN") or mention.status == "negated":
        raise Doubtful
    if any(map(clauses.source.is_dash, range(mention.word, head))):
        # A headline, and the name of its paper.
        raise Doubtful
    return clauses.noun_phrase(head, with_conjuncts=False)
