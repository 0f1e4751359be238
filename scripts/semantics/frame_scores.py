"""Score frames and frame elements against FrameNet's annotation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from spacy_eventcoref.annotate.learning.keys import Positions
from spacy_eventcoref.annotate.semantics.frames import FrameLabeller, find_unit
from spacy_eventcoref.annotate.semantics.roles import RoleLabeller
from spacy_eventcoref.annotate.semantics.tree import Tree
from spacy_eventcoref.annotate.words.head import head_of
from spacy_eventcoref.evaluation.metrics import ratio

CONTENT_WORDS = (".v", ".n", ".a")


class Target(NamedTuple):
    """An annotated verb, noun or adjective. `offset` is its Doc's first token in the tree."""

    span: Span
    offset: int
    frame: str
    elements: Sequence[tuple[str, int, int]]


def gold_targets(docs: Sequence[Doc], starts: Positions) -> tuple[list[Target], Positions]:
    """The targets in Docs from scripts/semantics/parse_framenet.py, and their heads in the tree."""
    targets = []
    for doc, offset in zip(docs, starts.tolist(), strict=False):
        for unit, frame, parts, elements in doc.user_data["gold"]:
            span = doc.char_span(parts[0][0], parts[-1][1], alignment_mode="expand")
            if span and unit.endswith(CONTENT_WORDS):
                targets.append(Target(span, offset, frame, elements))
    return targets, np.array([t.offset + head_of(t.span).i for t in targets], np.intp)


def aligned_roles(
    labeller: RoleLabeller, tree: Tree, targets: Sequence[Target], heads: Positions
) -> Iterator[tuple[int, str, str]]:
    """(target, role, element) for each predicted argument whose head is in a frame element."""
    for i, (target, roles) in enumerate(zip(targets, labeller.label(tree, heads), strict=True)):
        for role, head in roles.items():
            position = target.span.doc[int(tree.content[head]) - target.offset].idx
            names = [name for name, start, end in target.elements if start <= position < end]
            if names:
                yield i, role, names[0]


def score_frames(
    labeller: FrameLabeller, roles: RoleLabeller, docs: Sequence[Doc]
) -> dict[str, dict[str, float]]:
    """Counts and accuracies. Units are found from the text, and a target with none is wrong."""
    tree = Tree(docs)
    targets, heads = gold_targets(docs, tree.doc_starts)
    units = [find_unit(target.span, labeller.units) for target in targets]
    chosen = labeller.label(tree, heads, units)
    counts: dict[str, Counter[str]] = {"all": Counter(), "ambiguous": Counter()}
    for target, unit, frame in zip(targets, units, chosen, strict=True):
        choices = labeller.units[unit] if unit else ()
        commonest = labeller.frames[choices[0][0]] if choices else None
        for kind in ("all", "ambiguous")[: 1 + (len(choices) > 1)]:
            counts[kind].update(n=1, model=frame == target.frame, base=commonest == target.frame)
    named = [
        labeller.element(chosen[i] or "", units[i] or "", role) == element
        for i, role, element in aligned_roles(roles, tree, targets, heads)
        if chosen[i] == targets[i].frame
    ]
    return {
        **{
            kind: {
                "count": count["n"],
                "accuracy": 100 * ratio(count["model"], count["n"]),
                "most_frequent_frame": 100 * ratio(count["base"], count["n"]),
            }
            for kind, count in counts.items()
        },
        "elements": {"count": len(named), "accuracy": 100 * ratio(sum(named), len(named))},
    }
