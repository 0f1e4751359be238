"""A mention's facts as plain data on its Span."""

from collections.abc import Sequence
from itertools import compress

import msgspec
from spacy.tokens import Doc, Span

from ..annotate.facts import with_times
from ..annotate.predicate import Predicate
from ..annotate.words.flat import FlatDoc
from ..annotate.words.head import head_of
from ..facts import Facts
from ..text.alignment import Alignment
from .given import alignment_of, length_of, reported_on
from .requirements import has_english_parse


def set_facts(span: Span, facts: Facts | None) -> None:
    """Store facts whose offsets count the Doc's text."""
    span._.event_fact_data = facts and msgspec.to_builtins(facts)
    span._.event_status = facts and facts.status


def stored_facts(span: Span) -> Facts | None:
    """Return the facts with offsets in the Doc's text, also after `from_docs` or `as_doc`."""
    data = span._.event_fact_data
    if data is None:
        return None
    facts = msgspec.convert(data, Facts)
    if not (shift := span.start_char - facts.start):
        return facts
    length = length_of(span.doc)

    def move(start: int, end: int) -> tuple[int, int]:
        # A Doc that was cut out of a longer one may have lost the words.
        is_there = start + shift >= 0 and end + shift <= length
        return (start + shift, end + shift) if is_there else (0, 0)

    return facts.moved(move, None)


def facts_as_given(span: Span, alignment: Alignment) -> Facts | None:
    facts = stored_facts(span)
    return facts and facts.moved(alignment.to_given, None)


def get_facts(span: Span) -> Facts | None:
    """Return what the mention says, with offsets that count the text as given."""
    return facts_as_given(span, alignment_of(span.doc))


def renew_times(doc: Doc, spans: Sequence[Span]) -> None:
    """Read the mentions' times again, if the Doc has got another date since they were read."""
    reported, stored = reported_on(doc), [span._.event_fact_data for span in spans]
    if all(data["reported"] == reported for data in stored if data) or not has_english_parse(doc):
        return
    read = list(compress(spans, stored))
    predicates = [
        Predicate(span, head_of(span), span._.event_features.get("FR"), span._.event_args)
        for span in read
    ]
    facts = list(filter(None, map(stored_facts, read)))
    renewed = with_times(FlatDoc(doc), predicates, facts, reported)
    for span, each in zip(read, renewed, strict=True):
        set_facts(span, each)
