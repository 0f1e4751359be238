"""The article in a document, without the teasers and notices that a page puts around it."""

from collections.abc import Iterator
from dataclasses import replace

from ...records import DocumentRecord, MentionRecord, ResolvedDocument
from ..boilerplate import sentence_of
from ..views import View, view_of

# Fewer sentences than this between a headline and its first echo are a lead in other words.
_LEAST_STRAYS = 3
_ECHO_WORDS = 2
# A sentence with this share of its words from the headline only repeats that.
_REPETITION = 0.7
_CASUALTIES = {"killed": "death", "injured": "injury"}


def article_view(document: ResolvedDocument) -> View:
    """Return a document's view without its boilerplate and the strays under its headline."""
    return view_of(document.record, {*document.boilerplate, *_strays(document.record)})


def article_of(document: ResolvedDocument, view: View | None = None) -> dict[int, MentionRecord]:
    """Return by number the mentions outside footers and sidebars, in the text's order."""
    asides = (view or article_view(document)).asides
    numbered = sorted(enumerate(document.record.mentions), key=lambda pair: pair[1].start)
    return {i: _as_casualty(mention) for i, mention in numbered if i not in asides}


def _as_casualty(mention: MentionRecord) -> MentionRecord:
    """Return the "rose" of "the toll rose to nine" as a mention of deaths."""
    facts = mention.facts
    if not (facts and facts.quantities and facts.type in (None, "change")):
        return mention
    kind = _CASUALTIES.get(facts.quantities[0].kind)
    return replace(mention, facts=replace(facts, type=kind)) if kind else mention


def _strays(record: DocumentRecord) -> Iterator[str]:
    """Yield the digests of the many sentences that come before any takes up the headline."""
    first = min(record.mentions, key=lambda mention: mention.start, default=None)
    if not (first and first.in_heading and record.sentences):
        return
    headline, *others = record.sentences
    if sentence_of(first) != headline.digest:
        return
    strays = []
    for sentence in others:
        shared = len(headline.terms.keys() & sentence.terms.keys())
        if shared < _ECHO_WORDS:
            strays.append(sentence.digest)
        elif shared < _REPETITION * len(sentence.terms):
            break
    if len(strays) >= _LEAST_STRAYS:
        yield from strays
