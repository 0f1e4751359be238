"""Run a role and a frame labeller over the mentions of some Docs."""

from collections.abc import Mapping, Sequence
from itertools import islice

from spacy.tokens import Span, Token

from ...errors import EventCorefError
from ...records import ROLES
from ..features.context import Reading, SpanArgument
from .labellers import Frame, LabelFrames, LabelRoles, Mentions


def read_mentions(
    by_doc: Sequence[Sequence[Span]], label_roles: LabelRoles, label_frames: LabelFrames | None
) -> list[list[Reading]]:
    """Return the frame and the arguments of each mention, Doc by Doc."""
    mentions = Mentions(by_doc)
    if not mentions:
        return [[] for _ in by_doc]
    arguments = label_roles(mentions)
    frames = label_frames(mentions) if label_frames else [None] * len(mentions)
    if not len(arguments) == len(frames) == len(mentions):
        raise EventCorefError("A role or frame labeller must give one result for each mention.")
    readings = map(_reading, arguments, frames)
    return [list(islice(readings, len(group))) for group in by_doc]


def _reading(phrases: Mapping[str, Span], frame: Frame | None) -> Reading:
    if unknown := sorted(phrases.keys() - ROLES):
        raise EventCorefError(f"A role labeller gave {unknown}. Give roles among {ROLES}.")
    name, elements = frame or (None, {})
    arguments = {
        role: SpanArgument(phrase, _content_word(phrase), elements.get(role))
        for role, phrase in phrases.items()
    }
    return Reading(name, arguments)


def _content_word(phrase: Span) -> Token:
    """Return the phrase's head, or the word under it if that is a preposition."""
    root = phrase.root
    governed = (child for child in root.children if child.dep_ in ("pobj", "pcomp"))
    word = next((child for child in governed if not (child.is_punct or child.is_space)), root)
    return word if phrase.start <= word.i < phrase.end else root
