"""Between a Doc's mentions and their records, in both directions."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache, partial

from spacy.tokens import Doc, Span

from ..annotate.features.extract import distinct_spans
from ..annotate.focus import depths_of
from ..coref.events import collect_events
from ..coref.stories.main_event import main_event_of
from ..feature_types import selected_values
from ..records import Argument, Bags, Details, Event, Link, MentionRecord, ResolvedDocument
from .given import GivenText, doc_id_of, given_text, length_of
from .requirements import require_mentions
from .span_facts import facts_as_given, set_facts
from .stamp import spans_key_of, write_stamp

Recorded = list[tuple[Span, MentionRecord]]
# A stop before any closing marks. That of "U.S." ends headlines too.
_STOP = re.compile(r"(?<!\.[A-Z])[.!?\u2026][\s\"'\u2019\u201d)\]>]*$")
_ENDING = 10


def record_mentions(
    doc: Doc, mentions: Sequence[tuple[Span, Mapping[str, Span]]], bags: Sequence[Bags]
) -> Recorded:
    """Return the records of distinct spans with their arguments. Offsets count the text as given.

    A Doc knows only whole tokens, so each given mention takes back its own offsets and order.
    """
    given = given_text(doc)
    # Mentions share their sentences and many arguments.
    as_given = cache(partial(_as_given, given))
    depths = depths_of([span for span, _ in mentions])
    found = {
        (span.start, span.end): (span, _record(span, arguments, own_bags, depth, given, as_given))
        for (span, arguments), own_bags, depth in zip(mentions, bags, depths, strict=True)
    }
    recorded, others = [], dict(found)
    for own in given.mentions or ():
        covering = given.covering_span(doc, own.start, own.end)
        # A user's component may have dropped it.
        if (bounds := (covering.start, covering.end)) in found:
            span, record = found[bounds]
            text, label = given.text[own.start : own.end], own.label or record.label
            facts = record.facts and replace(record.facts, start=own.start, end=own.end)
            record = replace(
                record, start=own.start, end=own.end, text=text, label=label, facts=facts
            )
            recorded.append((span, record))
            others.pop(bounds, None)
    return recorded + [(span, record) for span, record in others.values() if record.text]


def _as_given(given: GivenText, start: int, end: int) -> Argument:
    start, end = given.alignment.to_given(start, end)
    return Argument(start, end, given.text[start:end])


def _record(
    span: Span,
    phrases: Mapping[str, Span],
    bags: Bags,
    depth: int,
    given: GivenText,
    as_given: Callable[[int, int], Argument],
) -> MentionRecord:
    own, values = as_given(span.start_char, span.end_char), span._.event_features or {}
    # A user's component may have put anything there, and a packed record holds only strings.
    features = {name: str(value) for name, value in values.items() if value is not None}
    placed = {role: as_given(each.start_char, each.end_char) for role, each in phrases.items()}
    arguments = {role: argument for role, argument in placed.items() if argument.text}
    facts = facts_as_given(span, given.alignment)
    sentence = span[0].sent if span.doc.has_annotation("SENT_START") else None
    whole = None if sentence is None else as_given(sentence.start_char, sentence.end_char)
    return MentionRecord(
        *(own.start, own.end, own.text, span.label_, features, arguments, bags, facts),
        sentence=(whole.start, whole.end) if whole else None,
        in_heading=bool(whole and not _STOP.search(whole.text[-_ENDING:])),
        depth=depth,
    )


def restore_mentions(doc: Doc, spans_key: str, mentions: Sequence[MentionRecord]) -> list[Span]:
    """Make the records the Doc's mentions, and return the span of each."""
    given, spans = given_text(doc), []
    for mention in mentions:
        span = given.covering_span(doc, mention.start, mention.end, mention.label)
        span._.event_features = dict(mention.features)
        arguments = mention.arguments.items()
        set_arguments(span, {r: given.covering_span(doc, a.start, a.end) for r, a in arguments})
        facts = mention.facts and mention.facts.moved(given.alignment.from_given, None)
        set_facts(span, facts and replace(facts, start=span.start_char, end=span.end_char))
        spans.append(span)
    doc.spans[spans_key] = spans
    return spans


def set_arguments(span: Span, arguments: Mapping[str, Span]) -> None:
    """Store offsets from the mention's start, which survive `Doc.from_docs` and `as_doc`."""
    origin = span.start_char
    span._.event_arg_offsets = {
        role: (phrase.start_char - origin, phrase.end_char - origin)
        for role, phrase in arguments.items()
    }


def get_arguments(span: Span) -> dict[str, Span]:
    return _arguments(span, length_of(span.doc))


def arguments_of(doc: Doc, spans: Sequence[Span]) -> list[dict[str, Span]]:
    """Return the arguments of each of a Doc's mentions."""
    length = length_of(doc)
    return [_arguments(span, length) for span in spans]


def _arguments(span: Span, length: int) -> dict[str, Span]:
    doc, origin, arguments = span.doc, span.start_char, {}
    for role, (start, end) in (span._.event_arg_offsets or {}).items():
        # A Doc that was cut out of a longer one may have lost the argument.
        if origin + start >= 0 and origin + end <= length:
            phrase = doc.char_span(origin + start, origin + end, role, alignment_mode="expand")
            if phrase:
                arguments[role] = phrase
    return arguments


def set_story(doc: Doc, document: ResolvedDocument) -> None:
    doc._.story_id, doc._.main_event = document.story, main_event_of(document)
    novelty = document.novelty
    doc._.novelty = novelty and novelty.kind
    doc._.updates = novelty and list(map(asdict, novelty.updates))
    write_stamp(doc, boilerplate=document.boilerplate)


def set_link(span: Span, mention: MentionRecord, link: Link) -> None:
    own, details = span._, link.details
    own.event_id, own.event_name, own.event_generic = link.event
    own.event_details = details.who_when_where
    own.event_summary = {"title": details.title, "type": details.type, "status": details.status}
    own.event_confidence = link.confidence
    own.event_selected = selected_values(mention, link)
    own.event_is_new = link.is_new


def get_link(span: Span) -> Link:
    name = span._.event_name
    generic, stored = span._.event_generic or name, span._.event_details or {}
    participants = tuple(stored.get("participants", ()))
    summary = span._.event_summary or {}
    details = Details(participants, stored.get("time"), stored.get("place"), **summary)
    return Link(span._.event_id, name, generic, span._.event_confidence, details=details)


def get_events(doc: Doc) -> list[Event]:
    """Return the events of the Doc's linked mentions."""
    key, doc_id = spans_key_of(doc), doc_id_of(doc)
    spans = distinct_spans(require_mentions(doc, "doc._.events", key)) if key in doc.spans else []
    linked = [span for span in spans if span._.event_id is not None]
    recorded = record_mentions(
        doc, [(span, get_arguments(span)) for span in linked], [{}] * len(linked)
    )
    triples = ((doc_id, record, get_link(span)) for span, record in recorded)
    return collect_events(triples, are_whole=False)
