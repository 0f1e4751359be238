"""The titles of verbs and adjectives, from the fullest to the safest."""

from collections.abc import Callable, Iterator
from functools import partial

from ...facts import Status
from ..parties.nouns import AFFAIRS
from ..parties.verbs import WITH_INFINITIVE_CLAUSE
from . import cues
from .clauses import Clauses
from .groups import group_of
from .mention import Mention
from .pieces import Doubtful, Piece, Pieces, joined
from .source import Source, name_of
from .spelling import possessive, present
from .standing import condition_of, is_asserted
from .subjects import gap_of, has_later_conjunct, is_plural, subject_of

# How many words up the parse a title may start.
_REACH = 4
Draft = Callable[[Clauses], Pieces]


def verb_drafts(source: Source, mention: Mention) -> Iterator[Draft]:
    verb = mention.word
    word = source.doc[verb]
    if word.dep in ("amod", "compound") and source.doc.heads[verb] > verb:
        yield partial(_modified_noun, verb)
        return
    yield partial(headline, verb, mention.status, mention)
    if source.doc.has_child(verb, ("to",)) and mention.status in ("planned", "possible"):
        yield partial(_aim, mention)
    yield from governing_drafts(source, mention)
    is_noun = word.tag == "VBG" and mention.type and not source.has(verb, "dobj", "aux", "ccomp")
    if is_noun and mention.status == "happened" and not source.is_alleged(verb):
        # "Shooting in Memphis"
        yield partial(without_subject, verb, mention.status)
    if word.lemma in cues.SAYING:
        yield partial(_statement, verb)
    if source.has(verb, *cues.SUBJECTS):
        yield partial(_condition, verb)


def governing_drafts(source: Source, mention: Mention) -> Iterator[Draft]:
    """Yield titles that start at a word above the mention: "Norvik denies it will buy"."""
    doc = source.doc
    path = [mention.word]
    for _ in range(_REACH):
        if doc[path[-1]].dep in ("ROOT", "conj", "relcl", "parataxis", "dep", "appos"):
            return
        # "Wages will fall as prices are rising" is no title for the rise.
        if doc[path[-1]].dep == "advcl" and source.has(path[-1], *cues.SUBJECTS):
            return
        # "It called its offer, made on Monday, final" loses its sense without its end.
        if doc[path[-1]].dep == "acl" and not doc.has_child(path[-1], ("to", "that")):
            return
        path.append(doc.heads[path[-1]])
        if source.is_verb(path[-1]):
            yield partial(_from_above, tuple(path), mention)


def _aim(mention: Mention, clauses: Clauses) -> Pieces:
    """Return "Norvik aims to cut costs" or "Attempt to cut costs", without the deed behind it."""
    source, doc, verb = clauses.source, clauses.doc, mention.word
    head = doc.heads[verb]
    is_in_order = (doc[head - 1].lower, doc[head].lower) == ("in", "order")
    is_content = doc[verb].dep == "acl" and doc[head].lemma in cues.OPEN_NOUNS and not is_in_order
    if is_content and doc[head].dep != "dobj":
        clauses.path.add(verb)
        return clauses.noun_phrase(head, with_conjuncts=False)
    group = group_of(source, verb)
    is_purpose = doc[verb].dep == "advcl" and doc[source.first(verb)].tag == "TO"
    # "forecasts exports to rise"
    is_purpose = is_in_order or (is_purpose and doc[head].lemma not in WITH_INFINITIVE_CLAUSE)
    if not is_purpose or group.is_passive or group.auxiliaries != ["to"] or group.is_negated:
        raise Doubtful
    doers = [party for party in mention.parties if party.role == "ARG0"]
    opening = "aim"
    if len(doers) == 1 and doers[0].kind != "thing" and mention.status == "planned":
        words = source.words_of(doers[0].start, doers[0].end)
        form = present("aim", is_plural(source, doc.root(words[0], words[-1]), verb))
        opening = f"{name_of(doers[0])} {form}"
        clauses.mentioned.add(doers[0].id)
    return [Piece(opening), Piece(group.as_written()), *clauses.complements(verb, False)]


def _from_above(path: tuple[int, ...], mention: Mention, clauses: Clauses) -> Pieces:
    clauses.path.update(path[:-1])
    verb = path[-1]
    auxiliaries = set(group_of(clauses.source, verb).auxiliaries)
    by_form: Status = "planned" if auxiliaries & {"will", "to"} else "happened"
    pieces = headline(verb, clauses.source.statuses.get(verb, by_form), mention, clauses)
    if clauses.doc[mention.word].lower not in joined(pieces, 0).lower():
        raise Doubtful
    return pieces


