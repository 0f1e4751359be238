"""Run both labellers over the mentions of a Doc."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Span

from ..features.context import Argument, Reading
from ..features.head import head_of
from .frames import find_unit, shipped_frame_labeller
from .roles import argument_span, is_paragraph_break, shipped_role_labeller
from .tree import Tree


def read_mentions(spans: Sequence[Span], *, frames: bool) -> list[Reading]:
    if not spans:
        return []
    doc = spans[0].doc
    tree = Tree([doc])
    predicates = np.array([head_of(span).i for span in spans], np.intp)
    units: list[str | None] = [None] * len(spans)
    evoked = units
    if frames:
        units = [find_unit(span, shipped_frame_labeller().units) for span in spans]
        evoked = shipped_frame_labeller().label(tree, predicates, units)
    labelled = shipped_role_labeller().label(tree, predicates)
    readings = []
    for span, predicate, roles, unit, frame in zip(
        spans, predicates.tolist(), labelled, units, evoked, strict=True
    ):
        heads = {role: doc[i] for role, i in roles.items()}
        arguments = {}
        for role, head in heads.items():
            phrase = argument_span(head, doc[predicate], heads.values())
            content = doc[int(tree.content[head.i])]
            # The "heart" of "heart attack" is part of the mention, not a participant in it.
            if span.start <= phrase.start and phrase.end <= span.end:
                continue
            if any(map(is_paragraph_break, doc[min(head.i, predicate) : max(head.i, predicate)])):
                continue
            element = frame and unit and shipped_frame_labeller().element(frame, unit, role)
            arguments[role] = Argument(phrase, content if content in phrase else head, element)
        readings.append(Reading(frame, arguments))
    return readings
