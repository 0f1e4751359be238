"""What stories and models see of a document: its record without the boilerplate."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..records import DocumentRecord, MentionRecord, Sentence
from .boilerplate import LEAST_TERMS, RELATED, sentence_of, terms_of
from .kept import kept
from .term_weights import cosines

# A shorter passage without a name may be about the article's own event: "He died at the scene."
_ASIDE_TERMS = 12
# A mention's bags that reach into the sentences beside its own.
_SURROUNDINGS = ("window", "around")


class View(NamedTuple):
    """A record for the model, and the digests of the sentences that were struck out of it.

    `asides` has the numbers of the mentions that stand in footers and sidebars, without facts.
    """

    record: DocumentRecord
    struck: tuple[str, ...] = ()
    asides: frozenset[int] = frozenset()


def view_of(record: DocumentRecord, boilerplate: Container[str]) -> View:
    """Return the view of a record without those of its sentences that have these digests."""
    own = frozenset(s.digest for s in record.sentences if s.digest in boilerplate)
    return kept(record, (View, own), partial(_view, record, own)) if own else View(record)


def _view(record: DocumentRecord, boilerplate: Container[str]) -> View:
    passages = list(_foreign_passages(record.sentences, boilerplate))
    if not passages:
        return View(record)
    struck = {sentence.digest for passage in passages for sentence in passage}
    rest = tuple(sentence for sentence in record.sentences if sentence.digest not in struck)
    gone = _words_of(record.sentences) - _words_of(rest) | struck
    bags = {name: _without(bag, gone) for name, bag in record.bags.items()}
    terms = terms_of(rest)
    if "lead" in bags:
        # Under a page's header, the lead is what follows.
        lead = tuple(dict.fromkeys((*bags["lead"], *terms)))
        bags["lead"] = lead[: len(record.bags["lead"])]
    asides = _find_asides(record.mentions, passages)
    mentions = tuple(
        replace(mention, facts=None) if i in asides else _trimmed(mention, gone)
        for i, mention in enumerate(record.mentions)
    )
    seen = replace(record, terms=terms, mentions=mentions, bags=bags, sentences=rest)
    return View(seen, tuple(sorted(struck)), asides)


def _foreign_passages(
    sentences: Sequence[Sentence], boilerplate: Container[str]
) -> Iterator[list[Sentence]]:
    """Yield the runs of boilerplate. A teaser stays in the article that it was taken from."""
    own = terms_of(sentence for sentence in sentences if sentence.digest not in boilerplate)
    if len(own) < LEAST_TERMS:
        return
    runs = groupby(sentences, lambda sentence: sentence.digest in boilerplate)
    passages = [list(run) for is_boilerplate, run in runs if is_boilerplate]
    for passage, similarity in zip(passages, cosines(own, map(terms_of, passages)), strict=True):
        if similarity < RELATED:
            yield passage


def _find_asides(
    mentions: Sequence[MentionRecord], passages: Sequence[Sequence[Sentence]]
) -> frozenset[int]:
    """Return the numbers of the mentions in those passages that are more than a stock phrase."""
    named = {sentence_of(mention) for mention in mentions if mention.bags.get("names")}
    digests: set[str] = set()
    for passage in passages:
        own = {sentence.digest for sentence in passage}
        if own & named or len(terms_of(passage)) >= _ASIDE_TERMS:
            digests |= own
    return frozenset(i for i, mention in enumerate(mentions) if sentence_of(mention) in digests)


def _words_of(sentences: Sequence[Sentence]) -> set[str]:
    return {word for sentence in sentences for word in (*sentence.terms, *sentence.others)}


def _without(bag: Sequence[str], gone: Collection[str]) -> tuple[str, ...]:
    return tuple(word for word in bag if word not in gone)


def _trimmed(mention: MentionRecord, gone: set[str]) -> MentionRecord:
    """Return a mention without the struck words around it. Those of its own sentence stay."""
    if gone.isdisjoint(mention.bags.get("around", ())):
        return mention
    foreign = gone.intersection(mention.bags["around"]).difference(mention.bags.get("words", ()))
    bags = {name: _without(mention.bags.get(name, ()), foreign) for name in _SURROUNDINGS}
    return replace(mention, bags={**mention.bags, **bags})
