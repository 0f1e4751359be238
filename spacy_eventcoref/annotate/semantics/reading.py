"""Run both labellers over the mentions of some Docs."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
from spacy.tokens import Span, Token

from ..features.context import Reading, SpanArgument
from ..words.head import head_of
from .frames import find_unit, shipped_frame_labeller
from .roles import argument_span, is_paragraph_break, shipped_role_labeller
from .tree import Tree


def read_mentions(by_doc: Sequence[Sequence[Span]], *, frames: bool) -> list[list[Reading]]:
    groups = [spans for spans in by_doc if spans]
    if not groups:
        return [[] for _ in by_doc]
    tree = Tree([spans[0].doc for spans in groups])
    spans = [span for group in groups for span in group]
    heads = list(map(head_of, spans))
    origins = np.repeat(tree.doc_starts[:-1], list(map(len, groups)))
    predicates = origins + np.array([head.i for head in heads], np.intp)
    units: list[str | None] = [None] * len(spans)
    evoked = units
    if frames:
        units = [find_unit(span, shipped_frame_labeller().units) for span in spans]
        evoked = shipped_frame_labeller().label(tree, predicates, units)
    labelled = shipped_role_labeller().label(tree, predicates)
    content = tree.content.tolist()
    fillers = (
        {role: (span.doc[i - origin], span.doc[content[i] - origin]) for role, i in roles.items()}
        for span, origin, roles in zip(spans, origins.tolist(), labelled, strict=True)
    )
    readings = map(_reading, spans, heads, fillers, units, evoked)
    return [list(islice(readings, len(group))) for group in by_doc]


def _reading(
    span: Span,
    predicate: Token,
    fillers: Mapping[str, tuple[Token, Token]],
    unit: str | None,
    frame: str | None,
) -> Reading:
    """A filler is the head of an argument, and the word under it if it is a preposition."""
    arguments = {}
    heads = [head for head, _ in fillers.values()]
    for role, (head, content) in fillers.items():
        phrase = argument_span(head, predicate, heads)
        # The "heart" of "heart attack" is part of the mention, not a participant in it.
        if span.start <= phrase.start and phrase.end <= span.end:
            continue
        between = span.doc[min(head.i, predicate.i) : max(head.i, predicate.i)]
        if any(map(is_paragraph_break, between)):
            continue
        element = frame and unit and shipped_frame_labeller().element(frame, unit, role)
        is_inside = phrase.start <= content.i < phrase.end
        arguments[role] = SpanArgument(phrase, content if is_inside else head, element)
    return Reading(frame, arguments)
