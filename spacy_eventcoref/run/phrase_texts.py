"""Users' own text for the phrase commands: Docs in, and their labelled phrases out."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..errors import EventCorefError
from ..formats.columns import USUAL_COLUMNS, Columns
from ..formats.docbin import load_docbin
from ..formats.inputs import read_inputs
from ..io.files import format_suffix, read_bytes
from ..io.messages import Warn, at
from ..io.writing import refuse_overwriting
from ..phrases.concordance import PHRASE
from ..phrases.spans import PhraseLabel
from ..pipeline.base_model import load_base_model
from ..pipeline.extensions import register_extensions
from ..pipeline.given import given_text
from ..records import Offsets
from .docs import check_length, prepare_doc


def load_pipeline(name: str, *, with_events: bool = False) -> Language:
    nlp = load_base_model(name)
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    for factory in ("event_detector", "event_features") if with_events else ():
        if factory not in factories:
            nlp.add_pipe(factory)
    return nlp


def read_docs(
    paths: Sequence[Path], nlp: Language, columns: Columns, *, warn: Warn, output: Path | None
) -> tuple[list[str], Iterator[Doc]]:
    """Yield ids and Docs: first the texts, read as `resolve` does, then the DocBins as they are."""
    bins = {path: _read_docbin(path, output) for path in paths if format_suffix(path) == ".spacy"}
    texts = [path for path in paths if path not in bins]
    if not texts and columns != USUAL_COLUMNS:
        warn("The options for columns and dates are ignored for a DocBin.")
    documents = read_inputs(texts, columns, warn=warn, outputs=[output]) if texts else []
    for document in documents:
        if f"{PHRASE} " in document.text and " ||| C=" in document.text:
            raise EventCorefError(
                f"{document.id} is a concordance, not text. Train on it with `phrases train`, "
                "or label it with `phrases label --concordance`."
            )
        check_length(nlp, document)
    ids = [document.id for document in documents]
    ids += [f"{path}#{i + 1}" for path, docs in bins.items() for i in range(len(docs))]

    def docs() -> Iterator[Doc]:
        yield from nlp.pipe((prepare_doc(nlp, document) for document in documents), batch_size=16)
        for docbin in bins.values():
            yield from docbin.get_docs(nlp.vocab)

    return ids, docs()


def _read_docbin(path: Path, output: Path | None) -> DocBin:
    refuse_overwriting(path, output)
    # Its Docs may hold our stamp and the arguments of their events.
    register_extensions()
    data = read_bytes(path)
    with at(path):
        return load_docbin(data)


def format_phrases(
    doc_id: str, doc: Doc, bounds: Sequence[Offsets], labels: Sequence[PhraseLabel | None]
) -> str:
    """Return the phrases as a line of JSON Lines. Offsets count characters of the given text."""
    given, phrases = given_text(doc), []
    for (first, last), label in zip(bounds, labels, strict=True):
        if not label:
            continue
        start, end = given.alignment.to_given(doc[first].idx, doc[first:last].end_char)
        # A full stop that was added to a headline is nowhere in the given text.
        if text := given.text[start:end].rstrip():
            place = {"start": start, "end": start + len(text), "text": text}
            posterior = round(label.posterior, 4)
            phrases.append(
                {**place, "category": label.category, "posterior": posterior, "name": label.name}
            )
    return json.dumps({"id": doc_id, "phrases": phrases}) + "\n"