def headline(verb: int, status: Status, mention: Mention, clauses: Clauses) -> Pieces:
    """Return a verb's subject, its headline form and its complements."""
    source, doc = clauses.source, clauses.doc
    group = group_of(source, verb)
    subject = subject_of(source, verb, status, group.is_passive)
    clauses.refuse_datelines(subject, verb)
    if source.is_alleged(verb) and not group.is_hedged:
        raise Doubtful
    marks = {doc[i].lower for i in doc.dependents(verb, "mark")}
    if marks & cues.CONDITIONS - {"until"} or doc[doc.sentence(verb)[-1]].text == "?":
        raise Doubtful
    if status != "possible" or "would" in group.auxiliaries:
        clauses.refuse_conditions(verb)
    pieces = _subject(subject, verb, mention, clauses)
    is_pronoun = joined(pieces).lower() in cues.PRONOUNS | cues.POINTERS
    is_finite = doc[verb].tag in ("VBD", "VBZ", "VBP") or bool(set(group.auxiliaries) - {"to"})
    form = group.as_headline(status, is_plural(source, subject, verb))
    if is_pronoun and (is_finite or group.is_passive or status != "happened"):
        if not is_finite or form.startswith("may"):
            raise Doubtful
        form = group.as_written()
    elif (
        not is_finite and form == group.as_written() and doc[verb].tag == "VB" and group.is_negated
    ):
        raise Doubtful
    is_open = not cues.MAYBE.isdisjoint(form.split())
    if not is_open and condition_of(source, verb) is not None:
        raise Doubtful
    if not (is_open or status == "planned" or is_asserted(source, verb)):
        raise Doubtful
    clauses.is_strict |= group.is_negated
    reported = _reported_before(source, verb)
    if reported is not None:
        listener = [p for i in doc.dependents(verb, "dobj") for p in clauses.noun_phrase(i)]
        return [*pieces, Piece(form), *listener, *clauses.verb_phrase(reported)]
    gap = gap_of(source, verb, group.is_passive)
    complements = clauses.complements(verb, group.is_passive, gap)
    is_last = doc.sentence(verb)[-1] <= verb + 1 and doc[verb].lemma not in cues.INTRANSITIVE
    if is_last and any(i < verb for i in doc.dependents(verb, "ccomp")):
        # "It was a homicide, the coroner determined"
        raise Doubtful
    return [*pieces, Piece(form), *complements]


def _reported_before(source: Source, verb: int) -> int | None:
    """Return the clause of "The driver fled, police said"."""
    clauses = [i for i in source.doc.dependents(verb, "ccomp") if i < verb]
    if not clauses or source.doc[verb].lemma not in cues.REPORTING:
        return None
    words = source.doc.words[source.first(clauses[0]) : verb]
    # Out of their quotation marks, "I" and "we" would be someone else.
    if len(clauses) > 1 or any(word.lower in cues.SPEAKERS for word in words):
        raise Doubtful
    return clauses[0]


def _subject(subject: int, verb: int, mention: Mention, clauses: Clauses) -> Pieces:
    """Return a subject, with the owner that the text leaves understood."""
    doc = clauses.doc
    pieces = clauses.noun_phrase(subject, not has_later_conjunct(clauses.source, subject, verb))
    start = clauses.source.first(subject)
    is_bare = doc[subject].lemma in AFFAIRS and joined(pieces).islower()
    if is_bare and not clauses.mentioned and not clauses.source.has(subject, "poss", "nummod"):
        owners = [p for p in mention.parties if p.role == "owner" and p.start < doc.starts[start]]
        if len(owners) == 1 and verb == mention.word and doc[start].tag != "DT":
            if doc[subject].text in owners[0].name.split():
                # It is the firm's own short name.
                return [Piece(name_of(owners[0]))]
            clauses.mentioned.add(owners[0].id)
            return [Piece(possessive(name_of(owners[0]))), *pieces]
    return pieces


def _statement(verb: int, clauses: Clauses) -> Pieces:
    source = clauses.source
    group = group_of(source, verb)
    is_plain = not (group.is_negated or group.is_passive) and source.statuses[verb] == "happened"
    if not is_plain or (source.doc[verb].lemma != "say" and not source.has(verb, "ccomp")):
        raise Doubtful
    speaker = clauses.noun_phrase(subject_of(source, verb, "happened", False))
    if joined(speaker).lower() in cues.PRONOUNS | cues.POINTERS:
        raise Doubtful
    return [Piece("statement by"), *speaker]


def _condition(verb: int, clauses: Clauses) -> Pieces:
    marks = {clauses.doc[i].lower for i in clauses.doc.dependents(verb, "mark")}
    if not marks & cues.CONDITIONS or clauses.doc[clauses.source.first(verb)].lower == "even":
        raise Doubtful
    return clauses.verb_phrase(verb)


def without_subject(verb: int, status: Status, clauses: Clauses) -> Pieces:
    """Return "Cutting 200 jobs" or "Sold to Norvik"."""
    group = group_of(clauses.source, verb)
    clauses.is_strict = group.is_negated or status == "negated"
    complements = clauses.complements(verb, group.is_passive)
    if clauses.doc.has_child(verb, ("than",)):
        raise Doubtful
    if status == "planned" and not group.is_negated:
        return [Piece(group.as_headline(status, False)), *complements]
    form = group.as_gerund()
    if status == "happened":
        form = form.replace("being ", "")
    elif not (group.is_negated or group.is_hedged):
        complements.append(Piece(f"({status})"))
    return [Piece(form), *complements]


def _modified_noun(word: int, clauses: Clauses) -> Pieces:
    return clauses.noun_phrase(clauses.doc.heads[word], with_conjuncts=False)


def adjective_drafts(source: Source, mention: Mention) -> Iterator[Draft]:
    if source.doc[mention.word].dep == "amod":
        yield partial(_modified_noun, mention.word)
        return
    yield from governing_drafts(source, mention)
