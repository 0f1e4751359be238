"""Choose the FrameNet frame that a mention evokes, and name its roles as frame elements."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from spacy.tokens import Span
from thinc.api import Model

from ..learning.keys import Positions, at, columns, join
from ..words.head import head_of, lemma_of, look_up, pos_of
from ..words.lexicon import shipped_lexicon
from .network import Decisions, build_network, make_batch, read_network, set_weights
from .tree import Tree

# By lexical unit ("buy.v"): the number of each frame that it evokes, and its log prior.
Units = Mapping[str, Sequence[tuple[int, float]]]
_UNIT_POS = {"VERB": "v", "AUX": "v", "NOUN": "n", "PROPN": "n", "ADJ": "a"}
# Nearly every frame of an event has these two, whether or not an example shows them.
USUAL_ELEMENTS = {"ARGM-TMP": "Time", "ARGM-LOC": "Place"}
_BATCH_MENTIONS = 1000


def build_frame_network(n_frames: int) -> Model:
    return build_network(slots=8, width=128, outputs=n_frames, conjunction_rows=0)


def find_unit(span: Span, units: Units) -> str | None:
    """The lexical unit of a mention or, if FrameNet lacks it, that of a related word."""
    return next((name for name in _unit_names(span) if name in units), None)


def _unit_names(span: Span) -> Iterator[str]:
    head = head_of(span)
    pos = _UNIT_POS.get(pos_of(head), "")
    word = look_up(lemma_of(head), pos_of(head), shipped_lexicon())
    if len(span) > 1:
        phrase = " ".join(word.lemma if t == head else t.lower_ for t in span if not t.is_space)
        yield f"{phrase.replace(' - ', '-')}.{pos}"
    yield from (f"{word.lemma} {t.lower_}.{pos}" for t in head.rights if t.dep_ == "prt")
    yield f"{word.lemma}.{pos}"
    yield f"{head.lower_}.{pos}"
    yield f"{word.verb}.v"
    # The tagger may be wrong.
    yield from (f"{form}.{other}" for form in (word.lemma, head.lower_) for other in "nva")
    if word.entry:
        yield f"{word.entry.first_sense_cluster.replace('_', ' ')}.{pos}"


def describe_targets(tree: Tree, heads: Positions) -> Decisions:
    before, after = (tree.beside(heads, step) for step in (-1, 1))
    preposition, clause = tree.first_child("prep")[heads], tree.first_child("xcomp", "ccomp")[heads]
    governed = np.where(preposition < 0, preposition, tree.content[preposition])
    parent, verb, obj = tree.head[heads], tree.verb[heads], tree.object[heads]
    slots = [heads, before, after, parent, tree.subject[heads], obj, governed, clause]
    relations = columns(
        join(verb, tree.valence[heads]),
        join(verb, at(tree.lower, preposition)),
        join(verb, at(tree.file, obj)),
        at(tree.lower, preposition),
    )
    return Decisions(np.column_stack(slots), relations, relations[:, :0])


class FrameLabeller:
    def __init__(self, path: Path) -> None:
        saved = read_network(path)
        self.frames: Sequence[str] = saved["frames"]
        self.units: Units = saved["units"]
        self._elements: Mapping[str, str] = saved["elements"]
        self._model = set_weights(build_frame_network(len(self.frames)), saved)

    @classmethod
    @cache
    def load(cls, path: Path) -> "FrameLabeller":
        return cls(path)

    def label(self, tree: Tree, heads: Positions, units: Sequence[str | None]) -> list[str | None]:
        """The frame of each mention that has a unit. Only ambiguous units need the network."""
        choices = [self.units[unit] if unit else () for unit in units]
        frames = [self.frames[choice[0][0]] if choice else None for choice in choices]
        ambiguous = np.flatnonzero([len(choice) > 1 for choice in choices])
        decisions = describe_targets(tree, heads)
        for start in range(0, len(ambiguous), _BATCH_MENTIONS):
            rows = ambiguous[start : start + _BATCH_MENTIONS]
            batch = make_batch(tree, decisions.take(rows))
            for i, scores in zip(rows.tolist(), self._model.predict(batch), strict=True):
                _, best = max((scores[frame] + prior, frame) for frame, prior in choices[i])
                frames[i] = self.frames[best]
        return frames

    def element(self, frame: str, unit: str, role: str) -> str | None:
        """A unit has its own entry only where it departs from its frame's."""
        return (
            self._elements.get(f"{frame} {role} {unit}")
            or self._elements.get(f"{frame} {role}")
            or USUAL_ELEMENTS.get(role)
        )
