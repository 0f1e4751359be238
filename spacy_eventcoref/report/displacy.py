"""Mentions through displaCy, with one label and colour for each event."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from spacy import displacy
from spacy.tokens import Doc, Span

from ..annotate.features.extract import distinct_spans
from ..errors import EventCorefError
from ..pipeline.extensions import register_extensions
from ..pipeline.requirements import require_mentions
from ..pipeline.stamp import spans_key_of

# Steps of the golden angle keep the hues of any number of events apart.
_HUE_STEP = 137.5


def render_mentions(
    docs: Doc | Span | Iterable[Doc | Span],
    *,
    spans_key: str | None = None,
    page: bool = False,
    jupyter: bool | None = None,
) -> str | None:
    """Display the mentions in a notebook, or else return the HTML, as `displacy.render` does.

    An event with several mentions in these texts has a number and a colour.
    """
    register_extensions()
    texts = [_as_span(each) for each in ([docs] if isinstance(docs, Doc | Span) else docs)]
    mentions = [_mentions_in(text, spans_key) for text in texts]
    counts = Counter(span._.event_id for spans in mentions for span in spans)
    repeated = (event for event, count in counts.items() if event is not None and count > 1)
    numbers = {event: number for number, event in enumerate(repeated, start=1)}
    colours = {
        _label(span, numbers): f"hsl({numbers[span._.event_id] * _HUE_STEP % 360:g}, 75%, 82%)"
        for spans in mentions
        for span in spans
        if span._.event_id in numbers
    }
    # The entity style keeps the text's spaces and lines, but would repeat words that overlap.
    overlap = any(a.end > b.start for spans in mentions for a, b in pairwise(spans))
    return displacy.render(
        [_manual_input(text, spans, numbers) for text, spans in zip(texts, mentions, strict=True)],
        style="span" if overlap else "ent",
        manual=True,
        options={"colors": colours},
        page=page,
        jupyter=jupyter,
    )


def _as_span(text: object) -> Span:
    if not isinstance(text, Doc | Span):
        raise EventCorefError("render_mentions takes Docs or Spans. Run texts through nlp first.")
    return text[:] if isinstance(text, Doc) else text


def _mentions_in(text: Span, spans_key: str | None) -> list[Span]:
    key = spans_key or spans_key_of(text.doc)
    spans = distinct_spans(require_mentions(text.doc, "render_mentions", key))
    return [span for span in spans if text.start <= span.start < span.end <= text.end]


def _label(span: Span, numbers: dict[str, int]) -> str:
    """Return a mention's label, escaped for HTML.

    displaCy escapes the text, but neither labels nor titles.
    """
    number = numbers.get(span._.event_id)
    return escape(f"{span._.event_name} #{number}" if number else span.label_)


def _manual_input(text: Span, spans: Sequence[Span], numbers: dict[str, int]) -> dict[str, Any]:
    """Return displaCy's input for one text, with what each of the two styles reads."""
    marks = [
        {
            "start": span.start_char - text.start_char,
            "end": span.end_char - text.start_char,
            "start_token": span.start - text.start,
            "end_token": span.end - text.start,
            "label": _label(span, numbers),
        }
        for span in spans
    ]
    doc_id = text.doc._.doc_id
    return {
        "text": text.text,
        "tokens": [token.text for token in text],
        "ents": marks,
        "spans": marks,
        "title": None if doc_id is None else escape(str(doc_id)),
        "settings": displacy.get_doc_settings(text.doc),
    }
