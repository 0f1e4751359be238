"""Checks that a Doc has what a component reads, whichever pipeline put it there."""

from spacy.tokens import Doc, SpanGroup

from ..errors import EventCorefError

_ANNOTATIONS = {"TAG": "part-of-speech tags", "LEMMA": "lemmas", "DEP": "a dependency parse"}


def require_annotations(doc: Doc, component: str, *attributes: str) -> None:
    missing = [_ANNOTATIONS[name] for name in attributes if not doc.has_annotation(name)]
    if missing and not all(token.is_space for token in doc):
        raise EventCorefError(
            f"{component} needs {' and '.join(missing)}. Add it at the end of a pipeline that "
            "gives them, such as en_core_web_sm, which `eventcoref download` installs."
        )


def require_mentions(doc: Doc, component: str, spans_key: str) -> SpanGroup:
    if spans_key not in doc.spans:
        raise EventCorefError(
            f'{component} needs mentions in doc.spans["{spans_key}"]. '
            "Add event_detector before it, or put your own spans there."
        )
    group: SpanGroup = doc.spans[spans_key]
    return group
