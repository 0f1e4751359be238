"""Checks that a Doc has what a component reads, whichever pipeline put it there."""

import struct
import warnings
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, SpanGroup

from ..errors import EventCorefError

_ANNOTATIONS = {"TAG": "part-of-speech tags", "LEMMA": "lemmas", "DEP": "a dependency parse"}
_UNIVERSAL_LABELS = frozenset(map(get_string_id, ("obj", "obl", "nsubj:pass", "obl:agent", "cop")))
# A span in `SpanGroup.to_bytes`: three keys, its tokens, and its characters.
_SAVED_SPAN = struct.Struct(">24x4l")
# Of each Doc, the group that was last found in its place, with its size and the tokens' offsets.
_IN_PLACE: WeakKeyDictionary[Doc, tuple[SpanGroup, int, int]] = WeakKeyDictionary()


def has_english_parse(doc: Doc) -> bool:
    return doc.lang_ == "en" and all(map(doc.has_annotation, _ANNOTATIONS))


def require_annotations(doc: Doc, component: str, *attributes: str) -> None:
    missing = [_ANNOTATIONS[name] for name in attributes if not doc.has_annotation(name)]
    if missing and not all(token.is_space for token in doc):
        raise EventCorefError(
            f"{component} needs {' and '.join(missing)}. Add it at the end of a pipeline that "
            "gives them, such as en_core_web_sm, which `eventcoref download` installs."
        )
    if "DEP" in attributes and not _UNIVERSAL_LABELS.isdisjoint(doc.to_array("DEP").tolist()):
        warnings.warn(
            f"{component} reads the dependency labels of spaCy's English pipelines (dobj, pobj), "
            "and this parse has those of Universal Dependencies (obj, obl). Many events and most "
            "arguments will be missed. Parse with en_core_web_sm.",
            stacklevel=1,
        )


def require_mentions(doc: Doc, component: str, spans_key: str) -> SpanGroup:
    """Return the span group of the mentions, unless it is missing or has lost its tokens."""
    if spans_key not in doc.spans:
        raise EventCorefError(
            f'{component} needs mentions in doc.spans["{spans_key}"]. '
            "Add event_detector before it, or put your own spans there."
        )
    group: SpanGroup = doc.spans[spans_key]
    if _has_moved(doc, group):
        raise EventCorefError(
            f'Tokens were merged or split after doc.spans["{spans_key}"] was set, so its spans '
            "are on other words. Merge tokens before our components, for example with "
            'nlp.add_pipe("merge_entities", before="event_detector").'
        )
    return group


def note_in_place(doc: Doc, group: SpanGroup) -> None:
    """Spare a group the check for moved tokens, as its spans have just been made from them."""
    _IN_PLACE[doc] = _state(doc, group)


def _state(doc: Doc, group: SpanGroup) -> tuple[SpanGroup, int, int]:
    return group, len(group), hash(doc.to_array(["IDX", "LENGTH"]).tobytes())


def _has_moved(doc: Doc, group: SpanGroup) -> bool:
    """Return whether a span's tokens have left the characters that it was made for.

    spaCy does not update a group when it retokenises, and shows those only in the saved form.
    """
    state = _state(doc, group)
    # Saving takes a millisecond, and every component asks.
    if _IN_PLACE.get(doc) == state:
        return False
    starts, lengths = np.array(doc.to_array(["IDX", "LENGTH"]), int).T.tolist()
    for saved in msgspec.msgpack.decode(group.to_bytes())["spans"]:
        start, end, start_char, end_char = _SAVED_SPAN.unpack(saved)
        if start < end and (
            end > len(doc)
            or (starts[start], starts[end - 1] + lengths[end - 1]) != (start_char, end_char)
        ):
            return True
    _IN_PLACE[doc] = state
    return False
