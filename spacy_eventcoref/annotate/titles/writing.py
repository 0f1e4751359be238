"""Write the title of each mention in a Doc."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from ...facts import Location, Party, Quantity, Status
from ..predicate import Predicate
from ..words.flat import FlatDoc
from . import cues
from .clauses import Clauses
from .excerpts import excerpt, own_phrase, surroundings
from .mention import Mention
from .nouns import noun_drafts
from .pieces import LONGEST, Doubtful, fitted
from .source import Source
from .verbs import Draft, adjective_drafts, verb_drafts, without_subject

# A longer one is a table or a list, whose parse means nothing.
_LONGEST_SENTENCE = 120


def write_titles(
    flat: FlatDoc,
    predicates: Sequence[Predicate],
    types: Sequence[str | None],
    statuses: Sequence[Status],
    parties: Sequence[Sequence[Party]],
    quantities: Sequence[Sequence[Quantity]],
    locations: Sequence[Location | None],
) -> list[str | None]:
    """Return a headline for each mention, or None where no words are sure to be true of it.

    The other arguments are the readers' results, and the parties have their grammatical roles.
    """
    if not predicates:
        return []
    words = [flat.word_at(predicate.head.idx) for predicate in predicates]
    source = Source(
        flat, dict(zip(words, statuses, strict=True)), chain(*parties), chain(*quantities)
    )
    mentions = map(Mention, words, types, statuses, parties, quantities, locations)
    return [
        None if predicate.head.is_space else _tidied(_title(source, mention, predicate))
        for predicate, mention in zip(predicates, mentions, strict=True)
    ]


def _title(source: Source, mention: Mention, predicate: Predicate) -> str:
    words = source.words_of(predicate.span.start_char, predicate.span.end_char)
    # The "down" of "a shut down", which a noun's phrase would leave out.
    tail = source.doc[words[-1]] if words[-1] > mention.word else None
    for draft in _drafts(source, mention):
        with suppress(Doubtful):
            title = fitted(draft(Clauses(source, mention.word)))
            if _breaks_off(source, mention.word, title):
                continue
            if tail and tail.tag == "RP" and tail.lower not in title.lower():
                continue
            # "Earthquake" is news, and "Record" or "Trying" is none.
            if " " in title or (mention.type and not source.is_verb(mention.word)):
                return title
    trigger = source.quote(words)
    if not mention.type and " " not in trigger:
        return ""
    return trigger if mention.status == "happened" else f"{trigger} ({mention.status})"


def _breaks_off(source: Source, word: int, title: str) -> bool:
    """Tell whether a title ends in "by" or the like, where the text goes on."""
    last, doc = title.rpartition(" ")[2].lower(), source.doc
    if last not in cues.DANGLING:
        return False
    return not any(doc[i].lower == last and doc[i + 1].pos == "PUNCT" for i in doc.sentence(word))


def _drafts(source: Source, mention: Mention) -> Iterator[Draft]:
    if len(source.doc.sentence(mention.word)) > _LONGEST_SENTENCE:
        return
    pos = source.doc[mention.word].pos
    if source.doc[mention.word].dep == "prep":
        yield partial(own_phrase, mention)
    elif source.is_verb(mention.word):
        yield from verb_drafts(source, mention)
    elif pos in ("NOUN", "PROPN"):
        yield from noun_drafts(source, mention)
    elif pos == "ADJ":
        yield from adjective_drafts(source, mention)
    if pos not in ("NOUN", "PROPN") or not mention.type or mention.status != "happened":
        yield partial(excerpt, mention)
        is_open = source.doc[mention.word].tag in ("VB", "VBG") and mention.status != "negated"
        if is_open and source.has(mention.word, "dobj"):
            yield partial(without_subject, mention.word, mention.status)
        if mention.type and not source.is_alleged(mention.word):
            yield partial(surroundings, mention)
    if source.is_verb(mention.word) and mention.type:
        yield partial(without_subject, mention.word, mention.status)


def _tidied(title: str) -> str | None:
    title = " ".join(title.split()).strip(",;: ")
    title = title.replace('"', "") if title.count('"') == 1 else title
    last = title.rpartition(" ")[2]
    # "U.S." keeps its stop.
    title = title.rstrip(".") if last.count(".") < 2 else title
    if len(title) > LONGEST or not any(map(str.isalnum, title)):
        return None
    # So does "iPhone" its small letter.
    return title if title[1:2].isupper() else title[0].upper() + title[1:]
