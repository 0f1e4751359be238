"""The built-in role and frame labellers, under the interfaces that users' own can have too."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Span, Token

from ...errors import EventCorefError
from ...io.tables import DATA
from ...records import ROLES
from ..learning.keys import Positions
from ..words.head import head_of
from .frames import FrameLabeller, find_unit
from .roles import RoleLabeller, argument_span, is_paragraph_break
from .tree import Tree

# A frame's name, and its element for each role.
Frame = tuple[str, Mapping[str, str | None]]
LabelRoles = Callable[[Any], Sequence[Mapping[str, Span]]]
LabelFrames = Callable[[Any], Sequence[Frame | None]]


class Mentions(list[Span]):
    """The mentions of some Docs, Doc by Doc. Both labellers share the arrays made of them."""

    def __init__(self, by_doc: Sequence[Sequence[Span]]) -> None:
        self._groups = [spans for spans in by_doc if spans]
        super().__init__(span for spans in self._groups for span in spans)

    @cached_property
    def tree(self) -> Tree:
        return Tree([spans[0].doc for spans in self._groups])

    @cached_property
    def heads(self) -> list[Token]:
        return list(map(head_of, self))

    @cached_property
    def origins(self) -> Positions:
        """Return where each mention's Doc begins in the tree."""
        return np.repeat(self.tree.doc_starts[:-1], list(map(len, self._groups)))

    @cached_property
    def predicates(self) -> Positions:
        """Return where each mention's head is in the tree."""
        return self.origins + np.array([head.i for head in self.heads], np.intp)


class Roles:
    """Gives each mention its arguments by PropBank role."""

    def __init__(self, weights: str | None) -> None:
        self.weights = _find_weights(weights, "roles")

    def __call__(self, mentions: Mentions) -> list[dict[str, Span]]:
        labelled = RoleLabeller.load(self.weights).label(mentions.tree, mentions.predicates)
        rows = zip(mentions, mentions.heads, mentions.origins.tolist(), labelled, strict=True)
        return [
            _arguments(span, head, {role: span.doc[i - origin] for role, i in roles.items()})
            for span, head, origin, roles in rows
        ]


def _arguments(span: Span, predicate: Token, heads: Mapping[str, Token]) -> dict[str, Span]:
    """Return the phrase of each role's head."""
    arguments = {}
    for role, head in heads.items():
        phrase = argument_span(head, predicate, heads.values())
        # The "heart" of "heart attack" is part of the mention, not a participant in it.
        is_inside = span.start <= phrase.start and phrase.end <= span.end
        between = span.doc[min(head.i, predicate.i) : max(head.i, predicate.i)]
        if not (is_inside or any(map(is_paragraph_break, between))):
            arguments[role] = phrase
    return arguments


class Frames:
    """Gives each mention its FrameNet frame, if it has one."""

    def __init__(self, weights: str | None) -> None:
        self.weights = _find_weights(weights, "frames")

    def __call__(self, mentions: Mentions) -> list[Frame | None]:
        labeller = FrameLabeller.load(self.weights)
        units = [find_unit(span, labeller.units) for span in mentions]
        frames = labeller.label(mentions.tree, mentions.predicates, units)
        return [
            (frame, {role: labeller.element(frame, unit, role) for role in ROLES})
            if frame and unit
            else None
            for frame, unit in zip(frames, units, strict=True)
        ]


def _find_weights(weights: str | None, shipped: str) -> Path:
    path = DATA / f"{shipped}.msgpack.gz" if weights is None else Path(weights).absolute()
    if not path.is_file():
        raise EventCorefError(f"{path}: there is no such file. Check the setting `weights`.")
    return path


def make_role_labeller(weights: str | None = None) -> Roles:
    return Roles(weights)


def make_frame_labeller(weights: str | None = None) -> Frames:
    return Frames(weights)
